/*
 * The spool's folders. `.work` is stored data, in layout version 1:
 *
 *   .work/version            "1", then the spool's random id
 *   .work/lock               locked by the running daemon
 *   .work/claims/ID/PATH     an input, at its path within the inbox; IDs rise with time
 *   .work/claims/ID/.superseded-HASH    a later drop of that path has been published
 *   .work/staging/NAME       a result not yet published (in outbox/.sudokud-ID on another mount)
 *   .work/journal/NAME       results that are whole, and where they go; see journal.h
 *   .work/crashes            a line for each crash; see crashes.h
 *   .work/status             what the running daemon is doing; never read back
 */
#pragma once

#include <stdatomic.h>

#include "base/text.h"
#include "spool/spool.h"

enum folder { FOLDER_INBOX, FOLDER_OUTBOX, FOLDER_DONE, FOLDER_FAILED, FOLDER_WORK, FOLDER_COUNT };

struct layout {
    struct text path[FOLDER_COUNT];
    bool inbox_is_configured;
    int work, lock, claims, journal;
    char outbox_staging[32];
    atomic_bool outbox_is_foreign; /* it is on another mount, so results are staged inside it */
};

/* Only works out the paths. False if memory has run out. */
bool layout_init(struct layout *layout, const struct spool_options *options);
/* Makes the folders, takes the lock and checks the mounts. False, having said why, on failure. */
bool layout_acquire(struct layout *layout);
void layout_close(struct layout *layout);

/* These open by path each time, and make the folder anew if it has been deleted. -1 with errno on
 * failure. */
int layout_open(const struct layout *layout, enum folder folder);
int layout_open_staging(const struct layout *layout);

/* False if the path no longer leads to that descriptor's folder. */
bool layout_still_has(const struct layout *layout, enum folder folder, int fd);
bool layout_is_locked(const struct layout *layout);
/* The time by the clock that stamps the spool's files, which may be a server's. */
nanos layout_clock(const struct layout *layout);
