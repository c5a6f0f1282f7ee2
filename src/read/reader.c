#include "read/reader.h"

#include <errno.h>

#include "read/input/documents.h"
#include "read/scan.h"

/* Smaller steps would fit the cache better, but cost more in system calls than that saves. */
enum { STEP_BYTES = 128 << 10 };

struct reader {
    const struct read_options *options;
    struct text carry; /* read, and not yet used */
    bool in_document, document_ended, at_end;
    bool starved;  /* the carry is no use without more */
    bool mid_line; /* what has been read so far does not end in a line end */
    struct grading grading;
    struct records held; /* until the grading is settled */
    struct documents documents;
    struct scan scan;
};

struct reader *reader_create(int fd, const struct read_options *options)
{
    struct reader *reader = malloc(sizeof *reader);
    if (!reader)
        return NULL;
    memset(reader, 0, offsetof(struct reader, documents));
    reader->options = options;
    reader->scan.state = NULL;
    documents_init(&reader->documents, fd, options);
    return reader;
}

void reader_destroy(struct reader *reader)
{
    if (!reader)
        return;
    struct reading unwanted = {.finished.failed = true};
    reader->scan.scanner.out = &unwanted;
    scan_end(&reader->scan);
    reading_free(&unwanted);
    documents_close(&reader->documents);
    records_free(&reader->held);
    text_free(&reader->carry);
    free(reader);
}

static void start_document(struct reader *reader)
{
    documents_next(&reader->documents);
    reader->in_document = reader->starved = true;
    reader->document_ended = reader->documents.medium != MEDIUM_TEXT;
    reader->mid_line = false;
    reader->carry.length = 0;
    reader->grading = (struct grading){.entries_to_see = GRADING_HEAD_ENTRIES};
    scan_begin(&reader->scan, reader->options, &reader->documents);
}

static void end_document(struct reader *reader)
{
    struct scanner *scanner = &reader->scan.scanner;
    struct documents *documents = &reader->documents;
    scan_end(&reader->scan);
    scanner->out->ends_mid_line = reader->mid_line && !scanner->stopped;
    if (documents->refusal.length)
        scanner_reject(scanner, 1, FORM_GRID, text_string(&documents->refusal));
    if (documents->fault.cause[0])
        scanner_reject(scanner, scanner->cursor.line,
                       reader->scan.syntax ? reader->scan.syntax->form : FORM_GRID,
                       documents->fault.cause);
    reader->in_document = false;
    reader->at_end = !documents_may_go_on(documents);
}

/* Parses the reading at once, and keeps its records until it is known which column is graded. */
static void settle_grading(struct reader *reader, struct reading *reading)
{
    enum { MOST_HELD = 10 * GRADING_HEAD_ENTRIES };
    struct records parsed = {0}, *held = &reader->held, *out = &reading->finished;
    reading_parse(reading, &parsed);
    for (size_t i = 0; i < parsed.count; i++)
        records_adopt(held, &parsed.items[i]);
    out->failed |= parsed.failed || held->failed;
    records_free(&parsed);
    if (!reader->in_document || held->count > MOST_HELD)
        reading->grading.entries_to_see = 0;
    reader->grading = reading->grading;
    if (reader->grading.entries_to_see)
        return;
    for (size_t i = 0; i < held->count; i++)
        grading_revise(&reader->grading, records_adopt(out, &held->items[i]));
    records_clear(held);
}

static void read_text(struct reader *reader, struct text *text)
{
    struct documents *documents = &reader->documents;
    text_add_span(text, text_span(&reader->carry));
    /* A long record is searched from its start each time, so ask for more as it grows. */
    const size_t usual = documents->on_disk && documents->text == &documents->file
                             ? MIN(STEP_BYTES, (size_t)documents->size + HEAD_BYTES)
                             : STEP_BYTES,
                 step = MAX(usual, MIN(text->length, MAX_RECORD_BYTES / 4));
    char *end = text_reserve(text, step + CURSOR_SLACK);
    if (end && reader->starved && !reader->document_ended)
        text->length += documents_read(documents, end, step, &reader->document_ended);
    if (end && text->length)
        reader->mid_line = !char_is(text->data[text->length - 1], CHAR_LINE_END);
}

int reader_find(struct reader *reader, struct reading *reading, struct turn *turn)
{
    struct scanner *scanner = &reader->scan.scanner;
    struct documents *documents = &reader->documents;
    documents->fault.turn = turn;
    if (!reader->in_document)
        start_document(reader);
    reading_clear(reading);
    reading->options = reader->options;
    reading->grading = reader->grading;
    scanner->out = reading;
    read_text(reader, &reading->text);
    if (documents->fault.error || reading->text.failed)
        return reading->text.failed ? ENOMEM : documents->fault.error;

    /* The last line of a damaged file is not to be trusted: it may have been cut. */
    scanner->cursor.rest = text_span(&reading->text);
    scanner->cursor.final = reader->document_ended && !has_fault(&documents->fault);
    reader->starved = scan_some(&reader->scan, reader->document_ended);
    reader->carry.length = 0;
    text_add_span(&reader->carry, scanner->cursor.rest);
    if (scanner->stopped || (reader->document_ended && reader->starved))
        end_document(reader);
    const struct part *part = &documents->part;
    reading->part = part_is_empty(part) ? NULL : records_keep_part(&reading->finished, part);
    reading->medium = documents->medium;
    if (reader->options->grades && scanner->has_columns && reader->grading.entries_to_see)
        settle_grading(reader, reading);
    return reading->finished.failed || reader->carry.failed ? ENOMEM : documents->fault.error;
}

bool reader_at_end(const struct reader *reader)
{
    return reader->at_end;
}

bool reader_is_on_disk(const struct reader *reader)
{
    return reader->documents.on_disk;
}

uint64_t reader_bytes_read(const struct reader *reader)
{
    return reader->documents.bytes_read;
}

void reject_empty_file(bool has_bytes, struct records *records)
{
    record_reject(
        records_add(records, 1, FORM_GRID), 1,
        "%s; expected nine rows of nine numbers, or 81 characters on a line, with 0 for a "
        "blank",
        has_bytes ? "no puzzle found" : "the file is empty");
}
