#include "read/syntax/syntax.h"

bool cursor_line(const struct cursor *cursor, struct span *line)
{
    *line = (struct span){cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)};
    const char *end = find_line_end(*line);
    if (end)
        *line = span_between(line->data, end);
    return end || cursor->final || line->length > MAX_RECORD_BYTES;
}

void scanner_reject(struct scanner *scanner, uint64_t line, enum form form, const char *cause)
{
    struct records *out = &scanner->out->finished;
    grids_end(&scanner->grids, out);
    record_reject(records_add(out, line, form), line, "%s", cause);
}
