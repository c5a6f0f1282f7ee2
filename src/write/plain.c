#include "write/plain.h"

#include <inttypes.h>

#include "base/escape.h"
#include "write/put.h"
#include "write/source.h"

void write_file_heading(const struct report *report, const struct piece *piece, size_t from,
                        struct text *out)
{
    if (!report->outline.several_files || !piece->starts_file || from > 0 ||
        report->schema->bare_grid)
        return;
    text_add(out, "# File: ");
    escape_plain(out, span_of(piece->file));
    text_add_char(out, '\n');
}

void write_as_read(const struct record *record, struct text *out)
{
    char *end = was_seen_in_picture(record) ? text_reserve(out, MAX_CELLS + FIXED_BYTES) : NULL;
    if (end)
        text_extend_to(out,
                       put(put_cells(put(end, "# Read as "), record, record->puzzle.cells), "\n"));
}

bool has_count(const struct report *report, const struct record *record)
{
    return report->counted && record->result.status != STATUS_ERROR &&
           record->result.status != STATUS_INVALID;
}

void write_count(const struct record *record, struct text *out)
{
    text_format(out, "%" PRIu64 "%s", record->result.solutions, record->result.complete ? "" : "+");
}

void write_lines(const char *text, const char *between, struct text *out)
{
    for (struct span rest = span_of(text); rest.data;) {
        escape_plain(out, span_cut(&rest, '\n'));
        text_add(out, rest.data ? between : "");
    }
}

void write_omissions(const struct record *record, struct text *out)
{
    if (!record->origin.omitted || !record->result.message)
        return;
    text_add(out, "# ");
    write_lines(record->result.message, "\n# ", out);
    text_add_char(out, '\n');
}

bool write_as_source(const struct record *record, const uint8_t *cells, struct text *out)
{
    const bool partial = record->result.status == STATUS_PARTIAL;
    write_omissions(record, out);
    if (puzzle_is_classic(&record->puzzle) && !partial)
        return false;
    struct puzzle shown = record->puzzle;
    shown.cells = (uint8_t *)cells;
    write_source(&shown, partial ? record->origin.omitted : NULL, out);
    text_add_char(out, '\n');
    return true;
}

void write_totals(const struct tally *tally, bool summary, const char *mark, struct text *out)
{
    if (summary) {
        text_format(out, "%sSummary: ", mark);
        tally_describe(tally, out);
        text_add_char(out, '\n');
    }
    char *end = text_reserve(out, FIXED_BYTES);
    if (end)
        text_extend_to(out, put(put_seconds(put(put(end, mark), "Time: "), tally->time), " s\n"));
}
