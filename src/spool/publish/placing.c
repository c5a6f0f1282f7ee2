#include "spool/publish/placing.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/sync.h"

enum { MARKER_BYTES = 64 };

static void name_marker(const struct claim *claim, char marker[MARKER_BYTES])
{
    (void)snprintf(marker, MARKER_BYTES, "%016" PRIx64 "/.superseded-%016" PRIx64,
                   claim->folder->id, claim->hash);
}

static bool is_superseded(const struct layout *layout, const struct claim *claim)
{
    if (claim->superseded || !claim->recovered)
        return claim->superseded;
    char marker[MARKER_BYTES];
    name_marker(claim, marker);
    return faccessat(layout->claims, marker, F_OK, 0) == 0;
}

/*
 * One that was published earlier in this very commit is simply displaced. Whenever this is false,
 * it is false of every older drop too, which is why a name dropped n times costs n steps in all.
 */
static bool needs_marker(const struct claim *older, uint64_t commit)
{
    return older && !older->superseded && !older->archived && older->published_in != commit;
}

static int supersede_older(const struct target *outbox, struct claim *claim)
{
    struct claim *older = claim;
    while (needs_marker(older->older, outbox->commit))
        older = older->older;
    for (; older != claim; older = older->newer) {
        char marker[MARKER_BYTES];
        name_marker(older, marker);
        const int error =
            write_file(outbox->claims->layout->claims, marker, &(struct text){0}, false);
        if (error && error != ENOENT) /* someone may have deleted that claim to be rid of it */
            return error;
        older->superseded = true;
    }
    return 0;
}

static int rename_result(const struct target *outbox, int staging, struct claim *claim,
                         const struct parent *to)
{
    file_name name, numbered;
    name_of_result(to->name, claim->reply.extension, name);
    if (!is_superseded(outbox->claims->layout, claim))
        return rename_displacing(staging, claim->staged, to->fd, name, outbox->last_number);
    const int error =
        rename_to_numbered(staging, claim->staged, to->fd, name, outbox->last_number, numbered);
    if (!error)
        claim->numbered_result = strdup(numbered); /* it is only for the log */
    return error;
}

int place_result(const struct target *outbox, int staging, struct claim *claim)
{
    struct parent to = {0};
    lock(&outbox->claims->naming);
    int error = supersede_older(outbox, claim);
    if (!error && !(error = parent_open(&to, outbox->folder, claim->path, WALK_MAKING)) &&
        !(error = rename_result(outbox, staging, claim, &to)))
        claim->published_in = outbox->commit;
    unlock(&outbox->claims->naming);
    parent_close(&to);
    return error;
}

int place_input(const struct target *archive, const struct parent *from, struct claim *claim)
{
    struct parent to;
    file_name numbered;
    lock(&archive->claims->naming);
    int error = parent_open(&to, archive->folder, claim->path, WALK_MAKING);
    if (!error && is_superseded(archive->claims->layout, claim))
        error = rename_to_numbered(from->fd, from->name, to.fd, to.name, archive->last_number,
                                   numbered);
    else if (!error)
        error = rename_displacing(from->fd, from->name, to.fd, to.name, archive->last_number);
    claim->archived = !error;
    unlock(&archive->claims->naming);
    parent_close(&to);
    return error;
}
