#include "read/reader.h"

#include <errno.h>
#include <sys/stat.h>

#include "read/line.h"
#include "read/packed.h"
#include "read/parser.h"
#include "read/source.h"

/* Smaller chunks would fit the cache better, but cost more in system calls than that saves. */
enum { CHUNK_BYTES = 128 << 10, CHUNK_RECORDS = 2048 };

struct reader {
    struct source source;
    struct text carry; /* read, and not yet used */
    size_t step;       /* bytes to ask for */
    uint64_t line, records;
    bool on_disk, source_ended, at_end;
    bool starved;  /* the carry is no use without more */
    bool after_cr; /* so an LF that follows ends no line */
    bool skipping; /* the rest of a line that is too long */
    struct parser parser;
};

/* The part of a chunk's text that is still to be read. */
struct cursor {
    char *at, *end;
    bool final; /* nothing follows it */
};

struct reader *reader_create(int fd, const struct read_options *options)
{
    struct reader *reader = malloc(sizeof *reader);
    if (!reader)
        return NULL;
    memset(reader, 0, offsetof(struct reader, parser));
    source_init(&reader->source, fd, options->max_file_size);
    parser_init(&reader->parser, options->box);
    reader->step = CHUNK_BYTES;
    reader->line = 1;
    reader->starved = true;

    struct stat file;
    if (fstat(fd, &file) != 0) {
        reader->source.error = errno;
    } else if (S_ISREG(file.st_mode)) {
        reader->on_disk = true;
        if ((uint64_t)file.st_size > options->max_file_size)
            reader->source.complaint = source_too_large;
        reader->step = MIN(CHUNK_BYTES, (size_t)file.st_size + 4096);
    }
    return reader;
}

void reader_destroy(struct reader *reader)
{
    if (!reader)
        return;
    source_close(&reader->source);
    parser_free(&reader->parser);
    text_free(&reader->carry);
    free(reader);
}

/* The first CR or LF, or NULL. It looks a stretch at a time, since a file may have only one of
 * them. */
static char *find_line_end(char *at, const char *end)
{
    enum { STRETCH = 512 };
    for (size_t length; (length = MIN((size_t)(end - at), STRETCH)); at += length) {
        char *lf = memchr(at, '\n', length),
             *cr = memchr(at, '\r', lf ? (size_t)(lf - at) : length);
        if (cr || lf)
            return cr ? cr : lf;
    }
    return NULL;
}

static void pass_line_end(struct reader *reader, struct cursor *cursor, char *line_end)
{
    cursor->at = line_end;
    if (line_end == cursor->end)
        return;
    reader->line++;
    cursor->at++;
    if (*line_end == '\r' && cursor->at == cursor->end)
        reader->after_cr = true;
    else if (*line_end == '\r' && *cursor->at == '\n')
        cursor->at++;
}

static void defer(struct chunk *chunk, uint64_t line, enum form form, struct span text)
{
    records_add(&chunk->piece.records, line, form);
    text_add_span(&chunk->unparsed, (struct span){(const char *)&text, sizeof text});
    chunk->piece.records.failed |= chunk->unparsed.failed;
}

/* Takes lines for as long as they have a puzzle where the one before had. */
static void take_packed_lines(struct reader *reader, struct cursor *cursor, struct chunk *chunk)
{
    const size_t offset = reader->parser.packed_offset;
    const char blank = reader->parser.packed_blank;
    while ((size_t)(cursor->end - cursor->at) > offset + 81 &&
           is_packed_puzzle(cursor->at + offset, blank)) {
        char *after = cursor->at + offset + 81, *line_end = after;
        if (offset || (*after != '\n' && *after != '\r')) {
            line_end = find_line_end(cursor->at, cursor->end);
            const struct span before = {cursor->at, offset};
            if (!line_end || line_end < after || line_end - cursor->at > MAX_RECORD_BYTES ||
                (line_end > after && !is_line_separator(*after)) || !line_is_plain_id(before))
                return;
        }
        reader->parser.after_blank_line = false;
        defer(chunk, reader->line, FORM_LINE, span_between(cursor->at, line_end));
        pass_line_end(reader, cursor, line_end);
    }
}

