#include "spool/run/attempt.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "base/random.h"
#include "spool/run/checkpoint.h"
#include "spool/run/privacy.h"

enum { BULKY_BYTES = 1 << 20 };

static void report_done(struct work_request *request)
{
    const struct attempt *attempt = CONTAINER_OF(request, struct attempt, request);
    struct claim_list one = TAILQ_HEAD_INITIALIZER(one);
    TAILQ_INSERT_TAIL(&one, attempt->claim, link);
    mailbox_post(attempt->finished, &one);
}

struct attempt *attempt_create(struct claim *claim, const struct service *service,
                               const char *refusal, struct mailbox *finished)
{
    struct attempt *attempt = malloc(sizeof *attempt);
    if (!attempt) {
        claim->trouble = (struct trouble){ENOMEM, "start the job"};
        return NULL;
    }
    *attempt = (struct attempt){
        .claim = claim,
        .service = service,
        .request = {.path = claim->path,
                    .input = -1,
                    .output = -1,
                    .treatment = service->treatment(service->context, claim->path),
                    .is_first = !claim->started,
                    .refusal = refusal,
                    .done = report_done},
        .finished = finished,
    };
    claim->started = clock_now();
    return attempt;
}

/* What is the file's own fault becomes a refusal, and so a result. */
static const char *refusal_for(int error)
{
    if (error == EACCES || error == EPERM)
        return "permission denied: sudokud may not read this file; run chmod a+r on it, or give it "
               "to sudokud's group with chmod g+r, and drop it again";
    if (error == ELOOP || error == ENXIO || error == ENOENT)
        return "the file was deleted, or replaced by something that is not a regular file";
    return NULL;
}

static int open_input(struct attempt *attempt, const struct layout *layout, struct stat *status)
{
    struct work_request *request = &attempt->request;
    const int error = claim_open_input(layout, attempt->claim, &request->input, status);
    if (!error)
        attempt->claim->input = stamp_of(status);
    if (!request->refusal)
        request->refusal = refusal_for(error);
    attempt->claim->refused = request->refusal != NULL;
    return request->refusal ? 0 : error;
}

static bool reopen_result(struct attempt *attempt, const struct layout *layout, int staging)
{
    struct work_request *request = &attempt->request;
    if (request->refusal)
        return false;
    if (!checkpoint_read(layout, attempt->claim, request->treatment.fingerprint, &attempt->point)) {
        say(LOG_NOTICE,
            "%s: starting again; its checkpoint does not fit this version, these settings or this "
            "file",
            request->path);
        return false;
    }
    const off_t safe = (off_t)attempt->point.output_bytes;
    int fd =
        openat(staging, attempt->claim->staged, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0 || lseek(fd, 0, SEEK_END) < safe || ftruncate(fd, safe) != 0 ||
        lseek(fd, safe, SEEK_SET) != safe) {
        close_quietly(&fd);
        return false;
    }
    request->output = fd;
    request->resume = &attempt->point;
    attempt->items_at_start = attempt->point.items;
    return true;
}

static void discard_result(struct claim *claim, const struct layout *layout, int staging)
{
    checkpoint_delete(layout, claim);
    if (staging >= 0)
        (void)unlinkat(staging, claim->staged, 0); /* or else the next start does it */
}

static int open_result(struct attempt *attempt, struct claims *claims, int *staging, mode_t mode)
{
    struct claim *claim = attempt->claim;
    if (*staging < 0 && (*staging = layout_open_staging(claims->layout)) < 0)
        return errno;
    if (claim->has_checkpoint && reopen_result(attempt, claims->layout, *staging))
        return 0;
    if (claim->has_checkpoint)
        discard_result(claim, claims->layout, *staging);
    attempt->point.items = 0;
    /* Always a new name, so that no old checkpoint or journal can be taken to describe it. */
    id_to_name(claims_new_id(claims), claim->staged);
    attempt->request.output =
        openat(*staging, claim->staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return attempt->request.output < 0 ? errno : 0;
}

void attempt_open(struct attempt *attempt, struct claims *claims, int *staging)
{
    const struct layout *layout = claims->layout;
    struct claim *claim = attempt->claim;
    struct work_request *request = &attempt->request;
    /* All three numbers are on the disk from the moment of the claim. */
    request->lot = random_for(layout->id ^ claim->folder->id, claim->hash).state;

    struct stat input = {0};
    claim->trouble = (struct trouble){open_input(attempt, layout, &input), "open the input"};
    if (claim->trouble.error)
        return;
    /* The result of a file that cannot be opened quotes none of it, and must reach its sender. */
    const bool guarded = request->input >= 0 && needs_privacy(&input);
    claim->trouble = (struct trouble){open_result(attempt, claims, staging, guarded ? 0600 : 0666),
                                      "create the result"};
    claim->is_private = guarded && !claim->trouble.error &&
                        share_like_input(request->output, request->input, &input, layout->umask);
    if (request->refusal)
        close_quietly(&request->input);
}

void attempt_start(struct attempt *attempt)
{
    attempt->work = attempt->service->start(attempt->service->context, &attempt->request);
    if (!attempt->work)
        attempt->claim->trouble = (struct trouble){ENOMEM, "start the job"};
}

void attempt_stop(struct attempt *attempt)
{
    if (attempt->work && !attempt->stopping)
        attempt->service->cancel(attempt->work);
    attempt->stopping = true;
}

struct work_progress attempt_progress(const struct attempt *attempt)
{
    return attempt->work ? attempt->service->progress(attempt->work) : (struct work_progress){0};
}

uint64_t attempt_items(const struct attempt *attempt)
{
    const uint64_t items = attempt_progress(attempt).items;
    return items - MIN(items, attempt->items_at_start);
}

void attempt_finish(struct attempt *attempt)
{
    struct reply *reply = &attempt->claim->reply;
    text_free(&reply->summary);
    attempt->service->finish(attempt->work, reply);
    attempt->work = NULL;
    if (reply->weight != LIGHT) { /* it is as if suspended, and will wait among its like */
        attempt->claim->weight = reply->weight;
        reply->error = ECANCELED;
    }
    attempt->claim->trouble =
        (struct trouble){reply->error, reply->in_writing ? "write the result" : "read the input"};
    if (reply->error)
        text_free(&reply->summary);
}

static void close_result(const struct attempt *attempt, const struct layout *layout)
{
    struct claim *claim = attempt->claim;
    const int output = attempt->request.output;
    claim->bulky = claim->input.size >= BULKY_BYTES || lseek(output, 0, SEEK_CUR) >= BULKY_BYTES;
    if (close(output) != 0 && !claim->trouble.error)
        claim->trouble = (struct trouble){errno, "write the result"};
    if (attempt->sync_error)
        claim->trouble = (struct trouble){attempt->sync_error, "sync the result"};
    /* After a real failure even the safe part goes, since it may be what has filled the disk. */
    if (!claim->trouble.error || (claim->trouble.error == ECANCELED && claim->has_checkpoint))
        return;
    int staging = layout_open_staging(layout);
    discard_result(claim, layout, staging);
    close_quietly(&staging);
}

void attempt_destroy(struct attempt *attempt, const struct layout *layout)
{
    close_quietly(&attempt->request.input);
    if (attempt->request.output >= 0)
        close_result(attempt, layout);
    free(attempt);
}
