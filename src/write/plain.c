/* The formats for people: `grid` and `line`. */
#include <inttypes.h>

#include "base/escape.h"
#include "write/formats.h"

static void write_file_heading(const struct report *report, const struct page *page,
                               struct text *out)
{
    if (!report->several_files || !page->starts_file)
        return;
    text_add(out, "# File: ");
    escape_plain(out, span_of(page->file));
    text_add_char(out, '\n');
}

static bool has_count(const struct report *report, const struct record *record)
{
    return report->counted && record->result.status != STATUS_ERROR &&
           record->result.status != STATUS_INVALID;
}

static void write_count(const struct record *record, struct text *out)
{
    text_format(out, "%" PRIu64 "%s", record->result.solutions, record->result.complete ? "" : "+");
}

/* Each line of the message, with `between` between them. */
static void write_message(const struct record *record, const char *between, struct text *out)
{
    for (struct span rest = span_of(record->result.message); rest.data;) {
        escape_plain(out, span_cut(&rest, '\n'));
        text_add(out, rest.data ? between : "");
    }
}

void write_bare_line(const struct record *record, const uint8_t *cells, struct text *out)
{
    char *end = text_reserve(out, MAX_CELLS + 1);
    if (end)
        text_extend_to(out, put(put_cells(end, record, cells), "\n"));
}

void write_verdict(const struct report *report, const struct record *record, struct text *out)
{
    text_add(out, status_names[record->result.status].text);
    if (record->result.message) {
        text_add_char(out, ' ');
        write_message(record, "\n# ", out);
    } else if (record->result.rating) {
        text_add_char(out, ' ');
        rating_describe(*record->result.rating, out);
    } else if (has_count(report, record)) {
        text_add_char(out, ' ');
        write_count(record, out);
    }
    text_add_char(out, '\n');
}

void write_line_page(const struct report *report, const struct page *page, struct text *out)
{
    write_file_heading(report, page, out);
    for (const struct record *record = page->records; record < page->records + page->count;
         record++) {
        char *end = text_reserve(out, MAX_CELLS + FIXED_BYTES);
        if (!end)
            return;
        end = put(shows_solution(report, record) ? put_cells(end, record, record->result.solution)
                                                 : put(end, "-"),
                  " ");
        if (record->result.message || report->counted || report->rated) {
            text_extend_to(out, end);
            write_verdict(report, record, out);
        } else {
            text_extend_to(out, put(put_status(end, record->result.status), "\n"));
        }
    }
}

/* Boxes are drawn only if they are unusual, since the grid would otherwise read back wrong. */
void write_rows(const struct record *record, const uint8_t *cells, struct text *out)
{
    const unsigned size = record->puzzle.shape.size, box_columns = record->puzzle.shape.box_columns;
    const bool drawn = box_columns != shape_of_size(size).box_columns;
    char *end = text_reserve(out, (size_t)5 * MAX_CELLS);
    if (!end)
        return;
    for (unsigned row = 0; row < size; row++)
        for (unsigned column = 0; column < size; column++) {
            const unsigned value = *cells++;
            if (drawn && column && column % box_columns == 0)
                end = put(end, "| ");
            if (record->puzzle.alphabet == ALPHABET_USUAL)
                end = put_number(end, value);
            else
                *end++ = symbol_for(record->puzzle.alphabet, value);
            *end++ = column + 1 < size ? ' ' : '\n';
        }
    text_extend_to(out, put(end, "\n"));
}

static void write_grid(const struct report *report, const struct record *record, struct text *out)
{
    if (shows_solution(report, record))
        write_rows(record, record->result.solution, out);
    else if (record->result.status == STATUS_UNSOLVABLE || record->result.status == STATUS_INVALID)
        text_add(out, "No solution exists\n\n");
    text_add(out, "Status: ");
    text_add(out, status_names[record->result.status].text);
    const bool hinted = report->hinted && record->result.status == STATUS_UNIQUE;
    if (record->result.message) {
        text_add(out, hinted ? "\nHint: " : " (");
        write_message(record, "\nHint: ", out);
        text_add(out, hinted ? "" : ")");
    }
    if (record->result.rating) {
        text_add(out, "\nRating: ");
        rating_describe(*record->result.rating, out);
    }
    if (has_count(report, record)) {
        text_add(out, "\nSolutions: ");
        write_count(record, out);
    }
    text_add_char(out, '\n');
}

void write_grid_page(const struct report *report, const struct page *page, struct text *out)
{
    write_file_heading(report, page, out);
    for (size_t i = 0; i < page->count; i++) {
        if (report->several)
            text_format(out, "Puzzle %" PRIu64 " (line %" PRIu64 ")\n", page->first_index + i,
                        page->records[i].origin.line);
        write_grid(report, &page->records[i], out);
        if (report->several)
            text_add_char(out, '\n');
    }
}
