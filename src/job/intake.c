/* The serial stage: cuts the inputs into pieces. Whoever reads a piece goes on to work on it. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "job/piece.h"

static int input_fd(const struct intake *intake)
{
    return intake->fd >= 0 ? intake->fd : intake->input->fd;
}

void intake_close(struct intake *intake)
{
    reader_destroy(intake->reader);
    intake->reader = NULL;
    close_quietly(&intake->fd);
}

static int open_input(struct job *job)
{
    struct intake *intake = &job->intake;
    if (input_fd(intake) < 0 && (intake->fd = open(intake->input->name, O_RDONLY | O_CLOEXEC)) < 0)
        return errno;
    intake->reader = reader_create(input_fd(intake), &job->options.read);
    return intake->reader ? 0 : ENOMEM;
}

/* While a pipe is silent, the puzzles that it has sent already must still be answered. */
static int read_step(struct intake *intake, struct chunk *chunk, struct worker *worker)
{
    struct pollfd input = {.fd = input_fd(intake), .events = POLLIN};
    const bool silent = !reader_is_on_disk(intake->reader) && poll(&input, 1, 0) != 1;
    if (silent)
        worker_step_out(worker);
    const int error = reader_read(intake->reader, chunk);
    if (silent)
        worker_step_in(worker);
    return error;
}

static enum format choose_format(const struct job_options *options, const struct records *records)
{
    if (options->list)
        return FORMAT_LINE;
    if (options->format != FORMAT_AUTO)
        return options->format;
    for (size_t i = 0; i < records->count; i++)
        if (records->items[i].result.status != STATUS_ERROR)
            return format_for_form(records->items[i].origin.form);
    return format_for_form(records->items[0].origin.form);
}

/* The grid format heads its records only if there are several, so it must see a second, or the end.
 */
static bool has_enough(const struct job *job, const struct records *records)
{
    if (records->count != 1 || job->intake.records)
        return records->count > 0;
    return choose_format(&job->options, records) != FORMAT_GRID;
}

/* Reads some records of the current input. Sets `ended` if they are its last. */
static int read_chunk(struct job *job, struct chunk *chunk, struct worker *worker, bool *ended)
{
    struct intake *intake = &job->intake;
    records_clear(&chunk->records);
    if (intake->input->complaint) {
        record_reject(records_add(&chunk->records, 1, FORM_GRID), 1, "%s",
                      intake->input->complaint);
        *ended = true;
        return chunk->records.failed ? ENOMEM : 0;
    }
    int error = intake->reader ? 0 : open_input(job);
    for (uint64_t reads = 0; !error && !*ended && !has_enough(job, &chunk->records); reads++) {
        /* A small file takes a second read to find its end. A longer stretch with no record must
         * not hold up the puzzles of other jobs. */
        if (reads >= 2) {
            worker_finish_backlog(worker);
            worker_yield(worker);
        }
        error = job->queue.cancelled ? ECANCELED : read_step(intake, chunk, worker);
        *ended = reader_at_end(intake->reader);
    }
    return error;
}

/* A shard's first pass has ended: settle its share, and start again. */
static int start_shard(struct job *job)
{
    struct intake *intake = &job->intake;
    const struct shard shard = job->options.shard;
    const uint64_t each = intake->records / shard.parts, spare = intake->records % shard.parts;
    intake->from = each * (shard.part - 1) + MIN(spare, shard.part - 1);
    intake->to = each * shard.part + MIN(spare, shard.part);
    intake->records = 0;
    intake->counting = false;
    intake_close(intake);
    return input_fd(intake) >= 0 && lseek(input_fd(intake), 0, SEEK_SET) < 0 ? errno : 0;
}

/* Reads on until the piece has records of the job's own, or is the last. */
static int fill_piece(struct job *job, struct piece *piece, struct worker *worker)
{
    struct intake *intake = &job->intake;
    const struct records *records = &piece->chunk.records;
    for (piece->page.count = 0, piece->last = false; !piece->page.count && !piece->last;) {
        bool ended = false;
        piece->page.starts_file = !intake->reader;
        piece->page.file = intake->input->name;
        int error = read_chunk(job, &piece->chunk, worker, &ended);
        if (error)
            return error;
        const uint64_t before = intake->records;
        intake->records += records->count;
        if (before == 0) {
            job->report.format = choose_format(&job->options, records);
            job->report.several = records->count > 1 || job->report.several_files;
        }
        if (intake->counting) {
            if (ended && (error = start_shard(job)))
                return error;
            continue;
        }
        const uint64_t from = MIN(MAX(before, intake->from), intake->records),
                       to = MIN(intake->records, intake->to);
        piece->page.records = records->items + (from - before);
        piece->page.count = to > from ? to - from : 0;
        piece->page.first_index = from + 1;
        piece->bytes_read =
            intake->earlier_bytes + (intake->reader ? reader_bytes_read(intake->reader) : 0);
        if (ended) {
            intake->earlier_bytes = piece->bytes_read;
            intake_close(intake);
            intake->input++;
        }
        piece->last = intake->input == intake->inputs_end || intake->records > intake->to;
    }
    return 0;
}

static struct piece *take_piece(struct job *job)
{
    lock(&job->mutex);
    struct piece *piece = STAILQ_FIRST(&job->spare);
    if (piece)
        STAILQ_REMOVE_HEAD(&job->spare, link);
    else
        piece = calloc(1, sizeof *piece);
    if (piece) {
        piece->job = job;
        piece->ready = false;
        job->room--;
        STAILQ_INSERT_TAIL(&job->in_flight, piece, link);
    }
    unlock(&job->mutex);
    return piece;
}

void intake_run(struct task *task, struct worker *worker)
{
    struct job *job = CONTAINER_OF(task, struct job, intake.task);
    if (job->queue.cancelled)
        return;
    struct piece *piece = take_piece(job);
    const int error = piece ? fill_piece(job, piece, worker) : ENOMEM;
    if (error) {
        job_fail(job, error, false, job->intake.input->name);
        return;
    }
    piece->more_at_hand =
        !piece->last && job->intake.reader && reader_is_on_disk(job->intake.reader);
    piece->first = !job->intake.begun;
    job->intake.begun = true;

    lock(&job->mutex);
    if (piece->first)
        job->started = clock_now();
    job->intake_waits = !piece->last && job->room == 0;
    const bool go_on = !piece->last && job->room > 0;
    unlock(&job->mutex);
    if (go_on)
        queue_submit(&job->queue, task);
    work_on_piece(piece, worker);
}
