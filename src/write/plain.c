#include "write/plain.h"

#include <inttypes.h>

#include "base/escape.h"
#include "write/put.h"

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

void write_unapplied(const struct record *record, const char *before, const char *after,
                     struct text *out)
{
    const char *unapplied = record_unapplied(record);
    if (unapplied)
        text_format(out, "%s%s%s", before, unapplied, after);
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
