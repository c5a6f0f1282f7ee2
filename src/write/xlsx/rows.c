#include "write/xlsx/rows.h"

#include <errno.h>
#include <math.h>

#include "write/fields.h"
#include "write/put.h"
#include "write/source.h"

/* Of columns, in characters. */
enum { NARROW = 11, MEDIUM = 16, WIDE = 40, WIDEST = 90 };

struct stored_cell {
    struct xlsx_cell cell; /* with no pointer to its text, which follows */
    double width;          /* of its column; 0 unless it is in a header */
};

struct row {
    struct row_source source;
    struct text *out;
    struct text draft;    /* for a cell's text */
    struct text overflow; /* cells for the end of the row, with what their own could not hold */
};

static struct xlsx_cell text_cell(struct span text)
{
    return text.length ? (struct xlsx_cell){XLSX_TEXT, STYLE_TEXT, .text = text}
                       : (struct xlsx_cell){.type = XLSX_BLANK};
}

/* Returns the part of its text that did not fit. */
static struct span store_cell(struct text *out, struct xlsx_cell cell, double width)
{
    const struct span fitting = xlsx_fitting_part(cell.text);
    struct stored_cell stored = {cell, width};
    stored.cell.text = (struct span){NULL, fitting.length};
    text_add_span(out, (struct span){(const char *)&stored, sizeof stored});
    text_add_span(out, fitting);
    return fitting.length < cell.text.length ? span_after(cell.text, fitting.length) : span_of("");
}

static void add_overflow(struct row *row, struct span name, struct span rest)
{
    struct text label = {0};
    text_add(&label, "rest of ");
    text_add_span(&label, name);
    store_cell(&row->overflow, (struct xlsx_cell){XLSX_TEXT, STYLE_BOLD, .text = text_span(&label)},
               0);
    while (rest.length)
        rest = store_cell(&row->overflow, text_cell(rest), 0);
    row->overflow.failed |= label.failed;
    text_free(&label);
}

static void add_cell(struct row *row, struct span name, double width, struct xlsx_cell cell)
{
    const struct xlsx_cell heading = {XLSX_TEXT, STYLE_BOLD | STYLE_TEXT, .text = name};
    const struct span rest = row->source.is_header ? store_cell(row->out, heading, width)
                                                   : store_cell(row->out, cell, 0);
    if (rest.length)
        add_overflow(row, name, rest);
}

void put_row(struct xlsx_file *file, uint32_t row, struct span cells)
{
    for (uint32_t column = 0; cells.length; column++) {
        struct stored_cell stored;
        memcpy(&stored, cells.data, sizeof stored);
        stored.cell.text.data = cells.data + sizeof stored;
        xlsx_put(file, row, column, stored.cell);
        if (stored.width > 0)
            xlsx_set_width(file, column, column, stored.width);
        cells = span_after(cells, sizeof stored + stored.cell.text.length);
    }
}

/* As wide as the first record needs. */
static void add_text(struct row *row, struct span name, struct span text)
{
    const size_t longer = MAX(name.length, text.length);
    add_cell(row, name, (double)MIN(MAX(longer + longer / 12 + 2, NARROW), WIDEST),
             text_cell(text));
}

static void add_draft(struct row *row, const char *name)
{
    add_text(row, span_of(name), text_span(&row->draft));
    row->draft.length = 0;
}

static void add_number(struct row *row, const char *name, double number, xlsx_style style)
{
    add_cell(row, span_of(name), NARROW, (struct xlsx_cell){XLSX_NUMBER, style, .number = number});
}

static void add_bool(struct row *row, struct span name, bool flag)
{
    add_cell(row, name, NARROW, (struct xlsx_cell){XLSX_BOOL, .number = flag});
}

static void add_grid(struct row *row, struct span name, const uint8_t *cells)
{
    char text[MAX_CELLS + CELLS_SLACK];
    const char *end = cells ? put_cells(text, row->source.record, cells) : text;
    const unsigned length = shape_cells(row->source.record->puzzle.shape);
    add_cell(row, name, length ? MIN(length + NARROW, WIDEST) : WIDEST,
             text_cell(span_between(text, end)));
}

