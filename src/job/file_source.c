#include "job/file_source.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/io.h"
#include "base/log.h"
#include "pool/turn.h"
#include "read/roles.h"

struct file_piece {
    struct piece piece;
    struct reading reading;
    const struct input *input;
    bool ends_file, file_has_bytes;
};

/* What has come of one file so far. */
struct file_account {
    uint64_t records, errors_in_a_row;
    bool given_up, said_graded;
    char graded[MAX_NAME_BYTES]; /* the column that was last named */
};

struct file_source {
    struct source source;
    struct read_options options;
    const struct format *format;
    struct shard shard;

    /* For filling. */
    const struct input *input, *inputs_end;
    struct reader *reader;
    int fd;
    bool begun;
    uint64_t earlier_bytes;

    /* For admitting. The job's own records are those from `from` to before `to`. */
    uint64_t records_admitted, from, to;
    struct file_account account;
    struct records memory; /* for the outline */

    _Atomic(const struct input *) given_up; /* tells the filling to go on to the next */
};

static struct file_source *files_of(struct source *source)
{
    return CONTAINER_OF(source, struct file_source, source);
}

static struct file_piece *file_piece_of(struct piece *piece)
{
    return CONTAINER_OF(piece, struct file_piece, piece);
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

/* A long stretch with no record must not hold up the puzzles of other jobs. */
static bool let_others_pass(struct turn *turn)
{
    worker_finish_backlog(pool_turn_of(turn)->worker);
    return turn_goes_on(turn);
}

/* For the reader: an ordinary step polls it too few times to empty the lanes. */
enum { ORDINARY_POLLS = 32 };
struct step_turn {
    struct turn turn, *whole;
    uint64_t polls;
};

static bool step_goes_on(struct turn *turn)
{
    struct step_turn *step = CONTAINER_OF(turn, struct step_turn, turn);
    return ++step->polls <= ORDINARY_POLLS || let_others_pass(step->whole);
}

static void step_aside(struct turn *turn)
{
    struct turn *whole = CONTAINER_OF(turn, struct step_turn, turn)->whole;
    worker_finish_backlog(pool_turn_of(whole)->worker);
    turn_step_out(whole);
}

static void step_back(struct turn *turn, nanos worked_elsewhere)
{
    struct step_turn *step = CONTAINER_OF(turn, struct step_turn, turn);
    turn_step_in(step->whole);
    pool_turn_of(step->whole)->queue->worked += worked_elsewhere;
    step->polls = ORDINARY_POLLS;
}

/* While a pipe is silent, the puzzles that it has sent already must still be answered. */
static int read_step(struct file_source *files, struct reading *reading, struct turn *turn)
{
    struct pollfd input = {.fd = input_fd(files), .events = POLLIN};
    const bool silent = !reader_is_on_disk(files->reader) && poll(&input, 1, 0) != 1;
    if (silent)
        turn_step_out(turn);
    struct step_turn step = {
        {.goes_on = step_goes_on, .step_aside = step_aside, .step_back = step_back}, .whole = turn};
    const int error = reader_find(files->reader, reading, silent ? NULL : &step.turn);
    if (silent)
        turn_step_in(turn);
    return error;
}

/* The outline comes from the first piece, so that is parsed at once, and until it tells. */
static bool first_has_enough(const struct file_source *files, struct file_piece *piece)
{
    struct records *records = &piece->piece.records;
    const size_t before = records->count;
    reading_parse(&piece->reading, records);
    if (records->count != 1)
        return records->count > 0;
    if (piece->ends_file ||
        !format_for_form(files->format, records->items[0].origin.form)->heads_several)
        return true;
    if (before == 0) { /* the text that it points into is about to be replaced */
        struct record first = records->items[--records->count];
        records_adopt(records, &first);
    }
    return false;
}

/* Reads on in the current input, until it has found something or the end. */
static int read_some(struct file_source *files, struct file_piece *piece, struct turn *turn)
{
    piece->input = files->input;
    piece->ends_file = files->input->refusal || files->given_up == files->input;
    if (files->input->refusal)
        record_reject(records_add(&piece->piece.records, 1, FORM_GRID), 1, "%s",
                      files->input->refusal);
    if (piece->ends_file) {
        reading_clear(&piece->reading);
        return 0;
    }
    int error = files->reader ? 0 : open_input(files);
    for (uint64_t reads = 0; !error; reads++) {
        error = reads >= 2 && !let_others_pass(turn) ? ECANCELED
                                                     : read_step(files, &piece->reading, turn);
        piece->ends_file = reader_at_end(files->reader);
        piece->file_has_bytes = reader_bytes_read(files->reader) > 0;
        if (error ||
            (files->begun ? !reading_is_empty(&piece->reading) : first_has_enough(files, piece)) ||
            piece->ends_file)
            break;
    }
    return error;
}

/* Holds a parsed piece to the rules for whole files: at least one record, and max_errors. */
static void account_for(struct file_account *account, struct file_piece *piece, uint64_t max_errors)
{
    struct records *records = &piece->piece.records;
    if (account->given_up)
        records_trim(records, 0, 0);
    for (size_t i = 0; i < records->count && !account->given_up; i++) {
        const struct record *record = &records->items[i];
        account->errors_in_a_row = is_pending(record) ? 0 : account->errors_in_a_row + 1;
        if (account->errors_in_a_row < max_errors)
            continue;
        const struct origin last = record->origin;
        records_trim(records, 0, i + 1);
        record_reject(records_add(records, last.line, last.form), last.line,
                      "%" PRIu64 " bad record%s in a row; the rest is not read (see max_errors)",
                      max_errors, max_errors == 1 ? "" : "s");
        account->given_up = true;
    }
    account->records += records->count;
    if (piece->ends_file && account->records == 0)
        reject_empty_file(piece->file_has_bytes, records);
}

/* A shard reads the whole input once, to find how many records there are. */
static int find_share(struct file_source *files, struct file_piece *piece, struct turn *turn)
{
    struct records *records = &piece->piece.records;
    struct file_account account = {0};
    uint64_t total = 0;
    do {
        const int error = turn_goes_on(turn) ? read_some(files, piece, turn) : ECANCELED;
        if (error)
            return error;
        reading_parse(&piece->reading, records);
        account_for(&account, piece, files->options.max_errors);
        total += records->count;
        records_clear(records);
    } while (!piece->ends_file && !account.given_up);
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
    struct file_piece *own = file_piece_of(piece);
    int error = files->shard.parts > 1 ? find_share(files, own, turn) : 0;
    piece->starts_file = !files->reader;
    piece->file = files->input->name;
    if (error || (error = read_some(files, own, turn))) {
        source->failed_file = files->input->name;
        return error;
    }
    files->begun = true;
    piece->bytes_read =
        files->earlier_bytes + (files->reader ? reader_bytes_read(files->reader) : 0);
    if (own->ends_file) {
        files->earlier_bytes = piece->bytes_read;
        close_input(files);
        files->input++;
    }
    piece->last = files->input == files->inputs_end || piece->records.count >= MAX(files->to, 1);
    piece->more_at_hand = !piece->last && files->reader && reader_is_on_disk(files->reader);
    return 0;
}

static int parse(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)source, (void)turn;
    reading_parse(&file_piece_of(piece)->reading, &piece->records);
    return 0;
}

