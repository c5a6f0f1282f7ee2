#include "spool/claim/retry.h"

#include <stdio.h>

#include "base/log.h"

#define FIRST_REST (100 * MILLISECOND)
#define LONGEST_REST (60 * SECOND)

enum { MOST_DOUBLINGS = 4, MOST_IN_A_FOLDER = 256 };

void retries_init(struct retries *retries)
{
    TAILQ_INIT(&retries->resting);
    retries->due = FOREVER;
}

static struct span folder_of(const char *path)
{
    return span_between(path, basename(path));
}

bool retries_hold_back(const struct retries *retries, const char *path)
{
    return notes_get(&retries->by_folder, folder_of(path)) >= MOST_IN_A_FOLDER;
}

static void count_in_folder(struct retries *retries, const char *path, int change)
{
    const int64_t count = notes_get(&retries->by_folder, folder_of(path)) + change;
    notes_set(&retries->by_folder, folder_of(path), MAX(count, 0));
}

void retries_report(struct retries *retries, const char *path, struct trouble trouble)
{
    const char *cause = strerror(trouble.error);
    if (!retries->example) /* so that the status does not flit from file to file */
        (void)snprintf(retries->trouble, sizeof retries->trouble, "%.300s: cannot %s: %s", path,
                       trouble.doing, cause);
    for (size_t i = 0; i < retries->said_count; i++)
        if (retries->said[i] == trouble.error)
            return;
    if (retries->said_count < COUNT_OF(retries->said))
        retries->said[retries->said_count++] = trouble.error;
    say(LOG_ERR, "%s: cannot %s: %s; the file is kept, and will be tried again", path,
        trouble.doing, cause);
}

void retries_add(struct retries *retries, struct claim *claim)
{
    if (retries->example == claim)
        retries->example = NULL;
    retries_report(retries, claim->path, claim->trouble);
    if (!retries->example)
        retries->example = claim;
    if (claim->failures == 0) {
        retries->troubled++;
        count_in_folder(retries, claim->path, 1);
    }
    const nanos now = clock_now();
    /* A job that ran for long before it filled the disk should not do so all day. */
    const nanos wasted = claim->stage == STAGE_CLAIMED && claim->started ? now - claim->started : 0;
    const unsigned doublings = MIN(claim->failures, MOST_DOUBLINGS);
    claim->failures++;
    retries_postpone(retries, claim, MIN((FIRST_REST + wasted / 4) << doublings, LONGEST_REST));
}

void retries_postpone(struct retries *retries, struct claim *claim, nanos rest)
{
    claim->retry_at = clock_now() + rest;
    retries->due = MIN(retries->due, claim->retry_at);
    TAILQ_INSERT_TAIL(&retries->resting, claim, link);
}

void retries_hasten(struct retries *retries, struct claim *claim)
{
    claim->retry_at = retries->due = 0;
}

void retries_collect(struct retries *retries, struct claim_list *out)
{
    const nanos now = clock_now();
    if (now < retries->due)
        return;
    retries->due = FOREVER;
    for (struct claim *claim = TAILQ_FIRST(&retries->resting), *next; claim; claim = next) {
        next = TAILQ_NEXT(claim, link);
        /* Failures that are nearly due go along, in one group. */
        if (claim->retry_at > now + (claim->failures ? FIRST_REST / 2 : 0)) {
            retries->due = MIN(retries->due, claim->retry_at);
            continue;
        }
        TAILQ_REMOVE(&retries->resting, claim, link);
        claim->trouble.error = 0;
        TAILQ_INSERT_TAIL(out, claim, link);
    }
}

bool retries_note_success(struct retries *retries, const struct claim *claim)
{
    const bool was_held = retries_hold_back(retries, claim->path);
    if (retries->example == claim)
        retries->example = NULL;
    if (claim->failures) {
        retries->troubled--;
        count_in_folder(retries, claim->path, -1);
    }
    retries_clear(retries);
    return was_held && !retries_hold_back(retries, claim->path);
}

void retries_clear(struct retries *retries)
{
    if (retries->troubled || !retries->said_count)
        return;
    say(LOG_NOTICE, "the spool is working again");
    retries->said_count = 0;
    retries->trouble[0] = '\0';
}
