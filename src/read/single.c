#include "read/single.h"

#include "read/input/documents.h"
#include "read/notation/value.h"
#include "read/packed.h"
#include "read/scan.h"

/* Stops at the first reading that has given more than one record. */
static void read_as_file(struct span text, const struct read_options *options,
                         struct reading *reading, struct records *found)
{
    struct documents none = {.medium = MEDIUM_TEXT};
    struct scan scan;
    scan_begin(&scan, options, &none);
    text_add_span(&reading->text, text);
    found->failed = !text_reserve(&reading->text, CURSOR_SLACK);
    reading->options = options;
    scan.scanner.out = reading;
    scan.scanner.cursor.rest = found->failed ? span_of("") : text_span(&reading->text);
    scan.scanner.cursor.final = true;
    (void)scan_some(&scan, true);
    scan_end(&scan);
    reading_parse(reading, found);
}

void read_one_puzzle(struct span text, const struct read_options *options, struct records *out)
{
    struct reading reading = {0};
    struct records found = {0};
    const struct span trimmed = span_trim(text, " \t\r\n");
    if (trimmed.length != CLASSIC_CELLS || !is_packed_puzzle(trimmed.data))
        read_as_file(text, options, &reading, &found);
    size_t puzzles = 0;
    for (size_t i = 0; i < found.count; i++)
        puzzles += is_pending(&found.items[i]);
    if (found.count == 1 && (puzzles || found.items->origin.form >= FORM_TABLE))
        records_adopt(out, found.items)->origin.line = 0;
    else if (puzzles > 1)
        record_reject(records_add(out, 0, FORM_LINE), 0, "the text holds more than one puzzle");
    else /* a prompt, whose words a file would not allow; or else the plainest error */
        read_string(trimmed, 0, options->box, out);
    out->failed |= found.failed;
    records_free(&found);
    reading_free(&reading);
}