static bool is_table_filler(const struct parser *parser, struct span row)
{
    const struct span header = text_span(&parser->header);
    if (row.length == header.length && memcmp(row.data, header.data, row.length) == 0)
        return true; /* tables have been joined */
    if (row.length && row.data[0] == '#')
        return !line_find_puzzle(row).data || parser->table.column[ROLE_PUZZLE] == 0;
    return row.length == 0 || (is_one_of(row.data[0], " \t,;\"\x1a|-:`") &&
                               span_trim(row, " \t,;\"\x1a|-:`").length == 0);
}

static uint64_t count_line_ends(struct span text)
{
    uint64_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += text.data[i] == '\n' ||
                 (text.data[i] == '\r' && (i + 1 == text.length || text.data[i + 1] != '\n'));
    return count;
}

/* Returns false if the row goes on past the cursor. */
static bool take_table_row(struct reader *reader, struct cursor *cursor, char *line_end,
                           struct chunk *chunk)
{
    const struct parser *parser = &reader->parser;
    struct records *out = &chunk->piece.records;
    struct span row = span_between(cursor->at, line_end);
    const uint64_t line = reader->line;
    if (is_table_filler(parser, row)) {
        pass_line_end(reader, cursor, line_end);
        return true;
    }
    if (memchr(row.data, '"', row.length)) {
        const size_t available = (size_t)(cursor->end - cursor->at);
        const struct span ahead = {cursor->at, MIN(available, MAX_RECORD_BYTES + 1)};
        const enum quoting quoting = table_measure_row(&parser->table, ahead, &row.length);
        const bool open =
            quoting == QUOTES_NEED_MORE || (quoting == QUOTES_CLOSED && row.length == ahead.length);
        if (open && !cursor->final && available <= MAX_RECORD_BYTES)
            return false;
        if (quoting != QUOTES_CLOSED || row.length > MAX_RECORD_BYTES) {
            record_reject(records_add(out, line, FORM_TABLE), line, "a quoted field is not closed");
            pass_line_end(reader, cursor, line_end);
            return true;
        }
        reader->line += count_line_ends(span_between(line_end, span_end(row)));
    }
    /* The file's first chunk may be read into again, and its text replaced. */
    defer(chunk, line, FORM_TABLE,
          reader->records + out->count >= 2 ? row : records_keep(out, row));
    pass_line_end(reader, cursor, cursor->at + row.length);
    return true;
}

/* For a line that is too long, or whose end is not in sight. Returns false if more must be read
 * first. */
static bool take_long_line(struct reader *reader, struct cursor *cursor, const char *line_end,
                           struct records *out)
{
    const struct span text = span_between(cursor->at, line_end ? line_end : cursor->end);
    if (text.length < CHUNK_BYTES)
        return false;
    const size_t used = parser_take_piece(
        &reader->parser, (struct span){text.data, MIN(text.length, MAX_RECORD_BYTES)}, reader->line,
        out);
    cursor->at += used;
    if (used || text.length <= MAX_RECORD_BYTES)
        return used > 0;
    if (text.data[0] != '#' || reader->parser.in_table) {
        reader->parser.array.rejected = true;
        parser_flush(&reader->parser, out);
        record_reject(
            records_add(out, reader->line, reader->parser.in_table ? FORM_TABLE : FORM_LINE),
            reader->line, "the record is longer than 1 MiB");
    }
    reader->skipping = true;
    return true;
}

/* Returns false if more must be read first. */
static bool take_line(struct reader *reader, struct cursor *cursor, struct chunk *chunk)
{
    struct parser *parser = &reader->parser;
    char *line_end = find_line_end(cursor->at, cursor->end);
    if (reader->skipping) {
        reader->skipping = !line_end;
        pass_line_end(reader, cursor, line_end ? line_end : cursor->end);
        return true;
    }
    if (!line_end && cursor->final)
        line_end = cursor->end;
    if (!line_end || line_end - cursor->at > MAX_RECORD_BYTES)
        return take_long_line(reader, cursor, line_end, &chunk->piece.records);
    if (parser->in_table || !parser_take_line(parser, cursor->at, (size_t)(line_end - cursor->at),
                                              reader->line, &chunk->piece.records))
        return take_table_row(reader, cursor, line_end, chunk);
    pass_line_end(reader, cursor, line_end);
    return true;
}

