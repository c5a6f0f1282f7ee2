/* The last stage: formats pieces as they finish, and writes them in the input's order. */
#include <errno.h>

#include "base/io.h"
#include "job/piece.h"

/*
 * Writes that end on a multiple of this let the kernel use large pages, and cost a third less. So
 * in a long result, what is left over waits for the next piece.
 */
enum { ALIGNMENT = 64 << 10 };

static int write_aligned(struct job *job, struct span bytes, bool may_hold_back)
{
    const size_t excess = (job->written + job->held_back.length + bytes.length) % ALIGNMENT;
    const size_t kept = may_hold_back && bytes.length >= ALIGNMENT ? excess : 0;
    const struct span now = {bytes.data, bytes.length - kept};
    const int error = write_both(job->output, text_span(&job->held_back), now);
    job->written += job->held_back.length + now.length;
    job->held_back.length = 0;
    text_add_span(&job->held_back, span_after(bytes, now.length));
    return error ? error : job->held_back.failed ? ENOMEM : 0;
}

void output_flush(struct piece *piece)
{
    struct job *job = piece->job;
    if (piece->out.failed || piece->batch.out_of_memory)
        job_fail(job, ENOMEM, false, NULL);
    const int error =
        job->queue.cancelled ? 0 : write_aligned(job, text_span(&piece->out), piece->more_at_hand);
    if (error)
        job_fail(job, error, true, NULL);
    piece->out.length = 0;
}

static void format_piece(struct piece *piece)
{
    const struct job *job = piece->job;
    piece->tally = (struct tally){.records = piece->page.count};
    for (size_t i = 0; i < piece->page.count; i++)
        piece->tally.by_status[piece->page.records[i].result.status]++;
    if (piece->first)
        report_begin(&job->report, &piece->out);
    if (!job->options.list && !format_pictures(job->report.format))
        report_page(&job->report, &piece->page, &piece->out);
}

/* A picture starts with the totals, so its records are kept until those are known. */
static void keep_for_picture(struct job *job, struct piece *piece)
{
    struct records *kept = &job->pictured;
    for (size_t i = 0; i < piece->page.count && kept->count < format_pictures(job->report.format);
         i++) {
        records_adopt(kept, (struct record *)&piece->page.records[i]);
    }
    piece->out.failed |= kept->failed;
    if (piece->last && !kept->failed)
        report_pictures(&job->report,
                        &(struct page){.records = kept->items,
                                       .count = kept->count,
                                       .first_index = job->intake.from + 1},
                        &job->outcome.tally, &piece->out);
}

/* Called with the mutex, which it drops while it writes. */
static void write_piece(struct job *job, struct piece *piece)
{
    struct tally *total = &job->outcome.tally;
    total->records += piece->tally.records;
    for (size_t status = 0; status < STATUS_PENDING; status++)
        total->by_status[status] += piece->tally.by_status[status];
    total->time = job->ended - job->started;
    unlock(&job->mutex);
    if (format_pictures(job->report.format))
        keep_for_picture(job, piece);
    if (piece->last)
        report_end(&job->report, total, &piece->out);
    output_flush(piece);
    lock(&job->mutex);
    job->progress.bytes = piece->bytes_read;
    job->progress.records = total->records;
}

void output_piece(struct piece *piece)
{
    struct job *job = piece->job;
    const nanos now = clock_now();
    if (piece->batch.out_of_memory)
        job_fail(job, ENOMEM, false, NULL);
    if (job->queue.cancelled)
        return;
    format_piece(piece);

    lock(&job->mutex);
    piece->ready = true;
    if (piece->page.count || !job->ended)
        job->ended = MAX(job->ended, now);
    while (!job->writing && (piece = STAILQ_FIRST(&job->in_flight)) && piece->ready) {
        job->writing = true;
        write_piece(job, piece);
        job->writing = false;
        STAILQ_REMOVE_HEAD(&job->in_flight, link);
        STAILQ_INSERT_HEAD(&job->spare, piece, link);
        job->room++;
        if (job->intake_waits)
            queue_submit(&job->queue, &job->intake.task);
        job->intake_waits = false;
    }
    unlock(&job->mutex);
}
