/*
 * The format `xlsx`. Each sheet of the input comes back as a sheet, of drawn grids or of a table's
 * rows, and all other input as one sheet. The last sheet has every record's status.
 */
#include <errno.h>
#include <stdio.h>

#include "base/io.h"
#include "pool/turn.h"
#include "write/xlsx/grids.h"
#include "write/xlsx/rows.h"

enum layout { LAYOUT_NONE, LAYOUT_GRIDS, LAYOUT_TABLE };

struct assembly {
    const struct report *report;
    struct xlsx_file *file;
    bool lacks_memory;
    struct text row;

    /* The sheet at hand. */
    struct text key, next_key; /* what tells one sheet of the input from another */
    enum layout layout;
    struct grid_sheet grids;
    struct table_columns columns;
    struct text column_names; /* the memory of `columns.kept` */
    uint32_t next_row;
    bool keeps_row_numbers;

    /* The last sheet waits in a file: its header and then its rows, each after its length. */
    FILE *statuses;
    bool has_statuses;
};

static bool is_from_workbook(const struct record *record)
{
    return record->origin.medium == MEDIUM_WORKBOOK && record->origin.part;
}

static void end_sheet(struct assembly *book)
{
    book->lacks_memory |= !grid_sheet_end(&book->grids, book->file);
    book->layout = LAYOUT_NONE;
    book->next_row = 0;
}

static void follow_input_sheet(struct assembly *book, const char *file, const struct record *record)
{
    struct text *key = &book->next_key;
    key->length = 0;
    if (is_from_workbook(record)) {
        text_format(key, "%s%c", file ? file : "", '\0');
        text_add_span(key, record->origin.part->member);
        text_add_char(key, '\0');
        text_add_span(key, record->origin.part->sheet);
    }
    if (span_equals(text_span(key), text_span(&book->key)))
        return;
    end_sheet(book);
    book->key.length = 0;
    text_add_span(&book->key, text_span(key));
}

/* A record that is no puzzle tells nothing of its sheet's layout, unless it is a table's row. */
static enum layout layout_for(const struct report *report, const struct record *record)
{
    const enum form form = is_from_workbook(record) ? record->origin.form : report->outline.form;
    if (form == FORM_GRID)
        return record->puzzle.cells ? LAYOUT_GRIDS : LAYOUT_NONE;
    return record->puzzle.cells || form != FORM_LINE || !is_from_workbook(record) ? LAYOUT_TABLE
                                                                                  : LAYOUT_NONE;
}

static void begin_sheet(struct assembly *book, enum layout layout, const struct record *record)
{
    end_sheet(book);
    const bool is_named = is_from_workbook(record) && record->origin.part->sheet.length;
    xlsx_add_sheet(book->file, is_named ? record->origin.part->sheet : span_of("Puzzles"));
    book->layout = layout;
}

/* Each sheet of a workbook has columns of its own. */
static void choose_columns(struct assembly *book, const struct piece *piece,
                           const struct record *first)
{
    const bool is_sheet = is_from_workbook(first);
    const struct kept *kept = is_sheet ? first->origin.kept : book->report->outline.kept;
    const bool later_file_may_have_ids = !is_sheet && book->report->outline.several_files;
    bool has_id = first->origin.id.data || later_file_may_have_ids;
    for (size_t i = 0; !is_sheet && i < piece->records.count; i++)
        has_id |= piece->records.items[i].origin.id.data != NULL;
    struct text *copy = &book->column_names;
    copy->length = 0;
    text_add_span(copy, (struct span){(const char *)kept, kept_size(kept)});
    book->columns = (struct table_columns){
        .kept = kept && !copy->failed ? (const struct kept *)copy->data : NULL,
        .adds_id = has_id && !kept_used_as(kept, KEPT_AS_ID).use,
        .adds_puzzle = !kept_used_as(kept, KEPT_AS_PUZZLE).use,
        .adds_others = !is_sheet && book->report->outline.columns_vary,
    };
    book->keeps_row_numbers = is_sheet;
}

static void put_table_row(struct assembly *book, struct row_source source)
{
    book->row.length = 0;
    make_table_row(source, book->columns, &book->row);
    if (!book->row.failed)
        put_row(book->file, book->next_row++, text_span(&book->row));
}

/* A row of a workbook keeps its number, unless that has been used. */
static void add_to_table(struct assembly *book, struct row_source source, struct part *place)
{
    enum { MOST_FROZEN_ROWS = 5 };
    const uint64_t line = source.record->origin.line;
    if (book->next_row == XLSX_ROWS) {
        begin_sheet(book, LAYOUT_TABLE, source.record);
        book->keeps_row_numbers = false;
    }
    const uint32_t own_row =
        book->keeps_row_numbers && line > 0 && line <= XLSX_ROWS ? (uint32_t)line - 1 : 0;
    if (book->next_row == 0) {
        book->next_row = own_row ? own_row - 1 : 0;
        struct row_source header = source;
        header.is_header = true;
        put_table_row(book, header);
        if (book->next_row <= MOST_FROZEN_ROWS)
            xlsx_freeze(book->file, book->next_row);
    }
    book->next_row = MAX(book->next_row, own_row);
    place->row = book->next_row + 1;
    place->column = 1;
    put_table_row(book, source);
}

static void add_to_grids(struct assembly *book, const struct record *record, struct part *place)
{
    while (!grid_sheet_add(&book->grids, book->report, record, book->file, place))
        begin_sheet(book, LAYOUT_GRIDS, record);
}

