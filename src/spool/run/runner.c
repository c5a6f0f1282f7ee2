#include "spool/run/runner.h"

#include <errno.h>
#include <sys/resource.h>

#include "base/io.h"
#include "base/log.h"

enum { OTHER_DESCRIPTORS = 56, LONGEST_TRIAL_DOUBLINGS = 12 };

/* How long a suspect runs alone, doubled for each crash so far. Then it waits for the others. */
#define TRIAL (250 * MILLISECOND)
#define REVIEW_PERIOD (20 * MILLISECOND)
#define CHECKPOINT_PERIOD (1 * SECOND)
/* Less work than this is cheaper to do again than to save. */
#define WORTH_SAVING (50 * MILLISECOND)

int runner_open(struct runner *runner, struct claims *claims, const struct service *service,
                const struct spool_options *options)
{
    runner->claims = claims;
    runner->service = service;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        files.rlim_cur = 0;
    const rlim_t spare = MAX(files.rlim_cur, OTHER_DESCRIPTORS + 2) - OTHER_DESCRIPTORS;
    tiers_init(&runner->tiers, (unsigned)MIN(spare / 2, MAX_RUNNING), &options->threads);
    TAILQ_INIT(&runner->suspects);
    TAILQ_INIT(&runner->ending);
    const int error = mailbox_open(&runner->finished);
    return error ? error : crashes_open(&runner->crashes, claims->layout);
}

void runner_close(struct runner *runner)
{
    if (!runner->claims)
        return;
    crashes_close(&runner->crashes);
    mailbox_close(&runner->finished);
}

void runner_add(struct runner *runner, struct claim *claim)
{
    const bool suspect = claim->recovered && !claim->tried && runner->crashes.count;
    if (!claim->tried || claim->cancelled)
        claim->tier = tier_to_start_in(claim->cancelled ? 0 : claim->input.size);
    claim->tried = true;
    if (suspect) {
        claim->queue = &runner->suspects;
        TAILQ_INSERT_TAIL(&runner->suspects, claim, link);
    } else {
        tiers_add(&runner->tiers, claim);
    }
}

static void stop_attempt(const struct runner *runner, struct attempt *attempt)
{
    if (attempt->work && !attempt->stopping)
        runner->service->cancel(attempt->work);
    attempt->stopping = true;
}

static void stop_all(const struct runner *runner)
{
    for (unsigned i = 0; i < runner->running_count; i++)
        stop_attempt(runner, runner->running[i]);
}

static void report_done(struct work_request *request)
{
    const struct attempt *attempt = CONTAINER_OF(request, struct attempt, request);
    struct claim_list one = TAILQ_HEAD_INITIALIZER(one);
    TAILQ_INSERT_TAIL(&one, attempt->claim, link);
    mailbox_post(attempt->finished, &one);
}

static const char *refusal_of(const struct runner *runner, const struct claim *claim)
{
    if (claim->cancelled)
        return "cancelled";
    if (runner->crashes.count && crashes_strikes(&runner->crashes, claim) >= STRIKES_TO_FAIL)
        return "sudokud crashed three times on this file; please report it as a bug";
    return NULL;
}

static struct claim *next_to_start(struct runner *runner)
{
    if (runner->trial_ends || runner->running_count == runner->tiers.most_running)
        return NULL;
    struct claim *claim = TAILQ_FIRST(&runner->suspects);
    if (claim)
        runner->trial_ends =
            clock_now() + (TRIAL << MIN(runner->crashes.count, LONGEST_TRIAL_DOUBLINGS));
    if (claim || (claim = tiers_next(&runner->tiers)))
        tiers_remove(&runner->tiers, claim);
    return claim;
}

static bool begin_attempt(struct runner *runner, struct claim *claim, int *staging)
{
    struct attempt *attempt = claim->attempt = calloc(1, sizeof *attempt);
    if (!attempt)
        return false;
    attempt->claim = claim;
    attempt->request = (struct work_request){
        .path = claim->path,
        .treatment = runner->service->treatment(runner->service->context, claim->path),
        .refusal = refusal_of(runner, claim),
        .done = report_done};
    attempt->finished = &runner->finished;
    runner->running[attempt->slot = runner->running_count++] = attempt;
    tiers_enter(&runner->tiers, claim);
    attempt_open(attempt, runner->claims, staging);
    attempt->checkpoint_due = claim->started + CHECKPOINT_PERIOD;
    return true;
}

