/* The `line` format: a solution and its verdict on each line. */
#include "base/escape.h"
#include "write/marks.h"
#include "write/plain.h"
#include "write/put.h"

static bool names_boxes(const struct report *report, const struct record *record)
{
    return has_unusual_boxes(record->puzzle.shape) && report->is_default && record->puzzle.cells;
}

static void write_boxes(const struct report *report, const struct record *record, struct text *out)
{
    if (names_boxes(report, record))
        text_format(out, " box %ux%u", record->puzzle.shape.box_rows,
                    record->puzzle.shape.box_columns);
}

static void write_cells(const struct record *record, const uint8_t *cells, struct text *out)
{
    char *end = text_reserve(out, MAX_CELLS);
    if (end)
        text_extend_to(out, put_cells(end, record, cells));
}

void write_bare_line(const struct report *report, const struct record *record, const uint8_t *cells,
                     struct text *out)
{
    write_cells(record, cells, out);
    write_boxes(report, record, out);
    text_add_char(out, '\n');
}

void write_verdict(const struct report *report, const struct record *record, struct text *out)
{
    const char *message = message_of(report, record);
    /* A message stands in place of the figures, unless it may only name what was left out. */
    const bool has_figures = !message || record->origin.omitted;
    text_add(out, status_names[record->result.status].text);
    if (has_figures && record->result.rating) {
        text_add_char(out, ' ');
        rating_describe(*record->result.rating, out);
    } else if (has_figures && has_count(report, record)) {
        text_add_char(out, ' ');
        write_count(record, out);
    }
    if (record->result.solutions)
        write_boxes(report, record, out);
    if (message) {
        text_add_char(out, ' ');
        write_lines(message, "\n# ", out);
    }
    text_add_char(out, '\n');
}

static void pass_line_on(const struct report *report, const struct record *record,
                         const uint8_t *cells, struct text *out)
{
    if (record->origin.id.length) {
        escape_plain(out, record->origin.id);
        text_add_char(out, ' ');
    }
    if (record->result.carries_answer) {
        write_cells(record, cells, out);
        text_add_char(out, ',');
        cells = record->result.solution;
    }
    write_bare_line(report, record, cells, out);
}

static void write_bare(const struct report *report, const struct record *record, struct text *out)
{
    const uint8_t *cells = report->schema->bare_grid(record);
    if (!cells) {
        text_add(out, "# ");
        write_verdict(report, record, out);
    } else if (write_as_source(record, cells, out)) {
        return;
    } else if (report->schema->passes_lines_on && record->origin.form == FORM_LINE) {
        pass_line_on(report, record, cells, out);
    } else {
        write_bare_line(report, record, cells, out);
    }
}

static void write_marked(const struct report *report, const struct record *record, struct text *out)
{
    const candidates *marks = report->schema->marks(record);
    write_as_read(record, out);
    if (marks)
        write_marks_line(&record->puzzle, marks, out);
    text_add(out, marks ? " " : "- ");
    write_verdict(report, record, out);
}

static void write_records(const struct report *report, const struct piece *piece, size_t from,
                          size_t to, struct text *out)
{
    const struct record *record = piece->records.items + from, *last = piece->records.items + to;
    const bool conceals = conceals_solution(report),
               says_more = report->counted || report->schema->note;
    write_file_heading(report, piece, from, out);
    for (; report->schema->bare_grid && record < last; record++)
        write_bare(report, record, out);
    for (; report->schema->marks && record < last; record++)
        write_marked(report, record, out);
    for (; record < last; record++) {
        const struct result *result = &record->result;
        if (was_seen_in_picture(record))
            write_as_read(record, out);
        char *end = text_reserve(out, MAX_CELLS + FIXED_BYTES);
        if (!end)
            return;
        end = result->solutions && !conceals ? put_cells(end, record, result->solution)
                                             : put(end, "-");
        end = put(end, " ");
        if (says_more || result->message || result->rating || names_boxes(report, record)) {
            text_extend_to(out, end);
            write_verdict(report, record, out);
        } else {
            text_extend_to(out, put(put_status(end, result->status), "\n"));
        }
    }
}

static void write_end(const struct report *report, const struct tally *tally, struct text *out)
{
    if (!report->schema->bare_grid)
        write_totals(tally, true, "# ", out);
}

const struct format format_line = {
    .name = "line", .extension = "txt", .plain = true, .records = write_records, .end = write_end};
