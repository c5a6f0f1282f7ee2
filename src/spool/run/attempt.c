#include "spool/run/attempt.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "spool/run/checkpoint.h"

enum { BULKY_BYTES = 1 << 20 };

/* What is the file's own fault becomes a refusal, and so a result. */
static int open_input(struct attempt *attempt, const struct layout *layout)
{
    struct work_request *request = &attempt->request;
    if (request->refusal)
        return 0;
    const int error =
        claim_open_input(layout, attempt->claim, &request->input, &attempt->claim->input);
    if (error == EACCES || error == EPERM)
        request->refusal =
            "permission denied: sudokud may not read this file; attempt chmod a+r on "
            "it, or give it to sudokud's group with chmod g+r, and drop it again";
    else if (error == ELOOP || error == ENXIO || error == ENOENT)
        request->refusal =
            "the file was deleted, or replaced by something that is not a regular file";
    return request->refusal ? 0 : error;
}

static bool reopen_result(struct attempt *attempt, const struct layout *layout, int staging)
{
    struct work_request *request = &attempt->request;
    if (request->refusal)
        return false;
    if (!checkpoint_read(layout, attempt->claim, request->treatment.fingerprint, &attempt->point)) {
        say(LOG_NOTICE,
            "%s: starting again; its checkpoint does not fit these settings or this file",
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

static int open_result(struct attempt *attempt, struct claims *claims, int *staging)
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
        openat(*staging, claim->staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return attempt->request.output < 0 ? errno : 0;
}

void attempt_open(struct attempt *attempt, struct claims *claims, int *staging)
{
    struct claim *claim = attempt->claim;
    claim->started = clock_now();
    attempt->request.input = attempt->request.output = -1;
    claim->trouble = (struct trouble){open_input(attempt, claims->layout), "open the input"};
    claim->refused = attempt->request.refusal != NULL;
    if (!claim->trouble.error)
        claim->trouble =
            (struct trouble){open_result(attempt, claims, staging), "create the result"};
}

void attempt_close(struct attempt *attempt, const struct layout *layout)
{
    struct claim *claim = attempt->claim;
    struct work_request *request = &attempt->request;
    close_quietly(&request->input);
    if (request->output < 0)
        return;
    claim->bulky =
        claim->input.size >= BULKY_BYTES || lseek(request->output, 0, SEEK_CUR) >= BULKY_BYTES;
    if (close(request->output) != 0 && !claim->trouble.error)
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
