/* The `grid` format: each solution as rows, with its verdict below. */
#include <inttypes.h>

#include "base/escape.h"
#include "write/marks.h"
#include "write/plain.h"
#include "write/put.h"

/* Boxes are drawn only if they are unusual, since the grid would otherwise read back wrong. */
static void write_rows(const struct puzzle *puzzle, const uint8_t *cells, struct text *out)
{
    const unsigned size = puzzle->shape.size, box_columns = puzzle->shape.box_columns;
    const bool drawn = has_unusual_boxes(puzzle->shape);
    char *end = text_reserve(out, (size_t)5 * MAX_CELLS);
    if (!end)
        return;
    for (unsigned row = 0; row < size; row++)
        for (unsigned column = 0; column < size; column++) {
            const unsigned value = *cells++;
            if (drawn && column && column % box_columns == 0)
                end = put(end, "| ");
            if (puzzle->alphabet == ALPHABET_USUAL)
                end = put_number(end, value);
            else
                *end++ = symbol_for(puzzle->alphabet, value);
            *end++ = column + 1 < size ? ' ' : '\n';
        }
    text_extend_to(out, put(end, "\n"));
}

static void write_note(const struct schema *schema, const struct record *record, struct text *out)
{
    const char *note = schema->note ? schema->note(record) : NULL;
    for (struct span rest = note ? span_of(note) : (struct span){0}; rest.data;) {
        text_format(out, "\n%s: ", schema->note_label);
        text_add_span(out, span_cut(&rest, '\n'));
    }
}

static void write_result(const struct report *report, const struct record *record, struct text *out)
{
    const struct result *result = &record->result;
    const candidates *marks = report->schema->marks ? report->schema->marks(record) : NULL;
    if (marks) {
        write_marks_grid(&record->puzzle, marks, out);
        text_add_char(out, '\n');
    } else if (shows_solution(report, record)) {
        write_rows(&record->puzzle, result->solution, out);
    } else if (result->status == STATUS_UNSOLVABLE || result->status == STATUS_INVALID) {
        text_add(out, "No solution exists\n\n");
    }
    text_add(out, "Status: ");
    text_add(out, status_names[result->status].text);
    if (result->message) {
        text_add(out, " (");
        write_lines(result->message, "; ", out);
        text_add(out, ")");
    }
    write_note(report->schema, record, out);
    if (result->rating) {
        text_add(out, "\nRating: ");
        rating_describe(*result->rating, out);
    }
    if (has_count(report, record)) {
        text_add(out, "\nSolutions: ");
        write_count(record, out);
    }
    text_add_char(out, '\n');
    write_as_read(record, out);
}

static void write_bare(const struct report *report, const struct record *record, struct text *out)
{
    const uint8_t *cells = report->schema->bare_grid(record);
    if (!cells) {
        text_add(out, "# ");
        write_verdict(report, record, out);
        text_add_char(out, '\n');
    } else if (!write_as_source(record, cells, out)) {
        write_rows(&record->puzzle, cells, out);
    }
}

/* "Puzzle 2 (line 11)". A cell or a page says more than a line would. */
static void write_heading(const struct origin *origin, struct text *out)
{
    text_format(out, "Puzzle %" PRIu64 " (", origin->index);
    struct text place = {0};
    if (origin->part)
        part_describe(origin->part, &place);
    if (!origin->part || origin->medium == MEDIUM_TEXT)
        text_format(&place, "%sline %" PRIu64, place.length ? ", " : "", origin->line);
    escape_plain(out, text_span(&place));
    text_add(out, ")\n");
    out->failed |= place.failed;
    text_free(&place);
}

static void write_records(const struct report *report, const struct piece *piece, size_t from,
                          size_t to, struct text *out)
{
    write_file_heading(report, piece, from, out);
    for (size_t i = from; i < to; i++) {
        const struct record *record = &piece->records.items[i];
        if (report->schema->bare_grid) {
            write_bare(report, record, out);
        } else if (report->outline.several_records) {
            write_heading(&record->origin, out);
            write_result(report, record, out);
            text_add_char(out, '\n');
        } else {
            write_result(report, record, out);
        }
    }
}

static void write_end(const struct report *report, const struct tally *tally, struct text *out)
{
    if (!report->schema->bare_grid)
        write_totals(tally, report->outline.several_records, "", out);
}

const struct format format_grid = {
    .name = "grid",
    .extension = "txt",
    .plain = true,
    .heads_several = true,
    .records = write_records,
    .end = write_end,
};