/* A spreadsheet keeps 15 digits of a number, so one with more stays text. */
static void add_count(struct row *row, const char *name, uint64_t count)
{
    char text[48];
    if (count < UINT64_C(1000000000000000))
        add_number(row, name, (double)count, 0);
    else
        add_text(row, span_of(name), span_between(text, put_number(text, count)));
}

static void add_value(struct row *row, const char *name, struct value value)
{
    const struct record *record = row->source.record;
    switch (value.kind) {
    case VALUE_BOOL:
        add_bool(row, span_of(name), value.flag);
        break;
    case VALUE_NUMBER:
        if (value.decimals)
            add_number(row, name, (double)value.number / pow(10, value.decimals), 0);
        else
            add_count(row, name, value.number);
        break;
    case VALUE_GRID:
        add_grid(row, span_of(name), value.cells);
        break;
    case VALUE_SOURCE:
        write_source(&record->puzzle, record->origin.omitted, &row->draft);
        add_draft(row, name);
        break;
    case VALUE_WORD:
        add_cell(row, span_of(name), MEDIUM, text_cell(span_of(value.word)));
        break;
    default:
        add_text(row, span_of(name), value.kind == VALUE_NONE ? span_of("") : value.text);
    }
}

/* True for a number of JSON that a spreadsheet would keep whole. */
static bool read_number(struct span text, double *number)
{
    enum { MOST_DIGITS = 15 };
    char copy[32] = "", *end;
    if (!text.length || text.length >= sizeof copy)
        return false;
    memcpy(copy, text.data, text.length);
    errno = 0;
    *number = strtod(copy, &end);
    const bool is_integer = !strpbrk(copy, ".eE");
    return !*end && errno != ERANGE && isfinite(*number) &&
           (!is_integer || fabs(*number) < pow(10, MOST_DIGITS));
}

/* A value that the input had typed keeps its type. */
static void add_kept_value(struct row *row, struct span name, struct kept_column column)
{
    double number;
    if (column.is_json && (span_is(column.value, "true") || span_is(column.value, "false")))
        add_bool(row, name, span_is(column.value, "true"));
    else if (column.is_json && read_number(column.value, &number))
        add_cell(row, name, MEDIUM, (struct xlsx_cell){XLSX_NUMBER, .number = number});
    else
        add_text(row, name, column.value);
}

/* The user's own text, unless the task's result is another puzzle. It may be why there is none. */
static void add_puzzle(struct row *row, struct span name)
{
    const struct record *record = row->source.record;
    const struct span own = kept_used_as(record->origin.kept, KEPT_AS_PUZZLE).value;
    if (own.length && !(record->puzzle.cells && row->source.report->schema->bare_grid))
        add_text(row, name, own);
    else
        add_grid(row, name, record->puzzle.cells);
}

/* They are told apart by their order alone. Start `at` from 0. */
static struct kept_column next_unnamed(const struct kept *kept, size_t *at)
{
    struct kept_column column;
    while (kept_next_in_row(kept, at, &column))
        if (column.use == KEPT_UNNAMED)
            return column;
    return (struct kept_column){0};
}

static void add_kept(struct row *row, const struct kept *names)
{
    const struct origin *origin = &row->source.record->origin;
    struct kept_column named;
    for (size_t at = 0, own_at = 0, unnamed_at = 0; kept_next_in_row(names, &at, &named);) {
        if (row->source.is_header)
            name_kept_column(row->source.report, names, named, &row->draft);
        const struct span name = row->source.is_header ? text_span(&row->draft) : named.name;
        if (named.use == KEPT_AS_PUZZLE)
            add_puzzle(row, name);
        else if (named.use == KEPT_AS_ID)
            add_text(row, name, origin->id);
        else if (named.use == KEPT_UNNAMED)
            add_kept_value(row, name, next_unnamed(origin->kept, &unnamed_at));
        else
            add_kept_value(row, name, kept_follow(origin->kept, &own_at, named.name));
        row->draft.length = 0;
    }
}

