#include "spool/run/runner.h"

#include <errno.h>
#include <sys/resource.h>

#include "base/io.h"

#define REVIEW_PERIOD (20 * MILLISECOND)

/* Each attempt holds two descriptors. */
static unsigned most_running(void)
{
    enum { OTHER_DESCRIPTORS = 56 };
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        files.rlim_cur = 0;
    const rlim_t spare = MAX(files.rlim_cur, OTHER_DESCRIPTORS + 2) - OTHER_DESCRIPTORS;
    return (unsigned)MIN(spare / 2, MAX_RUNNING);
}

int runner_open(struct runner *runner, struct claims *claims, const struct service *service,
                const struct spool_options *options)
{
    runner->claims = claims;
    runner->service = service;
    tiers_init(&runner->tiers, most_running(), &options->threads);
    TAILQ_INIT(&runner->ending);
    const int error = mailbox_open(&runner->finished);
    return error ? error : suspects_open(&runner->suspects, claims->layout);
}

void runner_close(struct runner *runner)
{
    if (!runner->claims)
        return;
    crashes_close(&runner->suspects.crashes);
    mailbox_close(&runner->finished);
}

void runner_add(struct runner *runner, struct claim *claim)
{
    if (claim->cancelled) /* to say so takes no time */
        claim->tier = 0;
    if (!suspects_add(&runner->suspects, claim))
        tiers_add(&runner->tiers, claim);
}

static struct claim *next_to_start(struct runner *runner)
{
    if (runner->suspects.trial_ends || runner->running_count == runner->tiers.most_running)
        return NULL;
    struct claim *claim = suspects_next(&runner->suspects);
    if (claim || (claim = tiers_next(&runner->tiers)))
        tiers_remove(&runner->tiers, claim);
    return claim;
}

static void begin_attempt(struct runner *runner, struct claim *claim, int *staging)
{
    const char *refusal =
        claim->cancelled ? "cancelled" : suspects_verdict(&runner->suspects, claim);
    if (!(claim->attempt = attempt_create(claim, runner->service, refusal, &runner->finished))) {
        runner->suspects.trial_ends = 0;
        return;
    }
    runner->running[claim->attempt->slot = runner->running_count++] = claim->attempt;
    tiers_enter(&runner->tiers, claim);
    claim->attempt->request.may_be_heavy = claim->weight != LIGHT || runner->suspects.trial_ends;
    attempt_open(claim->attempt, runner->claims, staging);
}

static void end_attempt(struct runner *runner, struct claim *claim)
{
    const unsigned slot = claim->attempt->slot;
    runner->running[slot] = runner->running[--runner->running_count];
    runner->running[slot]->slot = slot;
    attempt_destroy(claim->attempt, runner->claims->layout);
    claim->attempt = NULL;
    tiers_leave(&runner->tiers, claim, claim->trouble.error == ECANCELED);
    runner->suspects.trial_ends = 0;
}

static void watch_for_crash(const struct runner *runner)
{
    crashes_watch(runner->running_count == 1 ? runner->running[0]->claim : NULL);
}

void runner_start(struct runner *runner, struct claim_list *out)
{
    /* All files are opened first, so that the work arrives in a burst and can be done together. */
    struct claim *starting[MAX_RUNNING];
    unsigned count = 0;
    int staging = -1;
    for (; count < MAX_RUNNING && (starting[count] = next_to_start(runner)); count++)
        begin_attempt(runner, starting[count], &staging);
    close_quietly(&staging);
    if (count == 0)
        return;
    watch_for_crash(runner);

    runner->service->burst(runner->service->context, true);
    for (unsigned i = 0; i < count; i++) {
        struct claim *claim = starting[i];
        if (!claim->trouble.error)
            attempt_start(claim->attempt);
        if (claim->trouble.error && claim->attempt)
            end_attempt(runner, claim);
        if (claim->trouble.error)
            TAILQ_INSERT_TAIL(out, claim, link);
    }
    runner->service->burst(runner->service->context, false);
}

static bool keeps_place(struct runner *runner, const struct attempt *attempt, nanos now)
{
    if (runner->suspects.trial_ends)
        return now < runner->suspects.trial_ends;
    return attempt->request.refusal ||
           tiers_keep_running(&runner->tiers, attempt->claim, attempt_progress(attempt).worked);
}

static void review(struct runner *runner, struct attempt *attempt, nanos now)
{
    if (attempt->stopping || !attempt->work)
        return;
    if (!keeps_place(runner, attempt, now) || (!attempt->saving && attempt->sync_error))
        attempt_stop(attempt);
    else
        saver_review(&runner->saver, attempt, now);
}

/* A checkpoint's sync may take the file's one report of an error, so its outcome must be known. */
static bool wind_up(struct runner *runner, struct attempt *attempt)
{
    if (attempt->work && !attempt->saving) {
        if (attempt->stopping)
            saver_suspend(&runner->saver, attempt);
        runner->items += attempt_items(attempt);
        attempt_finish(attempt);
    }
    return !attempt->work && !attempt->saving;
}

static void collect_ended(struct runner *runner, struct claim_list *out)
{
    mailbox_collect(&runner->finished, &runner->ending);
    for (struct claim *claim = TAILQ_FIRST(&runner->ending), *next; claim; claim = next) {
        next = TAILQ_NEXT(claim, link);
        if (!wind_up(runner, claim->attempt))
            continue;
        TAILQ_REMOVE(&runner->ending, claim, link);
        end_attempt(runner, claim);
        if (claim->trouble.error == ECANCELED) {
            runner_add(runner, claim);
            continue;
        }
        claim->stage = claim->trouble.error ? STAGE_CLAIMED : STAGE_STAGED;
        TAILQ_INSERT_TAIL(out, claim, link);
    }
}

void runner_collect(struct runner *runner, struct claim_list *out)
{
    collect_ended(runner, out);
    watch_for_crash(runner);
    const nanos now = clock_now();
    if (now < runner->review_due)
        return;
    runner->review_due = now + REVIEW_PERIOD;
    for (unsigned i = 0; i < runner->running_count; i++)
        review(runner, runner->running[i], now);
}

nanos runner_due(const struct runner *runner)
{
    if (runner->running_count)
        return runner->review_due;
    const bool waiting = !TAILQ_EMPTY(&runner->suspects.waiting) || runner->tiers.waiting;
    return waiting ? 0 : FOREVER; /* the last burst could not start */
}

void runner_cancel(struct runner *runner, struct claim *claim)
{
    claim->cancelled = true;
    if (claim->attempt && !claim->attempt->request.refusal) {
        attempt_stop(claim->attempt);
    } else if (claim->queue) {
        tiers_remove(&runner->tiers, claim);
        runner_add(runner, claim);
    }
}

void runner_stop(struct runner *runner)
{
    suspects_acquit(&runner->suspects);
    for (unsigned i = 0; i < runner->running_count; i++)
        attempt_stop(runner->running[i]);
}
