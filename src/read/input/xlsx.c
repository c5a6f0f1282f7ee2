/* Office Open XML: a part lists the sheets, each has a part, and one more holds their strings. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/escape.h"
#include "read/input/dates.h"
#include "read/input/relationships.h"
#include "read/input/workbook_format.h"

enum { MOST_STRING_BYTES = 96 << 20, MOST_STRINGS = 1 << 22 };
#define TOO_MANY_STRINGS "the workbook has over 96 MiB or 4 million strings; export it as CSV"

/* One block, no larger than the XML: the texts from its start, and where each ends from its end. */
struct strings {
    uint32_t *block;
    size_t words, count, bytes;
};

enum cell_type { CELL_NUMBER, CELL_SHARED, CELL_TRUTH, CELL_TEXT };

struct xlsx {
    struct strings strings;
    struct text raw, formula; /* of the cell or string that is being parsed */
    enum cell_type type;
    bool has_formula;
    bool never_computed; /* the program that wrote it has left that to the next */
    uint32_t row, column, style;
    struct dates dates;
    size_t listed, count, next; /* of sheets: all, the visible ones, and those that were read */
    struct {
        char name[MAX_NAME_BYTES];
        const char *part;
    } sheets[MOST_SHEETS];
    struct relationships parts; /* from the list of sheets */
};

/* What XML cannot hold is written as _x000D_, and such a text itself with _x005F_ before it. */
static void add_unescaped(struct text *out, struct span text)
{
    enum { ESCAPE_BYTES = sizeof "_x000D_" - 1 };
    for (const char *at; (at = memmem(text.data, text.length, "_x", 2));) {
        text_add_span(out, span_between(text.data, at));
        text = span_between(at, span_end(text));
        const bool escape = text.length >= ESCAPE_BYTES && at[ESCAPE_BYTES - 1] == '_' &&
                            strspn(at + 2, "0123456789ABCDEFabcdef") == 4;
        utf8_add(out, escape ? (uint32_t)strtoul(at + 2, NULL, 16) : '_');
        text = span_after(text, escape ? ESCAPE_BYTES : 1);
    }
    text_add_span(out, text);
}

static struct span unescaped_value(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    book->value.length = 0;
    add_unescaped(&book->value, text_span(&xlsx->raw));
    if (book->value.failed || xlsx->raw.failed)
        book->fault->error = ENOMEM;
    return text_span(&book->value);
}

static void add_string(struct workbook *book, struct strings *strings)
{
    const struct span text = unescaped_value(book);
    if (strings->count == MOST_STRINGS ||
        strings->bytes + text.length + sizeof(uint32_t) * (strings->count + 1) >
            sizeof(uint32_t) * strings->words) {
        fault_set(book->fault, TOO_MANY_STRINGS);
        return;
    }
    memcpy((char *)strings->block + strings->bytes, text.data, text.length);
    strings->bytes += text.length;
    strings->block[strings->words - ++strings->count] = (uint32_t)strings->bytes;
    fault_if_heavy(book->fault, strings->bytes + sizeof(uint32_t) * strings->count);
}

static struct span shared_string(const struct strings *strings, size_t index)
{
    if (index >= strings->count)
        return span_of("#REF!");
    const uint32_t *end = &strings->block[strings->words - 1 - index];
    const char *texts = (const char *)strings->block;
    return span_between(texts + (index ? end[1] : 0), texts + *end);
}

static void start_cell(struct xlsx *xlsx, const char **attributes)
{
    const char *letter = attribute_of(attributes, "r"), *type = attribute_of(attributes, "t");
    uint32_t column = 0;
    for (; is_letter(*letter) && column <= MOST_COLUMNS; letter++)
        column = 26 * column + (uint32_t)((*letter | 0x20) - 'a' + 1);
    xlsx->column = column ? column : xlsx->column + 1;
    xlsx->type = !type[0] || same_name(type, "n") ? CELL_NUMBER
                 : same_name(type, "s")           ? CELL_SHARED
                 : same_name(type, "b")           ? CELL_TRUTH
                                                  : CELL_TEXT;
    xlsx->style = number_or(attribute_of(attributes, "s"), 0);
    xlsx->raw.length = xlsx->formula.length = 0;
    xlsx->has_formula = false;
}

static struct span cell_text(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    const struct span value = unescaped_value(book);
    /* For a result that they have not computed, some programs write nothing, and others 0. */
    if (xlsx->has_formula && xlsx->type == CELL_NUMBER &&
        (!value.length || (xlsx->never_computed && span_is(value, "0")))) {
        book->value.length = 0;
        text_format(&book->value, "=%s",
                    xlsx->formula.length ? text_string(&xlsx->formula) : "...");
        return text_span(&book->value);
    }
    if (value.length && xlsx->type == CELL_SHARED)
        return shared_string(&xlsx->strings, strtoul(text_string(&book->value), NULL, 10));
    if (value.length && xlsx->type == CELL_TRUTH)
        return span_of(span_is(value, "0") ? "false" : "true");
    if (xlsx->type == CELL_NUMBER)
        dates_spell(&xlsx->dates, xlsx->style, &book->value);
    return text_span(&book->value);
}