/* What the record has beyond the header's columns. */
static void add_unforeseen(struct row *row, struct table_columns columns)
{
    const struct kept *own = row->source.record->origin.kept;
    gather_other_columns(columns.kept, own, &row->draft);
    if (columns.adds_others || row->draft.length)
        add_draft(row, OTHER_COLUMNS);
    size_t at = 0;
    for (size_t header_at = 0; next_unnamed(columns.kept, &header_at).use;)
        next_unnamed(own, &at);
    for (struct kept_column column; (column = next_unnamed(own, &at)).use;)
        add_kept_value(row, span_of(""), column);
}

static void add_verdict(struct row *row)
{
    const struct report *report = row->source.report;
    const struct record *record = row->source.record;
    const char *message = message_of(report, record);
    add_cell(row, span_of("status"), NARROW,
             text_cell(span_of(status_names[record->result.status].text)));
    add_cell(row, span_of("message"), WIDE, text_cell(span_of(message ? message : "")));
    for (const struct field *field = report->schema->fields; field && field->name; field++)
        if (!field->json_only)
            add_value(row, field->name, field->of(record));
}

static void add_seconds(struct row *row)
{
    add_number(row, "seconds", seconds_of(row->source.record->result.time), STYLE_SECONDS);
}

static void add_whence(struct row *row)
{
    const struct outline *outline = &row->source.report->outline;
    const struct part *part = row->source.record->origin.part;
    if (outline->several_files)
        add_text(row, span_of("file"), span_of(row->source.file));
    if (outline->has_parts) {
        if (part)
            part_describe(part, &row->draft);
        add_draft(row, "part");
    }
}

static void end_row(struct row *row)
{
    text_add_span(row->out, text_span(&row->overflow));
    row->out->failed |= row->draft.failed || row->overflow.failed;
    text_free(&row->overflow);
    text_free(&row->draft);
}

void make_table_row(struct row_source source, struct table_columns columns, struct text *out)
{
    const struct record *record = source.record;
    const struct result *result = &record->result;
    struct row row = {source, .out = out};
    if (columns.adds_id)
        add_text(&row, span_of("id"), record->origin.id);
    if (columns.adds_puzzle)
        add_puzzle(&row, span_of("puzzle"));
    add_kept(&row, columns.kept);

    add_grid(&row, span_of("solution"),
             shows_solution(source.report, record) ? result->solution : NULL);
    add_verdict(&row);
    add_count(&row, "solutions", result->solutions);
    add_bool(&row, span_of("complete"), result->complete);
    add_count(&row, "guesses", result->guesses);
    add_seconds(&row);
    add_count(&row, "index", record->origin.index);
    add_count(&row, "line", record->origin.line);
    add_whence(&row);
    if (needs_source(record))
        puzzle_name_rules(&record->puzzle, &row.draft);
    add_draft(&row, "rules");
    add_value(&row, "source",
              needs_source(record) ? (struct value){.kind = VALUE_SOURCE} : NO_VALUE);
    add_unforeseen(&row, columns);
    end_row(&row);
}

void make_status_row(struct row_source source, const struct part *place, struct text *out)
{
    struct row row = {source, .out = out};
    add_count(&row, "index", source.record->origin.index);
    part_describe(place, &row.draft);
    add_cell(&row, span_of("shown at"), MEDIUM, text_cell(text_span(&row.draft)));
    row.draft.length = 0;
    add_text(&row, span_of("id"), source.record->origin.id);
    add_verdict(&row);
    if (source.report->counted) {
        add_count(&row, "solutions", source.record->result.solutions);
        add_bool(&row, span_of("complete"), source.record->result.complete);
    }
    add_seconds(&row);
    add_whence(&row);
    end_row(&row);
}