/* That of the first puzzle, or else of the first error. */
static const struct origin *first_origin(const struct records *records)
{
    for (size_t i = 0; i < records->count; i++)
        if (records->items[i].result.status != STATUS_ERROR)
            return &records->items[i].origin;
    return &records->items[0].origin;
}

/* Adds the names of `later` that `names` lacks. */
static const struct kept *with_new_names(const struct kept *names, const struct kept *later,
                                         struct records *memory)
{
    enum { MOST_BYTES = 4 << 10 }; /* for input in which every record has keys of its own */
    if (!names || names->length > MOST_BYTES)
        return names;
    struct text wider = {0};
    struct kept_column column;
    for (size_t at = 0, names_at = 0; kept_next(later, &at, &column);) {
        if (kept_follow(names, &names_at, column.name).name.data)
            continue;
        if (!wider.length)
            text_add_span(&wider, (struct span){names->bytes, names->length});
        kept_add(&wider, column.name, (struct span){0});
    }
    return wider.length || wider.failed ? kept_finish(&wider, memory) : names;
}

/* The columns that the options name; or else all that the first records have. */
static void outline_columns(struct file_source *files, const struct records *records)
{
    struct outline *outline = &files->source.outline;
    struct text columns = {0};
    if (lists_kept_columns(&files->options)) {
        for (struct span rest = span_of(files->options.keep_columns); rest.data;)
            kept_add(&columns, next_kept_name(&rest), (struct span){0});
        outline->kept = kept_finish(&columns, &files->memory);
        return;
    }
    const struct kept *first = NULL;
    for (size_t i = 0; i < records->count && !first; i++)
        first = records->items[i].origin.kept;
    struct kept_column column;
    for (size_t at = 0; kept_next_in_row(first, &at, &column);)
        kept_add_column(&columns, (struct kept_column){column.name, .use = column.use});
    outline->kept = kept_finish(&columns, &files->memory);
    for (size_t i = 0; first && i < records->count; i++)
        outline->kept =
            with_new_names(outline->kept, records->items[i].origin.kept, &files->memory);
    outline->columns_vary = outline->has_parts || outline->form == FORM_OBJECT ||
                            (first && outline->form != FORM_TABLE);
}

