#include "spool/disk/version.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/disk/durable.h"

enum { LAYOUT_VERSION = 3, MAX_FILE_BYTES = 4096 };

static int write_version(int work, const char id[SPOOL_ID_BYTES])
{
    struct text file = {0};
    text_format(&file, "%d\n%s\n", LAYOUT_VERSION, id);
    const int error = replace_file(work, "version", &file, true);
    text_free(&file);
    return error;
}

static int create(int work, char id[SPOOL_ID_BYTES])
{
    uint64_t random;
    if (getrandom(&random, sizeof random, 0) != sizeof random)
        return errno;
    (void)snprintf(id, SPOOL_ID_BYTES, "%016" PRIx64, random);
    return write_version(work, id);
}

/*
 * Each version only adds files, so raising the number is the whole migration. It keeps away older
 * daemons: one of version 1 would delete the partial results that checkpoints describe.
 */
static int migrate(int work, const char *path, unsigned long from, const char id[SPOOL_ID_BYTES])
{
    const int error = write_version(work, id);
    if (!error)
        say(LOG_NOTICE, "%s has been brought from layout version %lu to %d", path, from,
            LAYOUT_VERSION);
    return error;
}

/* The version; 0 if the text is not of this form. */
static unsigned long parse(const char *text, char id[SPOOL_ID_BYTES])
{
    char *rest;
    const unsigned long version = is_digit(*text) ? strtoul(text, &rest, 10) : 0;
    if (version == 0 || version > LAYOUT_VERSION)
        return version;
    if (*rest++ != '\n' || strspn(rest, "0123456789abcdef") != SPOOL_ID_BYTES - 1)
        return 0;
    (void)snprintf(id, SPOOL_ID_BYTES, "%s", rest);
    return version;
}

bool version_open(int work, const char *path, char id[SPOOL_ID_BYTES])
{
    struct text file = {0};
    int error = read_file(work, "version", MAX_FILE_BYTES, &file);
    const unsigned long version = error ? LAYOUT_VERSION : parse(text_string(&file), id);
    if (error == ENOENT)
        error = create(work, id);
    else if (version > 0 && version < LAYOUT_VERSION)
        error = migrate(work, path, version, id);

    if (error)
        say(LOG_ERR, "%s/version: %s", path, strerror(error));
    else if (version == 0)
        say(LOG_ERR, "%s/version is %s; delete it, and the next start will write it anew", path,
            file.length ? "damaged" : "empty");
    else if (version > LAYOUT_VERSION)
        say(LOG_ERR, "%s has layout version %lu, which this one does not know; use a newer sudokud",
            path, version);
    text_free(&file);
    return !error && version != 0 && version <= LAYOUT_VERSION;
}
