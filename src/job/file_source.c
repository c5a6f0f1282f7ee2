#include "job/file_source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/io.h"
#include "pool/turn.h"

struct file_source {
    struct source source;
    struct read_options options;
    const struct format *format;
    struct shard shard;

    /* For filling. */
    const struct input *input, *inputs_end;
    struct reader *reader;
    int fd;
    uint64_t records_read, earlier_bytes;

    /* For admitting. The job's own records are those from `from` to before `to`. */
    uint64_t records_admitted, from, to;
};

static struct file_source *files_of(struct source *source)
{
    return CONTAINER_OF(source, struct file_source, source);
}

static struct chunk *chunk_of(struct piece *piece)
{
    return CONTAINER_OF(piece, struct chunk, piece);
}

static int input_fd(const struct file_source *files)
{
    return files->fd >= 0 ? files->fd : files->input->fd;
}

static void close_input(struct file_source *files)
{
    reader_destroy(files->reader);
    files->reader = NULL;
    close_quietly(&files->fd);
}

static int open_input(struct file_source *files)
{
    if (input_fd(files) < 0 && (files->fd = open(files->input->name, O_RDONLY | O_CLOEXEC)) < 0)
        return errno;
    files->reader = reader_create(input_fd(files), &files->options);
    return files->reader ? 0 : ENOMEM;
}

/* While a pipe is silent, the puzzles that it has sent already must still be answered. */
static int read_step(struct file_source *files, struct piece *piece, struct turn *turn)
{
    struct pollfd input = {.fd = input_fd(files), .events = POLLIN};
    const bool silent = !reader_is_on_disk(files->reader) && poll(&input, 1, 0) != 1;
    if (silent)
        turn_step_out(turn);
    const int error = reader_read(files->reader, chunk_of(piece));
    if (silent)
        turn_step_in(turn);
    return error;
}

static bool has_enough(const struct file_source *files, const struct records *records)
{
    if (records->count != 1 || files->records_read)
        return records->count > 0;
    return !format_for_form(files->format, records->items[0].origin.form)->heads_several;
}

/* Reads some records of the current input. Sets `ended` if they are its last. */
static int read_some(struct file_source *files, struct piece *piece, struct turn *turn, bool *ended)
{
    if (files->input->refusal) {
        record_reject(records_add(&piece->records, 1, FORM_GRID), 1, "%s", files->input->refusal);
        *ended = true;
        return 0;
    }
    int error = files->reader ? 0 : open_input(files);
    for (uint64_t reads = 0; !error && !*ended && !has_enough(files, &piece->records); reads++) {
        /* A small file takes a second read to find its end. A longer stretch with no record must
         * not hold up the puzzles of other jobs. */
        if (reads >= 2)
            worker_finish_backlog(pool_turn_of(turn)->worker);
        error = reads >= 2 && !turn_goes_on(turn) ? ECANCELED : read_step(files, piece, turn);
        *ended = reader_at_end(files->reader);
    }
    return error;
}

/* A shard reads the whole input once, to find how many records there are. */
static int find_share(struct file_source *files, struct piece *piece, struct turn *turn)
{
    uint64_t total = 0;
    for (bool ended = false; !ended; records_clear(&piece->records)) {
        const int error = turn_goes_on(turn) ? read_some(files, piece, turn, &ended) : ECANCELED;
        if (error)
            return error;
        total += piece->records.count;
    }
    const struct shard shard = files->shard;
    const uint64_t each = total / shard.parts, spare = total % shard.parts;
    files->from = each * (shard.part - 1) + MIN(spare, shard.part - 1);
    files->to = each * shard.part + MIN(spare, shard.part);
    files->shard.parts = 0;
    close_input(files);
    return input_fd(files) >= 0 && lseek(input_fd(files), 0, SEEK_SET) < 0 ? errno : 0;
}

static int fill(struct source *source, struct piece *piece, struct turn *turn)
{
    struct file_source *files = files_of(source);
    int error = files->shard.parts > 1 ? find_share(files, piece, turn) : 0;
    bool ended = false;
    piece->starts_file = !files->reader;
    piece->file = files->input->name;
    if (error || (error = read_some(files, piece, turn, &ended))) {
        source->failed_file = files->input->name;
        return error;
    }
    files->records_read += piece->records.count;
    piece->bytes_read =
        files->earlier_bytes + (files->reader ? reader_bytes_read(files->reader) : 0);
    if (ended) {
        files->earlier_bytes = piece->bytes_read;
        close_input(files);
        files->input++;
    }
    piece->last = files->input == files->inputs_end || files->records_read > files->to;
    piece->more_at_hand = !piece->last && files->reader && reader_is_on_disk(files->reader);
    return 0;
}

static int parse(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)source, (void)turn;
    chunk_parse(chunk_of(piece));
    return 0;
}

/* That of the first puzzle, or else of the first error. */
static enum form form_of(const struct records *records)
{
    for (size_t i = 0; i < records->count; i++)
        if (records->items[i].result.status != STATUS_ERROR)
            return records->items[i].origin.form;
    return records->items[0].origin.form;
}

static int admit(struct source *source, struct piece *piece)
{
    struct file_source *files = files_of(source);
    struct records *records = &piece->records;
    const uint64_t before = files->records_admitted, after = before + records->count;
    if (before == 0) {
        source->outline.form = form_of(records);
        source->outline.several_records = records->count > 1 || source->outline.several_files;
    }
    for (size_t i = 0; i < records->count; i++)
        records->items[i].origin.index = before + i + 1;
    files->records_admitted = after;
    const uint64_t to = MAX(MIN(files->to, after), before),
                   from = MIN(MAX(files->from, before), to);
    records_trim(records, from - before, to - before);
    return 0;
}

static void free_piece(struct piece *piece)
{
    chunk_free(chunk_of(piece));
}

static void destroy(struct source *source)
{
    close_input(files_of(source));
    free(files_of(source));
}

struct source *file_source_create(const struct input *inputs, size_t count,
                                  const struct read_options *options, struct shard shard,
                                  const struct format *format)
{
    struct file_source *files = malloc(sizeof *files);
    if (!files)
        return NULL;
    *files = (struct file_source){
        .source = {sizeof(struct chunk), free_piece, fill, parse, admit, destroy,
                   .outline.several_files = count > 1},
        .options = *options,
        .format = format,
        .shard = shard,
        .input = inputs,
        .inputs_end = inputs + count,
        .fd = -1,
        .to = shard.first_only ? 1 : UINT64_MAX,
    };
    return &files->source;
}
