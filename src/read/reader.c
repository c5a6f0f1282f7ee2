#include "read/reader.h"

#include <errno.h>

#include "read/detect.h"
#include "read/input/documents.h"
#include "read/names.h"
#include "read/syntax/plain.h"

/* Smaller steps would fit the cache better, but cost more in system calls than that saves. */
enum { STEP_BYTES = 128 << 10 };

struct reader {
    struct text carry; /* read, and not yet used */
    bool in_document, document_ended, at_end;
    bool at_start; /* of a document */
    bool starved;  /* the carry is no use without more */
    bool had_columns, detected;
    const struct syntax *syntax; /* NULL for plain text */
    void *state;
    struct plain plain;
    struct documents documents;
    struct scanner scanner;
};

struct reader *reader_create(int fd, const struct read_options *options)
{
    struct reader *reader = malloc(sizeof *reader);
    if (!reader)
        return NULL;
    memset(reader, 0, offsetof(struct reader, documents));
    documents_init(&reader->documents, fd, options);
    reader->scanner.options = options;
    reader->scanner.documents = &reader->documents;
    reader->scanner.cursor.line = 1;
    grids_init(&reader->scanner.grids, options->box);
    return reader;
}

static void end_syntax(struct reader *reader)
{
    if (reader->syntax && reader->syntax->finish)
        reader->syntax->finish(&reader->scanner, reader->state);
    free(reader->state);
    reader->syntax = reader->state = NULL;
}

void reader_destroy(struct reader *reader)
{
    if (!reader)
        return;
    struct reading unwanted = {0};
    reader->scanner.out = &unwanted;
    end_syntax(reader);
    reading_free(&unwanted);
    documents_close(&reader->documents);
    text_free(&reader->plain.folded);
    text_free(&reader->carry);
    free(reader);
}

static void start_syntax(struct reader *reader, const struct syntax *next)
{
    end_syntax(reader);
    reader->state = next ? calloc(1, next->state_bytes) : NULL;
    reader->syntax = reader->state ? next : NULL;
    reader->had_columns |= next && next->has_columns;
    reader->scanner.out->finished.failed |= reader->syntax != next;
}

static enum step take_step(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct cursor *cursor = &scanner->cursor;
    if (cursor->skipping) {
        const char *end = find_line_end(cursor->rest);
        cursor->skipping = !end;
        cursor_pass_line(cursor, end ? end : span_end(cursor->rest));
        return STEP_TAKEN;
    }
    const struct syntax *next = NULL;
    const enum step step = reader->syntax ? reader->syntax->step(scanner, reader->state)
                                          : plain_step(&reader->plain, scanner, &next);
    scanner->after_records |= !reading_is_empty(scanner->out);
    if (step != STEP_ENDS)
        return step;
    start_syntax(reader, next);
    return STEP_TAKEN;
}

/* False if it takes more text. */
static bool detect(struct reader *reader)
{
    const struct cursor *cursor = &reader->scanner.cursor;
    const struct head head = {reader->scanner.options,
                              reader->documents.medium,
                              {cursor->rest.data, MIN(cursor->rest.length, MAX_RECORD_BYTES + 1)},
                              reader->document_ended || cursor->rest.length > MAX_RECORD_BYTES};
    const struct syntax *syntax;
    if (!reader->detected && (reader->detected = detect_syntax(&head, &syntax)))
        start_syntax(reader, syntax);
    return reader->detected;
}

/* Returns false if it has stopped only because the reading is full. */
static bool scan(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct cursor *cursor = &scanner->cursor;
    if (reader->at_start && cursor->rest.length) {
        cursor->rest = after_byte_order_mark(cursor->rest);
        reader->at_start = false;
    }
    if (cursor->after_cr && cursor->rest.length) {
        cursor->rest = span_after(cursor->rest, span_starts(cursor->rest, "\n"));
        cursor->after_cr = false;
    }
    if (!detect(reader))
        return true;
    if (reader->documents.medium != MEDIUM_TEXT)
        return !reader->syntax || reader->syntax->step(scanner, reader->state) == STEP_ENDS;
    while (cursor->rest.length && !scanner->stopped && !scanner->out->finished.failed) {
        if (!reading_room(scanner->out))
            return false;
        if (take_step(reader) == STEP_NEEDS_MORE)
            break;
    }
    return true;
}

static void start_document(struct reader *reader)
{
    reader->in_document = reader->at_start = reader->starved = true;
    reader->had_columns = reader->detected = false;
    reader->document_ended = reader->documents.medium != MEDIUM_TEXT;
    reader->carry.length = 0;
    reader->scanner.cursor = (struct cursor){.line = 1};
    reader->scanner.after_records = reader->scanner.stopped = false;
}

static void end_document(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct documents *documents = &reader->documents;
    const enum form form = reader->syntax == &table_syntax ? FORM_TABLE : FORM_GRID;
    end_syntax(reader);
    plain_finish(&reader->plain, scanner);
    if (documents->refusal.length)
        scanner_reject(scanner, 1, FORM_GRID, text_string(&documents->refusal));
    if (documents->fault.cause[0])
        scanner_reject(scanner, scanner->cursor.line, form, documents->fault.cause);
    reader->in_document = false;
    reader->at_end = !documents_may_go_on(documents);
}

/* Lines and grids have no columns for a setting to name. One error stands for all of them. */
static void reject_without_columns(struct reader *reader)
{
    struct scanner *scanner = &reader->scanner;
    struct reading *reading = scanner->out;
    const enum role role = missing_role(scanner->options, 0);
    if (role == ROLE_NONE || reader->had_columns || reading_is_empty(reading) ||
        reader->documents.refusal.length || has_fault(&reader->documents.fault))
        return;
    reading->count = 0;
    records_trim(&reading->finished, 0, 0);
    scanner->grids.count = 0;
    reject_missing(records_add(&reading->finished, 1, FORM_LINE), role_setting(role),
                   span_of(scanner->options->column[role]), &(struct text){0});
    scanner->stopped = true;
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
    char *end = text_reserve(text, step + PATTERN_BYTES);
    if (end && reader->starved && !reader->document_ended)
        text->length += documents_read(documents, end, step, &reader->document_ended);
}

int reader_find(struct reader *reader, struct reading *reading, struct turn *turn)
{
    struct scanner *scanner = &reader->scanner;
    struct documents *documents = &reader->documents;
    documents->fault.turn = turn;
    reading_clear(reading);
    reading->options = scanner->options;
    scanner->out = reading;
    if (!reader->in_document) {
        documents_next(documents);
        start_document(reader);
    }
    read_text(reader, &reading->text);
    if (documents->fault.error || reading->text.failed)
        return reading->text.failed ? ENOMEM : documents->fault.error;

    /* The last line of a damaged file is not to be trusted: it may have been cut. */
    scanner->cursor.rest = text_span(&reading->text);
    scanner->cursor.final = reader->document_ended && !has_fault(&documents->fault);
    reader->starved = scan(reader);
    reader->carry.length = 0;
    text_add_span(&reader->carry, scanner->cursor.rest);
    if (scanner->stopped || (reader->document_ended && reader->starved))
        end_document(reader);
    reject_without_columns(reader);
    const struct part *part = &documents->part;
    reading->part = part_is_empty(part) ? NULL : records_keep_part(&reading->finished, part);
    reading->medium = documents->medium;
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
