#include "read/scan.h"

#include "read/detect.h"
#include "read/input/documents.h"

void scan_begin(struct scan *scan, const struct read_options *options, struct documents *documents)
{
    memset(scan, 0, offsetof(struct scan, scanner.grids));
    scan->at_start = true;
    scan->scanner.options = options;
    scan->scanner.documents = documents;
    scan->scanner.cursor.line = 1;
    grids_init(&scan->scanner.grids, options->box);
}

/* False if it takes more text. */
static bool detect(struct scan *scan, bool ended)
{
    struct scanner *scanner = &scan->scanner;
    struct cursor *cursor = &scanner->cursor;
    struct head head = {
        .options = scanner->options,
        .medium = scanner->documents->medium,
        .text = {cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)},
        .whole = ended || cursor->rest.length > MAX_RECORD_BYTES,
        .scratch = &scanner->out->finished,
    };
    const struct syntax *syntax = detect_syntax(&head);
    if (!syntax)
        return false;
    scan->state = calloc(1, syntax->state_bytes);
    scanner->out->finished.failed |= !scan->state;
    if (!scan->state)
        return false;
    scan->syntax = syntax;
    scanner->has_columns = syntax->has_columns;
    cursor->line += count_line_ends(span_between(cursor->rest.data, head.text.data));
    cursor->rest = span_between(head.text.data, span_end(cursor->rest));
    return true;
}

/* Lines and grids have no columns for a setting to name. One error stands for all of them. */
static void reject_without_columns(struct scanner *scanner)
{
    struct reading *reading = scanner->out;
    const enum role role = missing_role(&(struct roles){0}, scanner->options);
    if (role == ROLE_NONE || scanner->has_columns || reading_is_empty(reading) ||
        scanner->documents->medium > MEDIUM_WORKBOOK)
        return;
    reading->count = 0;
    records_trim(&reading->finished, 0, 0);
    reject_missing_role(records_add(&reading->finished, 1, FORM_LINE), role, NULL,
                        scanner->options);
    scanner->stopped = true;
}

static bool scan_text(struct scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    struct cursor *cursor = &scanner->cursor;
    while (cursor->rest.length && !scanner->stopped && !scanner->out->finished.failed) {
        if (!reading_room(scanner->out))
            return false;
        if (cursor->skipping) {
            const char *end = find_line_end(cursor->rest);
            cursor->skipping = !end;
            cursor_pass_line(cursor, end ? end : span_end(cursor->rest));
        } else if (scan->syntax->step(scanner, scan->state) == STEP_NEEDS_MORE) {
            break;
        }
    }
    return true;
}

bool scan_some(struct scan *scan, bool ended)
{
    struct scanner *scanner = &scan->scanner;
    struct cursor *cursor = &scanner->cursor;
    if (scan->at_start && cursor->rest.length) {
        cursor->rest = after_byte_order_mark(cursor->rest);
        scan->at_start = false;
    }
    if (cursor->after_cr && cursor->rest.length) {
        cursor->rest = span_after(cursor->rest, span_starts(cursor->rest, "\n"));
        cursor->after_cr = false;
    }
    if (!scan->syntax && !detect(scan, ended))
        return true;
    const bool starved = scanner->documents->medium == MEDIUM_TEXT
                             ? scan_text(scan)
                             : scan->syntax->step(scanner, scan->state) == STEP_ENDS;
    reject_without_columns(scanner);
    return starved;
}

void scan_end(struct scan *scan)
{
    struct scanner *scanner = &scan->scanner;
    if (!scan->state)
        return;
    scan->syntax->finish(scanner, scan->state);
    grids_end(&scanner->grids, &scanner->out->finished);
    reject_without_columns(scanner);
    free(scan->state);
    scan->state = NULL;
}