static void take_lines(struct reader *reader, struct cursor *cursor, struct chunk *chunk)
{
    struct parser *parser = &reader->parser;
    struct records *out = &chunk->piece.records;
    if (reader->after_cr && cursor->at < cursor->end) {
        cursor->at += *cursor->at == '\n';
        reader->after_cr = false;
    }
    if (reader->line == 1 && span_starts(span_between(cursor->at, cursor->end), "\xef\xbb\xbf"))
        cursor->at += 3;
    chunk->packed_offset = SIZE_MAX;
    reader->starved = true;
    while (cursor->at < cursor->end) {
        if (out->count >= CHUNK_RECORDS) {
            reader->starved = false;
            return;
        }
        const bool same_layout =
            chunk->packed_offset == SIZE_MAX || chunk->packed_offset == parser->packed_offset;
        if (parser->packed_blank && reader->records + out->count >= 2 && same_layout &&
            !reader->skipping) {
            chunk->packed_offset = parser->packed_offset;
            take_packed_lines(reader, cursor, chunk);
        }
        if (cursor->at < cursor->end && !take_line(reader, cursor, chunk))
            return;
    }
}

static void finish(struct reader *reader, struct records *out)
{
    parser_flush(&reader->parser, out);
    const enum form form = reader->parser.in_table ? FORM_TABLE : FORM_GRID;
    if (reader->source.complaint)
        record_reject(records_add(out, reader->line, form), reader->line, "%s",
                      reader->source.complaint);
    reader->at_end = true;
}

int reader_read(struct reader *reader, struct chunk *chunk)
{
    struct text *text = &chunk->text;
    struct records *out = &chunk->piece.records;
    const size_t before = out->count;
    if (before == 0)
        chunk->unparsed.length = 0;
    text->length = 0;
    text_add_span(text, text_span(&reader->carry));
    /* A long line is searched from its start each time, so ask for more as it grows. */
    const size_t step = MAX(reader->step, MIN(text->length, MAX_RECORD_BYTES / 4));
    char *end = text_reserve(text, step);
    if (text->failed)
        return ENOMEM;
    if (reader->starved && !reader->source_ended) {
        const size_t got = source_read(&reader->source, end, step);
        reader->source_ended = got == 0;
        text->length += got;
    }
    if (reader->source.error)
        return reader->source.error;

    /* The last line of a damaged file is not to be trusted: it may have been cut. */
    struct cursor cursor = {text->data, text->data + text->length,
                            reader->source_ended && !reader->source.complaint};
    take_lines(reader, &cursor, chunk);
    reader->carry.length = 0;
    text_add_span(&reader->carry, span_between(cursor.at, cursor.end));
    if (reader->source_ended && reader->starved)
        finish(reader, out);

    reader->records += out->count - before;
    if (reader->at_end && reader->records == 0)
        record_reject(records_add(out, 1, FORM_GRID), 1,
                      "%s; expected nine rows of nine numbers, or 81 characters on a line, with 0 "
                      "for a blank",
                      reader->source.bytes_read ? "no puzzle found" : "the file is empty");
    chunk->table = reader->parser.table;
    chunk->box = reader->parser.block.box;
    return out->failed || reader->carry.failed || reader->parser.header.failed ? ENOMEM : 0;
}

bool reader_at_end(const struct reader *reader)
{
    return reader->at_end;
}

bool reader_is_on_disk(const struct reader *reader)
{
    return reader->on_disk;
}

uint64_t reader_bytes_read(const struct reader *reader)
{
    return reader->source.bytes_read;
}

void chunk_parse(struct chunk *chunk)
{
    const struct span *lines = (const void *)chunk->unparsed.data;
    for (size_t i = 0; i < chunk->piece.records.count && !chunk->piece.records.failed; i++) {
        struct record *record = &chunk->piece.records.items[i];
        if (record->puzzle.cells || record->result.status != STATUS_PENDING)
            continue;
        const struct span line = *lines++;
        char *text = (char *)line.data;
        if (record->origin.form == FORM_TABLE) {
            table_parse_row(&chunk->table, text, line.length, chunk->box, record,
                            &chunk->piece.records);
            continue;
        }
        if (line.length > 81)
            line_take_neighbours(line, (struct span){text + chunk->packed_offset, 81}, record);
        take_packed_puzzle(record, text + chunk->packed_offset);
    }
}

void chunk_free(struct chunk *chunk)
{
    text_free(&chunk->text);
    text_free(&chunk->unparsed);
}
