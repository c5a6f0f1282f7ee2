#include "spool/commit.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/io.h"
#include "base/sync.h"
#include "spool/journal.h"

/* One syncfs is far cheaper than many fsyncs, but waits for everyone else's writes as well. */
enum { MOST_SYNCED_SINGLY = 16, MARKER_BYTES = 64 };

struct commit {
    struct layout *layout;
    struct claim_list *group;
    pthread_mutex_t *naming;
    bool keep_inputs, sync_singly, sync_together;
    int staging, outbox, archive[2]; /* [usable] */
    int error;                       /* of a step taken for the whole group */
};

typedef int step(struct commit *commit, struct claim *claim);

static void take_step(struct commit *commit, enum stage stage, step *take, const char *doing)
{
    struct claim *claim;
    TAILQ_FOREACH (claim, commit->group, link)
        if (claim->stage == stage && !claim->trouble.error)
            claim->trouble =
                (struct trouble){commit->error ? commit->error : take(commit, claim), doing};
    commit->error = 0;
}

/* A gigabyte sent to the disk at once would hold up every other sync until it had been written. */
static bool write_out_gently(int fd)
{
    enum {
        STEP = 4 << 20,
        AND_WAIT = SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER
    };
    const off_t size = lseek(fd, 0, SEEK_END);
    for (off_t offset = 0; offset + STEP < size; offset += STEP)
        if (sync_file_range(fd, offset, STEP, AND_WAIT) != 0)
            return false;
    return true;
}

static int sync_file(int folder, const char *name)
{
    int fd = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    const int error = fd >= 0 && write_out_gently(fd) && fdatasync(fd) == 0 ? 0 : errno;
    close_quietly(&fd);
    return error;
}

static int sync_staged(struct commit *commit, struct claim *claim)
{
    return commit->sync_singly ? sync_file(commit->staging, claim->staged) : 0;
}

static void unstage(const struct commit *commit, struct claim *claim)
{
    (void)unlinkat(commit->staging, claim->staged, 0);
    claim->stage = STAGE_CLAIMED;
}

/* After a failed sync the data may be gone, though a second sync would succeed: so answer again. */
static void sync_results(struct commit *commit)
{
    if (commit->sync_together && syncfs(commit->staging) != 0)
        commit->error = errno;
    if (commit->sync_singly && commit->layout->outbox_is_foreign &&
        (fsync(commit->staging) != 0 || fsync(commit->outbox) != 0) && errno != EINVAL)
        commit->error = errno;
    take_step(commit, STAGE_STAGED, sync_staged, "sync the result");
    struct claim *claim;
    TAILQ_FOREACH (claim, commit->group, link)
        if (claim->stage == STAGE_STAGED && claim->trouble.error)
            unstage(commit, claim);
}

/* The staged results may themselves have filled the disk, so give up half of them until the rest
 * can go on. */
static void write_journal(struct commit *commit)
{
    for (int error; (error = journal_write(commit->layout, commit->group));) {
        bool given_up = false;
        struct claim *claim;
        TAILQ_FOREACH_REVERSE (claim, commit->group, claim_list, link)
            if (claim->stage == STAGE_STAGED && (given_up = !given_up)) {
                claim->trouble = (struct trouble){error, "write the journal"};
                unstage(commit, claim);
            }
    }
}

static void name_marker(uint64_t folder, uint64_t hash, char marker[MARKER_BYTES])
{
    (void)snprintf(marker, MARKER_BYTES, "%016" PRIx64 "/.superseded-%016" PRIx64, folder, hash);
}

static bool is_superseded(const struct commit *commit, const struct claim *claim)
{
    if (!claim->contested && !claim->recovered)
        return false;
    char marker[MARKER_BYTES];
    name_marker(claim->folder->id, claim->hash, marker);
    return faccessat(commit->layout->claims, marker, F_OK, 0) == 0;
}

