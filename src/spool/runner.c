#include "spool/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/io.h"

enum {
    LARGE_BYTES = 128 << 10,
    BULKY_BYTES = 1 << 20,
    OTHER_DESCRIPTORS = 48,
    LONGEST_TRIAL_DOUBLINGS = 12
};

/* How long a suspect runs alone, doubled for each crash so far. Then it waits for the others. */
#define TRIAL (250 * MILLISECOND)

int runner_open(struct runner *runner, struct claims *claims, const struct service *service)
{
    runner->claims = claims;
    runner->service = service;
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        files.rlim_cur = 0;
    const rlim_t spare = MAX(files.rlim_cur, OTHER_DESCRIPTORS + 2) - OTHER_DESCRIPTORS;
    runner->most_running = (unsigned)MIN(spare / 2, MAX_RUNNING);
    TAILQ_INIT(&runner->suspects);
    TAILQ_INIT(&runner->small);
    TAILQ_INIT(&runner->large);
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

static bool is_large(const struct claim *claim)
{
    return claim->size >= LARGE_BYTES;
}

void runner_add(struct runner *runner, struct claim *claim)
{
    const bool suspect = claim->recovered && !claim->tried && runner->crashes.count;
    claim->tried = true;
    TAILQ_INSERT_TAIL(suspect           ? &runner->suspects
                      : is_large(claim) ? &runner->large
                                        : &runner->small,
                      claim, link);
}

static void report_done(struct request *request)
{
    struct claim *claim = CONTAINER_OF(request, struct claim, request);
    struct claim_list one = TAILQ_HEAD_INITIALIZER(one);
    TAILQ_INSERT_TAIL(&one, claim, link);
    mailbox_post(claim->reply_to, &one);
}

/* What is the file's own fault becomes a refusal, and so a result. */
static int open_input(const struct runner *runner, struct claim *claim)
{
    struct request *request = &claim->request;
    if (runner->crashes.count && crashes_strikes(&runner->crashes, claim) >= STRIKES_TO_FAIL) {
        request->refusal = "sudokud crashed three times on this file; please report it as a bug";
        return 0;
    }
    struct parent parent;
    struct stat status;
    int error = claim_open_parent(runner->claims->layout, claim->folder->id, claim->path, &parent);
    if (!error) {
        request->input = openat(parent.fd, parent.name,
                                O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
        error = request->input < 0 || fstat(request->input, &status) != 0 ? errno
                : S_ISREG(status.st_mode)                                 ? 0
                                                                          : ENXIO;
    }
    parent_close(&parent);
    if (error == EACCES || error == EPERM)
        request->refusal = "permission denied: sudokud may not read this file; run chmod a+r on "
                           "it, or give it to sudokud's group with chmod g+r, and drop it again";
    else if (error == ELOOP || error == ENXIO || error == ENOENT)
        request->refusal =
            "the file was deleted, or replaced by something that is not a regular file";
    return request->refusal ? 0 : error;
}

/* Leaves the trouble set if it fails. */
static void open_files(struct runner *runner, struct claim *claim, int *staging)
{
    struct request *request = &claim->request;
    *request =
        (struct request){.path = claim->path, .input = -1, .output = -1, .done = report_done};
    claim->reply_to = &runner->finished;
    id_to_name(claims_new_id(runner->claims), claim->staged);
    claim->trouble = (struct trouble){open_input(runner, claim), "open the input"};
    if (claim->trouble.error)
        return;
    if (*staging >= 0 || (*staging = layout_open_staging(runner->claims->layout)) >= 0)
        request->output =
            openat(*staging, claim->staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    claim->trouble = (struct trouble){request->output < 0 ? errno : 0, "create the result"};
}

static void close_files(const struct runner *runner, struct claim *claim)
{
    struct request *request = &claim->request;
    close_quietly(&request->input);
    if (request->output < 0)
        return;
    claim->bulky = claim->size >= BULKY_BYTES || lseek(request->output, 0, SEEK_CUR) >= BULKY_BYTES;
    if (close(request->output) != 0 && !claim->trouble.error)
        claim->trouble = (struct trouble){errno, "write the result"};
    int staging = claim->trouble.error ? layout_open_staging(runner->claims->layout) : -1;
    if (staging >= 0)
        (void)unlinkat(staging, claim->staged, 0); /* or else the next start does it */
    close_quietly(&staging);
}

static struct claim *next_to_start(struct runner *runner, unsigned starting)
{
    const unsigned running = runner->running_count + starting;
    struct claim_list *list = &runner->small;
    if (runner->trial_ends || running == runner->most_running)
        return NULL;
    if (!TAILQ_EMPTY(&runner->suspects)) {
        list = &runner->suspects;
        runner->trial_ends =
            clock_now() + (TRIAL << MIN(runner->crashes.count, LONGEST_TRIAL_DOUBLINGS));
    } else if (!TAILQ_EMPTY(&runner->large) && runner->running_large < MAX_RUNNING_LARGE) {
        list = &runner->large;
    }
    struct claim *claim = TAILQ_FIRST(list);
    if (claim) {
        TAILQ_REMOVE(list, claim, link);
        runner->running_large += is_large(claim);
    }
    return claim;
}

static void leave(struct runner *runner, struct claim *claim)
{
    close_files(runner, claim);
    runner->running_large -= is_large(claim);
    runner->trial_ends = 0;
}

static void cancel_all(const struct runner *runner)
{
    for (unsigned i = 0; i < runner->running_count; i++)
        runner->service->cancel(runner->running[i]->work);
}

void runner_start(struct runner *runner, struct claim_list *out)
{
    if (runner->trial_ends && clock_now() >= runner->trial_ends) {
        cancel_all(runner);
        runner->trial_ends = FOREVER;
    }
    /* All files are opened first, so that the work arrives in a burst and can be done together. */
    struct claim *starting[MAX_RUNNING];
    unsigned count = 0;
    int staging = -1;
    while (count < MAX_RUNNING && (starting[count] = next_to_start(runner, count)))
        open_files(runner, starting[count++], &staging);
    close_quietly(&staging);
    if (count == 0)
        return;
    crashes_watch(count == 1 && runner->running_count == 0 ? starting[0] : NULL);

    runner->service->burst(runner->service->context, true);
    for (unsigned i = 0; i < count; i++) {
        struct claim *claim = starting[i];
        claim->started = clock_now();
        if (!claim->trouble.error &&
            !(claim->work = runner->service->start(runner->service->context, &claim->request)))
            claim->trouble = (struct trouble){ENOMEM, "start the job"};
        if (claim->trouble.error) {
            leave(runner, claim);
            TAILQ_INSERT_TAIL(out, claim, link);
        } else {
            runner->running[claim->slot = runner->running_count++] = claim;
        }
    }
    runner->service->burst(runner->service->context, false);
}

void runner_collect(struct runner *runner, struct claim_list *out)
{
    struct claim_list ended = TAILQ_HEAD_INITIALIZER(ended);
    mailbox_collect(&runner->finished, &ended);
    for (struct claim *claim; (claim = TAILQ_FIRST(&ended));) {
        TAILQ_REMOVE(&ended, claim, link);
        struct claim *moved = runner->running[claim->slot] =
            runner->running[--runner->running_count];
        moved->slot = claim->slot;
        runner->items += runner->service->progress(claim->work).items;
        runner->service->finish(claim->work, &claim->reply);
        claim->trouble = (struct trouble){
            claim->reply.error, claim->reply.in_writing ? "write the result" : "read the input"};
        leave(runner, claim);
        if (claim->trouble.error == ECANCELED) {
            runner_add(runner, claim);
            continue;
        }
        claim->stage = claim->trouble.error ? STAGE_CLAIMED : STAGE_STAGED;
        TAILQ_INSERT_TAIL(out, claim, link);
    }
    crashes_watch(runner->running_count == 1 ? runner->running[0] : NULL);
}

nanos runner_due(const struct runner *runner)
{
    if (runner->trial_ends)
        return runner->trial_ends;
    const bool waiting = !TAILQ_EMPTY(&runner->suspects) || !TAILQ_EMPTY(&runner->small) ||
                         !TAILQ_EMPTY(&runner->large);
    return waiting && runner->running_count == 0 ? 0 : FOREVER; /* the last burst could not start */
}

void runner_stop(struct runner *runner)
{
    /* Suspects that have had their trial need not hold up the next start with another. */
    if (TAILQ_EMPTY(&runner->suspects) && !runner->trial_ends)
        crashes_forget(&runner->crashes);
    cancel_all(runner);
}
