#include "spool/run/saver.h"

#include "base/log.h"
#include "spool/disk/durable.h"
#include "spool/run/checkpoint.h"

#define CHECKPOINT_PERIOD (1 * SECOND)
/* Less work than this is cheaper to do again than to save. */
#define WORTH_SAVING (50 * MILLISECOND)

/* If only the checkpoint cannot be written, the one before it still holds. */
static void save(const struct layout *layout, struct attempt *attempt)
{
    attempt->sync_error = sync_data(attempt->request.output);
    if (!attempt->sync_error)
        (void)checkpoint_write(layout, attempt->claim, attempt->request.treatment.fingerprint,
                               &attempt->point);
    attempt->saving = false;
}

static void *serve_queue(void *argument)
{
    struct saver *saver = argument;
    struct background *self = &saver->background;
    lock(&self->mutex);
    while (!self->stopping) {
        struct attempt *attempt = STAILQ_FIRST(&saver->queue);
        if (!attempt) {
            await(&self->woken, &self->mutex);
            continue;
        }
        STAILQ_REMOVE_HEAD(&saver->queue, link);
        unlock(&self->mutex);
        save(saver->layout, attempt);
        lock(&self->mutex);
    }
    unlock(&self->mutex);
    return NULL;
}

int saver_start(struct saver *saver, const struct layout *layout)
{
    saver->layout = layout;
    STAILQ_INIT(&saver->queue);
    return background_start(&saver->background, serve_queue, saver);
}

static void save_progress(struct saver *saver, struct attempt *attempt)
{
    const uint64_t saved = attempt->point.items;
    if (attempt->sync_error || attempt->claim->cancelled ||
        !attempt->service->resume_point(attempt->work, &attempt->point) ||
        attempt->point.items <= saved)
        return;
    attempt->claim->has_checkpoint = true;
    attempt->saving = true;
    lock(&saver->background.mutex);
    STAILQ_INSERT_TAIL(&saver->queue, attempt, link);
    wake(&saver->background.woken);
    unlock(&saver->background.mutex);
}

void saver_review(struct saver *saver, struct attempt *attempt, nanos now)
{
    struct claim *claim = attempt->claim;
    if (attempt->saving || now < MAX(claim->started, attempt->last_saved) + CHECKPOINT_PERIOD)
        return;
    attempt->last_saved = now;
    if (!claim->announced)
        say(LOG_INFO, "%s: a long job has %s (%s)", claim->path,
            attempt->request.resume ? "resumed from its checkpoint" : "started",
            attempt->request.treatment.label);
    claim->announced = true;
    save_progress(saver, attempt);
}

void saver_suspend(struct saver *saver, struct attempt *attempt)
{
    if (attempt_progress(attempt).worked >= WORTH_SAVING)
        save_progress(saver, attempt);
}
