/*
 * The spool's folders. `.work` is stored data, in layout version 3:
 *
 *   .work/version            see version.h
 *   .work/lock               locked by the running daemon, over one byte more than its process id
 *   .work/claims/ID/PATH     an input, at its path within the inbox; IDs rise with time
 *   .work/claims/ID/.superseded-HASH    a later drop of that path has been published
 *   .work/staging/NAME       a result not yet published (in outbox/.sudokud-ID on another mount)
 *   .work/checkpoints/NAME   how much of that result is safe; see checkpoint.h
 *   .work/journal/NAME       results that are whole, and where they go; see journal.h
 *   .work/crashes            a line for each crash; see crashes.h
 *   .work/status, totals     what the daemon is doing, and has ever done; see report.h
 *   .work/recent             the last results and failures; see recent.h
 *   .work/ignore             the names that it leaves alone; see report.h
 *
 * Version 2 is the same without `recent`. Version 1 also lacks `checkpoints`, `totals` and
 * `ignore`, and locks the whole of `lock`.
 */
#pragma once

#include <stdatomic.h>
#include <sys/types.h>

#include "base/text.h"
#include "spool/spool.h"

/* The names that a sender gives to what it is still making in the inbox begin with this. */
#define SENDER_PREFIX ".sudokud-new-"
/* What a sender has left behind is deleted after so long. */
#define LEFTOVER_LIFE (24 * (3600 * SECOND))

enum folder { FOLDER_INBOX, FOLDER_OUTBOX, FOLDER_DONE, FOLDER_FAILED, FOLDER_WORK, FOLDER_COUNT };

enum lock_state { LOCK_FREE, LOCK_HELD, LOCK_UNREADABLE };

struct layout {
    struct text path[FOLDER_COUNT];
    bool inbox_is_configured;
    int work, lock, claims, journal, checkpoints;
    bool leases_show_writers; /* see lease_refusal_means_writer() */
    uint64_t id;              /* drawn when the spool was made */
    mode_t umask;
    char outbox_staging[32];
    atomic_bool outbox_is_foreign; /* it is on another mount, so results are staged inside it */
};

/* Only works out the paths. False if memory has run out. */
bool layout_init(struct layout *layout, const struct spool_options *options);
/* Makes the folders, takes the lock and checks the mounts. False, having said why, on failure. */
bool layout_acquire(struct layout *layout);
void layout_close(struct layout *layout);

/* These open by path each time, and give -1 with errno on failure. */
int layout_find(const struct layout *layout, enum folder folder);
/* These two also make the folder anew if it has been deleted. */
int layout_open(const struct layout *layout, enum folder folder);
int layout_open_staging(const struct layout *layout);

/* False if the path no longer leads to that descriptor's folder. */
bool layout_still_has(const struct layout *layout, enum folder folder, int fd);
/* `pid` is 0 unless it is known. */
enum lock_state layout_lock_state(const struct layout *layout, pid_t *pid);
/* The time by the clock that stamps the spool's files, which may be a server's. */
nanos layout_clock(const struct layout *layout);
