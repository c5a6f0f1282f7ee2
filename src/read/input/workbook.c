#include "read/input/workbook.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "read/input/sheets.h"
#include "read/xml_library.h"

enum {
    MOST_BYTES = 256 << 20,
    MOST_ROWS = 1 << 20,
    MOST_COLUMNS = 1 << 14,
    MOST_SHEETS = 1000,
    MOST_CELLS = 1 << 22,
    MOST_AREA = 8 * MOST_CELLS, /* with the empty cells between them */
};
#define TOO_MANY_CELLS "the workbook has too many cells; export it as CSV"
#define TOO_LARGE_A_BOOK "the workbook is larger than 256 MiB unpacked; export it as CSV"

struct workbook {
    struct byte_stream stream;
    struct sheets sheets;
    struct text row; /* as CSV */
    size_t row_used;
    uint64_t bytes; /* of XML */
    uint64_t area;  /* of the sheets so far */

    /* For the part that is being parsed. */
    struct sheet_cell cell;
    size_t row_start;                     /* in the array of cells */
    uint32_t row_repeats, column_repeats; /* ods writes equal neighbours once */
    unsigned depth, in_text, in_aside;    /* depths of elements */
    bool shared;
};

bool is_office_part(const char *name)
{
    static const char *const patterns[] = {"[[]Content_Types].xml",
                                           "*.rels",
                                           "docProps/*",
                                           "xl/*.xml",
                                           "word/*.xml",
                                           "ppt/*.xml",
                                           "mimetype",
                                           "Configurations2/*",
                                           "content.xml",
                                           "styles.xml"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (span_is(local_name(attributes[0]), name))
            return attributes[1];
    return NULL;
}

static uint32_t number_or(const char *text, uint32_t otherwise)
{
    const unsigned long number = text ? strtoul(text, NULL, 10) : 0;
    return number ? (uint32_t)MIN(number, 2UL * MOST_ROWS) : otherwise;
}

/* The letters of a reference such as "AB12". */
static uint32_t column_of(const char *reference)
{
    uint32_t column = 0;
    for (; is_letter(*reference) && column <= MOST_COLUMNS; reference++)
        column = 26 * column + (uint32_t)((*reference | 0x20) - 'a' + 1);
    return column - (column > 0);
}

static void add_cell(struct workbook *book, struct sheet_cell cell)
{
    struct text *cells = &book->sheets.cells;
    struct sheet_cell last = {0};
    if (cells->length)
        memcpy(&last, cells->data + cells->length - sizeof last, sizeof last);
    const bool in_order = last.sheet != cell.sheet || last.row < cell.row ||
                          (last.row == cell.row && last.column < cell.column);
    if (!in_order || cell.row >= MOST_ROWS || cell.column >= MOST_COLUMNS ||
        cell.sheet > MOST_SHEETS)
        fault_set(book->stream.fault, "the workbook is damaged: a cell is out of place");
    else if (cells->length >= MOST_CELLS * sizeof cell)
        fault_set(book->stream.fault, TOO_MANY_CELLS);
    else
        text_add_span(cells, (struct span){(const char *)&cell, sizeof cell});
}

/* The two formats have no element's name in common, so one pair of handlers serves both. */
static void start_element(void *context, const char *qualified, const char **attributes)
{
    struct workbook *book = context;
    struct sheet_cell *cell = &book->cell;
    const struct span name = local_name(qualified);
    if (++book->depth > DEEPEST_ELEMENT)
        fault_set(book->stream.fault, "the workbook is damaged: " TOO_DEEP);
    if (book->in_aside || span_is(name, "annotation") || span_is(name, "rPh")) {
        book->in_aside++;
    } else if (span_is(name, "c") || span_is(name, "si") || span_ends(name, "table-cell")) {
        const char *reference = attribute(attributes, "r"), *type = attribute(attributes, "t");
        cell->column = reference ? column_of(reference) : cell->column;
        cell->start = (uint32_t)book->sheets.texts.length;
        book->shared = type && strcmp(type, "s") == 0;
        book->column_repeats = number_or(attribute(attributes, "number-columns-repeated"), 1);
    } else if (span_is(name, "row") || span_is(name, "table-row")) {
        cell->row = number_or(attribute(attributes, "r"), cell->row + 1) - 1;
        cell->column = 0;
        book->row_start = book->sheets.cells.length;
        book->row_repeats = number_or(attribute(attributes, "number-rows-repeated"), 1);
    } else if (span_is(name, "v") || span_is(name, "t") || span_is(name, "p")) {
        if (span_is(name, "p") && book->sheets.texts.length > cell->start)
            text_add_char(&book->sheets.texts, '\n');
        book->in_text++;
    } else if (strcmp(qualified, "text:s") == 0 && book->in_text) {
        text_add_char(&book->sheets.texts, ' ');
    } else if (strcmp(qualified, "table:table") == 0) {
        *cell = (struct sheet_cell){.sheet = cell->sheet + 1};
    }
}

static void end_cell(struct workbook *book)
{
    struct text *texts = &book->sheets.texts;
    struct sheet_cell cell = book->cell;
    cell.length = (uint32_t)texts->length - cell.start;
    cell.string = NO_STRING;
    if (book->shared && cell.length) {
        cell.string =
            (uint32_t)strtoul(text_string(texts) + (texts->failed ? 0 : cell.start), NULL, 10);
        texts->length = cell.start;
    }
    book->cell.column = MIN(cell.column + book->column_repeats, MOST_COLUMNS);
    for (; cell.length && cell.column < book->cell.column; cell.column++)
        add_cell(book, cell);
}

static void end_row(struct workbook *book)
{
    const struct text *cells = &book->sheets.cells;
    const size_t start = book->row_start, end = cells->length;
    for (uint32_t i = 1; i < book->row_repeats && start < end && !has_fault(book->stream.fault);
         i++)
        for (size_t at = start; at < end; at += sizeof(struct sheet_cell)) {
            struct sheet_cell cell;
            memcpy(&cell, cells->data + at, sizeof cell);
            cell.row += i;
            add_cell(book, cell);
        }
    book->cell.row = MIN(book->cell.row + book->row_repeats, MOST_ROWS);
}

static void end_element(void *context, const char *qualified)
{
    struct workbook *book = context;
    const struct span name = local_name(qualified);
    book->depth--;
    if (book->in_aside) {
        book->in_aside--;
    } else if (span_is(name, "c") || span_ends(name, "table-cell")) {
        end_cell(book);
    } else if (span_is(name, "si")) {
        book->cell.length = (uint32_t)book->sheets.texts.length - book->cell.start;
        text_add_span(&book->sheets.strings,
                      (struct span){(const char *)&book->cell, sizeof book->cell});
    } else if (span_is(name, "row") || span_is(name, "table-row")) {
        end_row(book);
    } else if (span_is(name, "v") || span_is(name, "t") || span_is(name, "p")) {
        book->in_text--;
    }
}

static void take_text(void *context, const char *text, int length)
{
    struct workbook *book = context;
    if (book->in_text && !book->in_aside && book->sheets.texts.length < MOST_BYTES)
        text_add_span(&book->sheets.texts, (struct span){text, (size_t)length});
}

static void declare_entity(void *context, ENTITY_PARAMETERS)
{
    const struct workbook *book = context;
    fault_set(book->stream.fault, "the workbook is damaged: " HAS_ENTITIES);
}

static void parse_part(struct workbook *book, struct byte_stream *part)
{
    struct fault *fault = book->stream.fault;
    XML_Parser parser = expat.XML_ParserCreate(NULL);
    if (!parser) {
        fault->error = ENOMEM;
        return;
    }
    expat.XML_SetUserData(parser, book);
    expat.XML_SetElementHandler(parser, start_element, end_element);
    expat.XML_SetCharacterDataHandler(parser, take_text);
    expat.XML_SetEntityDeclHandler(parser, declare_entity);
    char bytes[32 << 10];
    for (size_t got = 1; got && !has_fault(fault);) {
        got = byte_stream_read(part, bytes, sizeof bytes);
        book->bytes += got;
        if (book->bytes > MOST_BYTES)
            fault_set(fault, TOO_LARGE_A_BOOK);
        else if (expat.XML_Parse(parser, bytes, (int)got, got == 0) != XML_STATUS_OK)
            fault_set(fault, "the workbook is damaged: %s",
                      expat.XML_ErrorString(expat.XML_GetErrorCode(parser)));
    }
    expat.XML_ParserFree(parser);
    if (book->sheets.cells.failed || book->sheets.strings.failed || book->sheets.texts.failed)
        fault->error = ENOMEM;
}

void workbook_add_part(struct workbook *book, const char *name, struct byte_stream *part)
{
    static const char sheet[] = "xl/worksheets/sheet";
    const bool is_sheet = span_starts(span_of(name), sheet);
    if (!is_sheet && strcmp(name, "xl/sharedStrings.xml") != 0 && strcmp(name, "content.xml") != 0)
        return;
    book->cell = (struct sheet_cell){.sheet = is_sheet ? number_or(name + strlen(sheet), 1) : 0};
    parse_part(book, part);
}

static size_t read_sheet(struct byte_stream *stream, char *bytes, size_t room)
{
    struct workbook *book = CONTAINER_OF(stream, struct workbook, stream);
    if (book->row_used == book->row.length) {
        book->row.length = book->row_used = 0;
        while (book->row.length < room && !book->row.failed && !has_fault(stream->fault) &&
               sheets_write_row(&book->sheets, &book->row))
            continue;
    }
    if (book->row.failed)
        stream->fault->error = ENOMEM;
    const size_t length = MIN(book->row.length - book->row_used, room);
    memcpy(bytes, text_span(&book->row).data + book->row_used, length);
    book->row_used += length;
    return length;
}

struct workbook *workbook_create(struct fault *fault)
{
    const char *failure = library_load(&expat_library);
    struct workbook *book = failure ? NULL : calloc(1, sizeof *book);
    if (failure)
        fault_set(fault, "%s", failure);
    else if (!book)
        fault->error = ENOMEM;
    else
        byte_stream_init(&book->stream, read_sheet, fault, MOST_BYTES);
    return book;
}

struct byte_stream *workbook_next_sheet(struct workbook *book, unsigned *number)
{
    if (!sheets_start_next(&book->sheets))
        return NULL;
    *number = book->sheets.sheet;
    book->area += (uint64_t)book->sheets.rows * book->sheets.columns;
    if (book->area > MOST_AREA)
        fault_set(book->stream.fault, TOO_MANY_CELLS);
    book->row.length = book->row_used = 0;
    return &book->stream;
}

void workbook_destroy(struct workbook *book)
{
    if (!book)
        return;
    sheets_free(&book->sheets);
    text_free(&book->row);
    free(book);
}