static void end_attempt(struct runner *runner, struct claim *claim)
{
    struct attempt *attempt = claim->attempt;
    struct attempt *moved = runner->running[attempt->slot] =
        runner->running[--runner->running_count];
    moved->slot = attempt->slot;
    tiers_leave(&runner->tiers, claim);
    attempt_close(attempt, runner->claims->layout);
    runner->trial_ends = 0;
    claim->attempt = NULL;
    free(attempt);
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
        if (!begin_attempt(runner, starting[count], &staging)) {
            starting[count]->trouble = (struct trouble){ENOMEM, "start the job"};
            runner->trial_ends = 0;
        }
    close_quietly(&staging);
    if (count == 0)
        return;
    watch_for_crash(runner);

    const struct service *service = runner->service;
    service->burst(service->context, true);
    for (unsigned i = 0; i < count; i++) {
        struct claim *claim = starting[i];
        if (!claim->trouble.error &&
            !(claim->attempt->work = service->start(service->context, &claim->attempt->request)))
            claim->trouble = (struct trouble){ENOMEM, "start the job"};
        if (claim->trouble.error && claim->attempt)
            end_attempt(runner, claim);
        if (claim->trouble.error)
            TAILQ_INSERT_TAIL(out, claim, link);
    }
    service->burst(service->context, false);
}

static void save_progress(struct runner *runner, struct attempt *attempt)
{
    const uint64_t saved = attempt->point.items;
    if (!attempt->sync_error && !attempt->claim->cancelled &&
        runner->service->resume_point(attempt->work, &attempt->point) &&
        attempt->point.items > saved)
        saver_add(&runner->saver, attempt);
}

static void announce(const struct attempt *attempt)
{
    struct claim *claim = attempt->claim;
    if (!claim->announced)
        say(LOG_INFO, "%s: a long job has %s (%s)", claim->path,
            attempt->request.resume ? "resumed from its checkpoint" : "started",
            attempt->request.treatment.label);
    claim->announced = true;
}

static void review(struct runner *runner, struct attempt *attempt, nanos now)
{
    if (attempt->stopping || !attempt->work)
        return;
    const bool keeps_place =
        runner->trial_ends || attempt->request.refusal ||
        tiers_keep_running(&runner->tiers, attempt->claim, runner_progress(runner, attempt).worked);
    if (!keeps_place || (!attempt->saving && attempt->sync_error)) {
        stop_attempt(runner, attempt);
    } else if (now >= attempt->checkpoint_due && !attempt->saving) {
        attempt->checkpoint_due = now + CHECKPOINT_PERIOD;
        announce(attempt);
        save_progress(runner, attempt);
    }
}

static void finish_work(struct runner *runner, struct attempt *attempt)
{
    struct claim *claim = attempt->claim;
    const struct work_progress progress = runner_progress(runner, attempt);
    if (attempt->stopping && progress.worked >= WORTH_SAVING)
        save_progress(runner, attempt);
    runner->items += MAX(progress.items, attempt->items_at_start) - attempt->items_at_start;
    text_free(&claim->reply.summary);
    runner->service->finish(attempt->work, &claim->reply);
    attempt->work = NULL;
    claim->trouble = (struct trouble){
        claim->reply.error, claim->reply.in_writing ? "write the result" : "read the input"};
    if (claim->reply.error)
        text_free(&claim->reply.summary);
}

/* A checkpoint's sync may take the file's one report of an error, so its outcome must be known. */
static void collect_ended(struct runner *runner, struct claim_list *out)
{
    mailbox_collect(&runner->finished, &runner->ending);
    for (struct claim *claim = TAILQ_FIRST(&runner->ending), *next; claim; claim = next) {
        next = TAILQ_NEXT(claim, link);
        if (claim->attempt->work && !claim->attempt->saving)
            finish_work(runner, claim->attempt);
        if (claim->attempt->work || claim->attempt->saving)
            continue;
        TAILQ_REMOVE(&runner->ending, claim, link);
        end_attempt(runner, claim);
        if (claim->trouble.error == ECANCELED) {
            tiers_demote(claim);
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
    if (runner->trial_ends && now >= runner->trial_ends)
        stop_all(runner);
    for (unsigned i = 0; i < runner->running_count; i++)
        review(runner, runner->running[i], now);
}

nanos runner_due(const struct runner *runner)
{
    if (runner->running_count)
        return runner->review_due;
    const bool waiting = !TAILQ_EMPTY(&runner->suspects) || runner->tiers.waiting;
    return waiting ? 0 : FOREVER; /* the last burst could not start */
}

void runner_cancel(struct runner *runner, struct claim *claim)
{
    claim->cancelled = true;
    if (claim->attempt && !claim->attempt->request.refusal) {
        stop_attempt(runner, claim->attempt);
    } else if (claim->queue) {
        tiers_remove(&runner->tiers, claim);
        runner_add(runner, claim);
    }
}

void runner_stop(struct runner *runner)
{
    /* Suspects that have had their trial need not hold up the next start with another. */
    if (TAILQ_EMPTY(&runner->suspects) && !runner->trial_ends)
        crashes_forget(&runner->crashes);
    stop_all(runner);
}

struct work_progress runner_progress(const struct runner *runner, const struct attempt *attempt)
{
    return attempt->work ? runner->service->progress(attempt->work) : (struct work_progress){0};
}
