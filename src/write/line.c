/* The `line` format: a solution and its verdict on each line. */
#include "base/escape.h"
#include "write/plain.h"
#include "write/put.h"
#include "write/source.h"

void write_bare_line(const struct record *record, const uint8_t *cells, struct text *out)
{
    char *end = text_reserve(out, MAX_CELLS + 1);
    if (end)
        text_extend_to(out, put(put_cells(end, record, cells), "\n"));
}

void write_verdict(const struct report *report, const struct record *record, struct text *out)
{
    const char *message = message_of(report, record), *unapplied = record_unapplied(record);
    text_add(out, status_names[record->result.status].text);
    if (message && message != unapplied) {
        text_add_char(out, ' ');
        write_lines(message, "\n# ", out);
    } else if (record->result.rating) {
        text_add_char(out, ' ');
        rating_describe(*record->result.rating, out);
    } else if (has_count(report, record)) {
        text_add_char(out, ' ');
        write_count(record, out);
    }
    if (unapplied && (message == unapplied || message != record->result.message))
        write_unapplied(record, " ", "", out);
    text_add_char(out, '\n');
}

static void pass_line_on(const struct record *record, const uint8_t *cells, struct text *out)
{
    if (record->origin.id.length) {
        escape_plain(out, record->origin.id);
        text_add_char(out, ' ');
    }
    char *end = text_reserve(out, 2 * (MAX_CELLS + 1));
    if (!end)
        return;
    end = put_cells(end, record, cells);
    if (record->result.carries_answer)
        end = put_cells(put(end, ","), record, record->result.solution);
    text_extend_to(out, put(end, "\n"));
}

static void write_bare(const struct report *report, const struct record *record, struct text *out)
{
    const uint8_t *cells = report->schema->bare_grid(record);
    if (cells)
        write_unapplied(record, "# ", "\n", out);
    if (cells && !puzzle_is_classic(&record->puzzle)) {
        write_source(&record->puzzle, out);
        text_add_char(out, '\n');
    } else if (cells && report->schema->passes_lines_on && record->origin.form == FORM_LINE) {
        pass_line_on(record, cells, out);
    } else if (cells) {
        write_bare_line(record, cells, out);
    } else {
        text_add(out, "# ");
        write_verdict(report, record, out);
    }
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
    for (; record < last; record++) {
        const struct result *result = &record->result;
        char *end = text_reserve(out, MAX_CELLS + FIXED_BYTES);
        if (!end)
            return;
        end = result->solutions && !conceals ? put_cells(end, record, result->solution)
                                             : put(end, "-");
        end = put(end, " ");
        if (says_more || result->message || result->rating) {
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