static int store_status(struct assembly *book, struct row_source source, const struct part *place)
{
    struct text *row = &book->row;
    row->length = 0;
    make_status_row(source, place, row);
    if (row->failed)
        return ENOMEM;
    const bool good = fwrite(&row->length, sizeof row->length, 1, book->statuses) == 1 &&
                      fwrite(row->data, row->length, 1, book->statuses) == 1;
    return good ? 0 : errno;
}

static int add_record(struct assembly *book, const struct piece *piece, const struct record *record)
{
    struct row_source source = {book->report, record, piece->file, false};
    struct part place = {0};
    follow_input_sheet(book, piece->file, record);
    if (book->layout == LAYOUT_NONE && layout_for(book->report, record) != LAYOUT_NONE) {
        begin_sheet(book, layout_for(book->report, record), record);
        choose_columns(book, piece, record);
    }
    if (book->layout == LAYOUT_TABLE)
        add_to_table(book, source, &place);
    else if (book->layout == LAYOUT_GRIDS && record->puzzle.cells)
        add_to_grids(book, record, &place);
    if (place.row)
        place.sheet = span_of(xlsx_sheet(book->file));

    source.is_header = !book->has_statuses;
    book->has_statuses = true;
    const int error = source.is_header ? store_status(book, source, &place) : 0;
    source.is_header = false;
    return error ? error : store_status(book, source, &place);
}

static int first_error(const struct assembly *book)
{
    const bool lacks_memory = book->lacks_memory || book->row.failed || book->key.failed ||
                              book->next_key.failed || book->column_names.failed;
    return lacks_memory ? ENOMEM : xlsx_error(book->file);
}

static int add_records(struct assembly *book, const struct piece *piece, size_t from, size_t to)
{
    int error = 0;
    for (size_t i = from; i < to && !error; i++)
        error = add_record(book, piece, &piece->records.items[i]);
    return error ? error : first_error(book);
}

/* False at the end, and on a failure, which the file or the row then shows. */
static bool load_status(struct assembly *book, struct text *row)
{
    size_t length;
    row->length = 0;
    if (fread(&length, sizeof length, 1, book->statuses) != 1 || !text_reserve(row, length))
        return false;
    row->length = fread(row->data, 1, length, book->statuses);
    return row->length == length;
}

/* Returns the first row after the header. */
static uint32_t begin_status_sheet(struct assembly *book, const struct tally *tally,
                                   struct span header)
{
    enum { SUMMARY_ROW, TIME_ROW, HEADER_ROW = 3 };
    struct xlsx_file *file = book->file;
    struct text summary = {0};
    tally_describe(tally, &summary);
    xlsx_add_sheet(file, span_of("Status"));
    xlsx_put(file, SUMMARY_ROW, 0,
             (struct xlsx_cell){XLSX_TEXT, STYLE_BOLD, 0, span_of("Summary")});
    xlsx_put(file, SUMMARY_ROW, 1, (struct xlsx_cell){XLSX_TEXT, .text = text_span(&summary)});
    xlsx_put(file, TIME_ROW, 0, (struct xlsx_cell){XLSX_TEXT, STYLE_BOLD, 0, span_of("Time (s)")});
    xlsx_put(file, TIME_ROW, 1,
             (struct xlsx_cell){XLSX_NUMBER, STYLE_SECONDS, .number = seconds_of(tally->time)});
    put_row(file, HEADER_ROW, header);
    xlsx_freeze(file, HEADER_ROW + 1);
    book->lacks_memory |= summary.failed;
    text_free(&summary);
    return HEADER_ROW + 1;
}

static int write_statuses(struct assembly *book, const struct tally *tally, struct turn *turn)
{
    if (fseek(book->statuses, 0, SEEK_SET) != 0)
        return errno;
    struct text header = {0};
    load_status(book, &header);
    uint32_t row = begin_status_sheet(book, tally, text_span(&header));
    while (turn_goes_on(turn) && load_status(book, &book->row)) {
        if (row == XLSX_ROWS)
            row = begin_status_sheet(book, tally, text_span(&header));
        put_row(book->file, row++, text_span(&book->row));
    }
    book->lacks_memory |= header.failed;
    text_free(&header);
    return !turn_goes_on(turn) ? ECANCELED : ferror(book->statuses) ? EIO : first_error(book);
}

static int finish(struct assembly *book, const struct tally *tally, struct turn *turn, int *fd)
{
    end_sheet(book);
    const int error = write_statuses(book, tally, turn);
    if (error)
        return error;
    turn_step_out(turn); /* packing is one long call, which cannot take turns */
    *fd = xlsx_finish(book->file);
    turn_step_in(turn);
    return xlsx_error(book->file);
}

static void destroy(struct assembly *book)
{
    if (book->statuses)
        (void)fclose(book->statuses);
    xlsx_destroy(book->file);
    text_free(&book->grids.waiting);
    text_free(&book->row);
    text_free(&book->key);
    text_free(&book->next_key);
    text_free(&book->column_names);
    free(book);
}

static int create(const struct report *report, struct assembly **made)
{
    struct assembly *book = *made = calloc(1, sizeof *book);
    if (!book || !(book->file = xlsx_create()))
        return ENOMEM;
    book->report = report;
    int fd;
    const int error = open_temporary(&fd);
    if (error)
        return error;
    if (!(book->statuses = fdopen(fd, "w+"))) {
        close_quietly(&fd);
        return ENOMEM;
    }
    return xlsx_error(book->file);
}

const struct format format_xlsx = {
    .name = "xlsx",
    .extension = "xlsx",
    .shows_whole_rows = true,
    .prepare = xlsx_load,
    .assembler = &(const struct assembler){create, add_records, finish, destroy},
};
