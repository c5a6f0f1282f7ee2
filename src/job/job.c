#include <errno.h>

#include "job/piece.h"

/* A slow puzzle holds up the writing of its piece; this many let the other lanes go on meanwhile.
 */
enum { PIECES_PER_CPU = 6 };

const char *const task_names[] = {"solve", "count", "check", "rate", "hint", NULL};

static void free_pieces(struct pieces *pieces)
{
    for (struct piece *piece; (piece = STAILQ_FIRST(pieces));) {
        STAILQ_REMOVE_HEAD(pieces, link);
        chunk_free(&piece->chunk);
        text_free(&piece->solutions);
        text_free(&piece->out);
        free(piece);
    }
}

static void finish(struct queue *queue)
{
    struct job *job = CONTAINER_OF(queue, struct job, queue);
    intake_close(&job->intake);
    free_pieces(&job->in_flight);
    free_pieces(&job->spare);
    records_free(&job->pictured);
    text_free(&job->held_back);
    job->outcome.format = job->report.format;
    if (queue->cancelled && !job->outcome.error)
        job->outcome.error = ECANCELED;
    job->done(job->context);
}

struct job *job_start(struct pool *pool, const struct job_options *options,
                      const struct job_input *inputs, size_t input_count, int output,
                      void (*done)(void *context), void *context)
{
    struct job *job = malloc(sizeof *job);
    if (!job)
        return NULL;
    *job = (struct job){
        .options = *options,
        .report = {.counted =
                       options->task <= TASK_COUNT && (options->solve.limit > 2 || options->list),
                   .several_files = input_count > 1,
                   .rated = options->task == TASK_RATE,
                   .hinted = options->task == TASK_HINT,
                   .concealed = options->conceal || options->task == TASK_HINT},
        .output = output,
        .done = done,
        .context = context,
        .intake = {.task.run = intake_run,
                   .input = inputs,
                   .inputs_end = inputs + input_count,
                   .fd = -1,
                   .counting = options->shard.parts > 1,
                   .to = UINT64_MAX},
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .room = options->list ? 1 : PIECES_PER_CPU * pool_cpus(pool),
    };
    if (options->task == TASK_RATE || options->task == TASK_HINT)
        job->options.solve.limit = 2;
    STAILQ_INIT(&job->in_flight);
    STAILQ_INIT(&job->spare);
    queue_init(&job->queue, pool, finish);
    queue_submit(&job->queue, &job->intake.task);
    return job;
}

void job_cancel(struct job *job)
{
    job->queue.cancelled = true;
}

void job_fail(struct job *job, int error, bool in_writing, const char *file)
{
    lock(&job->mutex);
    if (!job->outcome.error) {
        job->outcome.error = error;
        job->outcome.in_writing = in_writing;
        job->outcome.file = file;
    }
    unlock(&job->mutex);
    job_cancel(job);
}

struct job_progress job_progress(struct job *job)
{
    lock(&job->mutex);
    struct job_progress progress = job->progress;
    unlock(&job->mutex);
    progress.solutions = job->solutions_seen;
    return progress;
}

const struct job_outcome *job_outcome(const struct job *job)
{
    return &job->outcome;
}

void job_free(struct job *job)
{
    free(job);
}
