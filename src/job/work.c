/* The parallel stage: what each task does with a piece's records. */
#include <errno.h>

#include "job/check.h"
#include "job/piece.h"
#include "job/review.h"

enum { LIST_FLUSH_BYTES = 64 << 10 };

static struct piece *piece_of(struct batch *batch)
{
    return CONTAINER_OF(batch, struct piece, batch);
}

/* A picture's caption has a rating, whatever the task. */
static size_t pictures_left(const struct piece *piece)
{
    const uint64_t before = piece->page.first_index - 1 - piece->job->intake.from;
    const size_t most = format_pictures(piece->job->report.format);
    return before < most ? most - before : 0;
}

static void finish_batch(struct batch *batch)
{
    output_piece(piece_of(batch));
}

static void review(struct task *task, struct worker *worker)
{
    struct piece *piece = CONTAINER_OF(task, struct piece, follow_up);
    const struct job_options *options = &piece->job->options;
    piece->batch.done = finish_batch;
    if (options->task == TASK_HINT) {
        review_with_hints(&piece->batch, options->all_hints);
        return;
    }
    if (options->task != TASK_RATE)
        piece->batch.count = MIN(piece->batch.count, pictures_left(piece));
    review_with_ratings(&piece->batch, &piece->chunk.records, worker);
}

static void follow_with_review(struct batch *batch)
{
    struct piece *piece = piece_of(batch);
    piece->follow_up.run = review;
    queue_submit(batch->queue, &piece->follow_up);
}

static void list_solution(struct batch *batch, const struct record *record, const uint8_t *solution)
{
    struct piece *piece = piece_of(batch);
    write_bare_line(record, solution, &piece->out);
    if (piece->out.length >= LIST_FLUSH_BYTES)
        output_flush(piece);
}

/* Listing takes one puzzle at a time, in a job of one piece at a time, so that it can stream. */
static void list_next(struct batch *batch)
{
    struct piece *piece = piece_of(batch);
    const struct record *end = piece->page.records + piece->page.count;
    for (; batch->records < end && batch->records->result.status != STATUS_PENDING;
         batch->records++) {
        text_add(&piece->out, "# ");
        write_verdict(&piece->job->report, batch->records, &piece->out);
    }
    if (batch->records == end || batch->queue->cancelled || batch->out_of_memory)
        output_piece(piece);
    else
        batch_search(batch);
}

static bool make_room_for_solutions(struct piece *piece)
{
    const struct batch *batch = &piece->batch;
    size_t bytes = 0;
    for (size_t i = 0; i < batch->count; i++)
        bytes += shape_cells(batch->records[i].puzzle.shape) + CELLS_SLACK;
    uint8_t *next = (uint8_t *)text_reserve(&piece->solutions, bytes);
    for (size_t i = 0; next && i < batch->count; i++) {
        batch->records[i].result.solution = next;
        next += shape_cells(batch->records[i].puzzle.shape) + CELLS_SLACK;
    }
    return next != NULL;
}

void work_on_piece(struct piece *piece, struct worker *worker)
{
    struct job *job = piece->job;
    struct batch *batch = &piece->batch;
    chunk_parse(&piece->chunk);
    *batch = (struct batch){
        .records = (struct record *)piece->page.records,
        .count = piece->page.count,
        .options = &job->options.solve,
        .queue = &job->queue,
        .done = finish_batch,
        .solutions_seen = &job->solutions_seen,
    };
    if (piece->chunk.records.failed || !make_room_for_solutions(piece)) {
        job_fail(job, ENOMEM, false, NULL);
    } else if (job->options.task == TASK_CHECK) {
        for (size_t i = 0; i < batch->count; i++)
            check_record(&batch->records[i]);
        output_piece(piece);
    } else if (job->options.list) {
        batch->count = 1;
        batch->list = list_solution;
        batch->done = list_next;
        list_next(batch);
    } else {
        const bool reviewed = job->options.task == TASK_RATE || job->options.task == TASK_HINT;
        if (reviewed && !format_pictures(job->report.format))
            refuse_other_sizes(batch, task_names[job->options.task]);
        if (reviewed || pictures_left(piece))
            batch->done = follow_with_review;
        batch_solve(batch, worker);
    }
}