/* An earlier drop that is ahead in this very group needs no marker: it is simply displaced. */
static bool needs_marker(const struct commit *commit, uint64_t folder, const struct claim *claim)
{
    struct parent parent;
    struct stat status;
    const bool there = claim_open_parent(commit->layout, folder, claim->path, &parent) == 0 &&
                       fstatat(parent.fd, parent.name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    parent_close(&parent);
    for (const struct claim *ahead = TAILQ_FIRST(commit->group); there && ahead != claim;
         ahead = TAILQ_NEXT(ahead, link))
        if (ahead->hash == claim->hash && ahead->folder->id == folder &&
            ahead->stage == STAGE_PUBLISHED)
            return false;
    return there;
}

/* Tells unfinished earlier drops of this path that the plain name is no longer theirs to take. */
static int supersede_elders(const struct commit *commit, const struct claim *claim)
{
    int fd = open_subfolder(commit->layout->claims, ".");
    DIR *folders = fd < 0 ? NULL : fdopendir(fd);
    if (!folders) {
        close_quietly(&fd);
        return errno;
    }
    int error = 0;
    for (const struct dirent *entry; !error && (entry = next_entry(folders));) {
        uint64_t folder;
        if (!id_from_name(entry->d_name, &folder) || folder >= claim->folder->id ||
            !needs_marker(commit, folder, claim))
            continue;
        char marker[MARKER_BYTES];
        name_marker(folder, claim->hash, marker);
        error = write_file(fd, marker, &(struct text){0}, false);
    }
    (void)closedir(folders);
    return error;
}

static int move_result(struct commit *commit, struct claim *claim)
{
    struct parent to;
    int error = claim->contested ? supersede_elders(commit, claim) : 0;
    if (error || (error = parent_open(&to, commit->outbox, claim->path, WALK_MAKING)))
        return error;
    file_name name;
    name_of_result(to.name, claim->reply.extension, name);
    if (!is_superseded(commit, claim))
        error = rename_displacing(commit->staging, claim->staged, to.fd, name);
    else if (claim->result || (claim->result = calloc(1, sizeof *claim->result)))
        error = rename_to_numbered(commit->staging, claim->staged, to.fd, name, *claim->result);
    else
        error = ENOMEM;
    parent_close(&to);
    return error;
}

static bool is_gone(int folder, const char *name)
{
    return faccessat(folder, name, F_OK, 0) != 0 && errno == ENOENT;
}

static int publish_result(struct commit *commit, struct claim *claim)
{
    const int error = move_result(commit, claim);
    if (!error) {
        claim->stage = STAGE_PUBLISHED;
    } else if (error == EXDEV || is_gone(commit->staging, claim->staged)) {
        /* The outbox has been replaced, or mounted over. */
        commit->layout->outbox_is_foreign |= error == EXDEV;
        if (journal_revoke(commit->layout, claim) == 0)
            (void)unlinkat(commit->staging, claim->staged, 0);
    }
    return error;
}

static int sync_names(struct commit *commit, struct claim *claim)
{
    if (!commit->sync_singly)
        return 0;
    struct parent parent;
    int error = parent_open(&parent, commit->outbox, claim->path, WALK_SYNCING);
    parent_close(&parent);
    if (error == ENOENT) /* a consumer has taken the whole folder away */
        error = 0;
    if (!error && commit->keep_inputs &&
        !(error = claim_open_parent(commit->layout, claim->folder->id, claim->path, &parent)))
        error = sync_file(parent.fd, parent.name);
    parent_close(&parent);
    return error == EACCES || error == ELOOP || error == EINVAL || error == ENOENT
               ? 0
               : error; /* an input that cannot be read */
}

static int move_input(struct commit *commit, const struct claim *claim, const struct parent *from)
{
    if (!commit->keep_inputs && claim->reply.usable)
        return unlinkat(from->fd, from->name, 0) == 0 ? 0 : errno;
    int *archive = &commit->archive[claim->reply.usable];
    if (*archive < 0 &&
        (*archive =
             layout_open(commit->layout, claim->reply.usable ? FOLDER_DONE : FOLDER_FAILED)) < 0)
        return errno;
    struct parent to;
    file_name numbered;
    lock(commit->naming);
    int error = parent_open(&to, *archive, claim->path, WALK_MAKING);
    if (!error && is_superseded(commit, claim))
        error = rename_to_numbered(from->fd, from->name, to.fd, to.name, numbered);
    else if (!error)
        error = rename_displacing(from->fd, from->name, to.fd, to.name);
    unlock(commit->naming);
    parent_close(&to);
    return error;
}

static int archive_input(struct commit *commit, struct claim *claim)
{
    struct parent from;
    int error = claim_open_parent(commit->layout, claim->folder->id, claim->path, &from);
    if (!error && (error = move_input(commit, claim, &from)) == ENOENT &&
        !is_gone(from.fd, from.name))
        error = EAGAIN;
    parent_close(&from);
    if (error && error != ENOENT) /* someone may have deleted the input to be rid of it */
        return error;
    claim->stage = STAGE_ARCHIVED;
    journal_release(commit->layout, claim, true);
    return 0;
}

static void take_steps(struct commit *commit)
{
    sync_results(commit);
    write_journal(commit);

    lock(commit->naming);
    take_step(commit, STAGE_JOURNALED, publish_result, "move the result into the outbox");
    unlock(commit->naming);

    if (commit->sync_together &&
        (syncfs(commit->outbox) != 0 ||
         (commit->layout->outbox_is_foreign && syncfs(commit->layout->work) != 0)))
        commit->error = errno;
    take_step(commit, STAGE_PUBLISHED, sync_names, "sync the outbox");

    take_step(commit, STAGE_PUBLISHED, archive_input, "archive the input");
}

void commit_group(struct publishing *publishing, struct claim_list *group)
{
    const size_t count = claim_list_length(group);
    const bool durable = publishing->durable;
    struct commit commit = {
        .layout = publishing->layout,
        .group = group,
        .naming = &publishing->naming,
        .keep_inputs = publishing->keep_inputs,
        .sync_singly = durable && count <= MOST_SYNCED_SINGLY,
        .sync_together = durable && count > MOST_SYNCED_SINGLY,
        .staging = -1,
        .outbox = layout_open(publishing->layout, FOLDER_OUTBOX),
        .archive = {-1, -1},
    };
    if (commit.outbox >= 0 && (commit.staging = layout_open_staging(publishing->layout)) >= 0) {
        take_steps(&commit);
    } else {
        const struct trouble trouble = {errno, "open the outbox"};
        struct claim *claim;
        TAILQ_FOREACH (claim, group, link)
            claim->trouble = trouble;
    }
    close_quietly(&commit.staging);
    close_quietly(&commit.outbox);
    close_quietly(&commit.archive[0]);
    close_quietly(&commit.archive[1]);
}