/* Once for a file, and again if a later member of an archive has another column. */
static void say_graded(struct file_source *files, const struct file_piece *piece)
{
    struct file_account *account = &files->account;
    const struct records *records = &piece->piece.records;
    const char *column = piece->reading.grading.column,
               *file = piece->piece.file ? piece->piece.file : "the input";
    bool has_answers = false;
    for (size_t i = 0; i < records->count && !has_answers; i++)
        has_answers = records->items[i].origin.answer.data && is_pending(&records->items[i]);
    if (has_answers && (!account->said_graded || strcmp(column, account->graded) != 0)) {
        struct text name = {0};
        escape_plain(&name, span_of(column));
        if (*column)
            say(LOG_NOTICE, "%s: grading '%s' (see answer_column)", file, text_string(&name));
        else
            say(LOG_NOTICE, "%s: grading the grid beside each puzzle", file);
        text_free(&name);
        memcpy(account->graded, column, sizeof account->graded);
        account->said_graded = true;
    } else if (piece->ends_file && !account->said_graded) {
        say(LOG_NOTICE, "%s: found no answers to grade (see answer_column)", file);
    }
}

static int admit(struct source *source, struct piece *piece)
{
    struct file_source *files = files_of(source);
    struct file_piece *own = file_piece_of(piece);
    struct records *records = &piece->records;
    if (piece->starts_file)
        files->account = (struct file_account){0};
    account_for(&files->account, own, files->options.max_errors);
    if (files->account.given_up)
        files->given_up = own->input;
    if (files->options.grades)
        say_graded(files, own);
    const uint64_t before = files->records_admitted, after = before + records->count;
    if (before == 0 && after > 0) {
        const struct origin *first = first_origin(records);
        source->outline.form = first->form;
        /* An archive's later members may be of any kind. */
        const bool is_archive = first->part && first->part->member.length;
        source->outline.medium = is_archive ? MEDIUM_TEXT : first->medium;
        source->outline.has_parts = first->part || source->outline.several_files;
        source->outline.several_records = records->count > 1 || source->outline.several_files;
        if (files->options.keep_columns[0])
            outline_columns(files, records);
    }
    if (records->failed || files->memory.failed)
        return ENOMEM;
    piece->last |=
        after >= files->to || (files->account.given_up && own->input + 1 == files->inputs_end);
    piece->more_at_hand &= !piece->last;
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
    reading_free(&file_piece_of(piece)->reading);
}

static void destroy(struct source *source)
{
    close_input(files_of(source));
    records_free(&files_of(source)->memory);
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
        .source = {sizeof(struct file_piece), free_piece, fill, parse, admit, destroy,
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