/* For a sheet's part, and for that of the strings. Phonetic readings are among what is left out. */
static bool start_element(void *context, const char *name, const char **attributes)
{
    struct workbook *book = context;
    struct xlsx *xlsx = book->state;
    if (same_name(name, "c")) {
        start_cell(xlsx, attributes);
        return book->in_sheet;
    }
    if (same_name(name, "v") || same_name(name, "t")) {
        package_collect(book->package, &xlsx->raw);
    } else if (same_name(name, "f")) {
        xlsx->has_formula = true;
        package_collect(book->package, &xlsx->formula);
    } else if (same_name(name, "si")) {
        xlsx->raw.length = 0;
        return !book->in_sheet;
    } else if (same_name(name, "row")) {
        xlsx->row = number_or(attribute_of(attributes, "r"), xlsx->row + 1);
        xlsx->column = 0;
    } else {
        return same_name(name, "is") || same_name(name, "r") || same_name(name, "sst") ||
               same_name(name, "sheetData") || same_name(name, "worksheet");
    }
    return true;
}

static void end_element(void *context, const char *name)
{
    struct workbook *book = context;
    struct xlsx *xlsx = book->state;
    package_collect(book->package, NULL);
    if (same_name(name, "c"))
        workbook_add_cells(book, xlsx->column - 1U, 1, cell_text(book),
                           xlsx->type == CELL_NUMBER || xlsx->type == CELL_TRUTH);
    else if (same_name(name, "si"))
        add_string(book, &xlsx->strings);
    else if (same_name(name, "row"))
        workbook_end_rows(book, xlsx->row, 1);
}

static const struct part_handlers cell_handlers = {start_element, end_element};

static void list_sheet(struct workbook *book, const char **attributes)
{
    struct xlsx *xlsx = book->state;
    const struct relationship *target =
        relationships_find(&xlsx->parts, attribute_of(attributes, "id"), NULL);
    if (++xlsx->listed > MOST_SHEETS) {
        fault_set(book->fault, TOO_MANY_SHEETS);
    } else if (!target) {
        fault_set(book->fault, WORKBOOK_DAMAGED "a sheet has no part");
    } else if (span_is(span_of(target->kind), "worksheet") &&
               !strcasestr(attribute_of(attributes, "state"), "hidden")) {
        (void)snprintf(xlsx->sheets[xlsx->count].name, MAX_NAME_BYTES, "%s",
                       attribute_of(attributes, "name"));
        xlsx->sheets[xlsx->count++].part = target->part;
    }
}

static bool start_listed(void *context, const char *name, const char **attributes)
{
    struct workbook *book = context;
    struct xlsx *xlsx = book->state;
    if (same_name(name, "sheet"))
        list_sheet(book, attributes);
    else if (same_name(name, "calcPr"))
        xlsx->never_computed = is_one_of(attribute_of(attributes, "fullCalcOnLoad")[0], "1t");
    else if (same_name(name, "workbookPr"))
        xlsx->dates.from_1904 = is_one_of(attribute_of(attributes, "date1904")[0], "1t");
    return same_name(name, "workbook") || same_name(name, "sheets");
}

/* The sizes that the zip states are checked first, so that too much is refused unread. */
static void read_strings(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    const struct relationship *target = relationships_find(&xlsx->parts, NULL, "sharedStrings");
    const int64_t bytes = target ? package_size_of(book->package, target->part) : -1;
    int64_t total = bytes;
    for (size_t i = 0; i < xlsx->count; i++)
        total += package_size_of(book->package, xlsx->sheets[i].part);
    if (total > MOST_WORKBOOK_BYTES)
        fault_set(book->fault, WORKBOOK_TOO_LARGE);
    if (bytes > MOST_STRING_BYTES)
        fault_set(book->fault, TOO_MANY_STRINGS);
    if (bytes <= 0 || has_fault(book->fault))
        return;
    xlsx->strings.words = (size_t)bytes / sizeof(uint32_t) + 1;
    xlsx->strings.block = malloc(xlsx->strings.words * sizeof(uint32_t));
    if (!xlsx->strings.block)
        book->fault->error = ENOMEM;
    package_read(book->package, target->part, &cell_handlers, book);
}

static bool open_xlsx(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    if (package_size_of(book->package, "[Content_Types].xml") < 0)
        return false;
    relationships_read(&xlsx->parts, book->package, "");
    const struct relationship *found = relationships_find(&xlsx->parts, NULL, "officeDocument");
    if (!found)
        return false;
    const struct relationship list = *found;
    relationships_read(&xlsx->parts, book->package, list.part);
    package_read(book->package, list.part, &(struct part_handlers){start_listed, NULL}, book);
    if (!xlsx->listed) { /* a letter or slides, or else xlsb, which is no XML */
        book->fault->cause[0] = '\0';
        fault_set(book->fault, NO_WORKBOOK);
    }
    read_strings(book);
    const struct relationship *styles = relationships_find(&xlsx->parts, NULL, "styles");
    if (styles && package_size_of(book->package, styles->part) > 0)
        dates_read_styles(&xlsx->dates, book->package, styles->part);
    return true;
}

static bool next_sheet(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    book->in_sheet = xlsx->next < xlsx->count;
    if (!book->in_sheet)
        return false;
    book->sheet_name.length = xlsx->row = 0;
    add_unescaped(&book->sheet_name, span_of(xlsx->sheets[xlsx->next].name));
    package_begin(book->package, xlsx->sheets[xlsx->next++].part, &cell_handlers, book);
    return true;
}

static void close_xlsx(struct workbook *book)
{
    struct xlsx *xlsx = book->state;
    text_free(&xlsx->raw);
    text_free(&xlsx->formula);
    free(xlsx->strings.block);
}

const struct workbook_format xlsx_format = {sizeof(struct xlsx), open_xlsx, next_sheet, close_xlsx};
