#include "read/syntax/syntax.h"

bool cursor_line(const struct cursor *cursor, struct span *line)
{
    *line = (struct span){cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)};
    const char *end = find_line_end(*line);
    if (end)
        *line = span_between(line->data, end);
    return end || cursor->final || line->length > MAX_RECORD_BYTES;
}

bool starts_xml(struct span text)
{
    static const char *const starts[] = {"<?xml",  "<!DOCTYPE ", "<opensudoku",
                                         "<game ", "<sudoku",    "<puzzles"};
    for (size_t i = 0; i < COUNT_OF(starts) && span_starts(text, "<"); i++)
        if (span_is((struct span){text.data, MIN(text.length, strlen(starts[i]))}, starts[i]))
            return !span_starts(text, "<!DOCTYPE html");
    return false;
}

struct record *scanner_reject(struct scanner *scanner, uint64_t line, enum form form,
                              const char *cause)
{
    struct records *out = &scanner->out->finished;
    grids_end(&scanner->grids, out);
    struct record *record = records_add(out, line, form);
    record_reject(record, line, "%s", cause);
    return record;
}
