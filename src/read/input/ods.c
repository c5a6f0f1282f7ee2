/*
 * OpenDocument: all sheets are in content.xml, where equal neighbours are written once. Only the
 * elements on the way to a cell's text are entered, so that comments, shapes and tracked changes
 * stay out of it.
 */
#include <errno.h>

#include "read/input/workbook_format.h"

struct ods {
    struct text style;  /* the name of the one that is being parsed, between two NULs */
    struct text hidden; /* those of the styles that hide a sheet */
    unsigned sheets;
    uint64_t rows, columns; /* that have been passed */
    uint32_t row_repeats, column_repeats;
    unsigned paragraphs; /* of the cell */
    bool has_value;      /* so its text is only what a format shows of that */
    bool has_formula;    /* and no result */
};

static void name_style(struct ods *ods, const char *name)
{
    ods->style.length = 0;
    text_format(&ods->style, "%c%.64s%c", '\0', name, '\0');
}

static bool start_sheet(struct workbook *book, const char **attributes)
{
    struct ods *ods = book->state;
    name_style(ods, attribute_of(attributes, "style-name"));
    if (ods->style.failed || ods->hidden.failed)
        book->fault->error = ENOMEM;
    if (++ods->sheets > MOST_SHEETS)
        fault_set(book->fault, TOO_MANY_SHEETS);
    if (book->in_sheet || has_fault(book->fault) ||
        memmem(text_span(&ods->hidden).data, ods->hidden.length, ods->style.data,
               ods->style.length))
        return false;
    book->sheet_name.length = ods->rows = 0;
    text_format(&book->sheet_name, "%.*s", MAX_NAME_BYTES, attribute_of(attributes, "name"));
    if (!book->sheet_name.length)
        text_format(&book->sheet_name, "Sheet%u", ods->sheets);
    book->in_sheet = true;
    package_pause(book->package);
    return true;
}

/* LibreOffice adds a type of its own, which tells a failed formula from a number. */
static const char *value_type(const char **attributes)
{
    const char *type = "";
    for (; *attributes; attributes += 2)
        if (span_ends(span_of(attributes[0]), ":value-type") && !same_name(type, "error"))
            type = attributes[1];
    return type;
}

/* Spelled as the dates of xlsx are. */
static void add_date(struct text *out, struct span time)
{
    text_add_span(out, span_cut(&time, 'T'));
    if (time.length && !span_is(time, "00:00:00"))
        text_format(out, " %.*s", (int)time.length, time.data);
}

static void start_cell(struct workbook *book, const char **attributes)
{
    struct ods *ods = book->state;
    const char *type = value_type(attributes);
    book->value.length = ods->paragraphs = 0;
    if (same_name(type, "float") || same_name(type, "percentage") || same_name(type, "currency"))
        text_add(&book->value, attribute_of(attributes, "value"));
    else if (same_name(type, "boolean"))
        text_add(&book->value,
                 same_name(attribute_of(attributes, "boolean-value"), "true") ? "true" : "false");
    else if (same_name(type, "date"))
        add_date(&book->value, span_of(attribute_of(attributes, "date-value")));
    ods->has_value = book->value.length > 0;
    ods->has_formula = !type[0] && attribute_of(attributes, "formula")[0];
    ods->column_repeats = number_or(attribute_of(attributes, "number-columns-repeated"), 1);
}

static bool start_text(struct workbook *book, const char *name, const char **attributes)
{
    enum { MOST_SPACES = 32 };
    struct ods *ods = book->state;
    if (ods->has_value || book->value.length > MAX_RECORD_BYTES)
        return false;
    if (same_name(name, "p")) {
        text_add(&book->value, ods->paragraphs++ ? "\n" : "");
        package_collect(book->package, &book->value);
        return true;
    }
    if (same_name(name, "s"))
        text_format(&book->value, "%*s",
                    (int)MIN(number_or(attribute_of(attributes, "c"), 1), MOST_SPACES), "");
    else if (same_name(name, "tab") || same_name(name, "line-break"))
        text_add(&book->value, same_name(name, "tab") ? "\t" : "\n");
    return same_name(name, "span") || same_name(name, "a");
}

static bool leads_to_cells(const char *name)
{
    static const char *const names[] = {"document-content", "automatic-styles", "body",
                                        "spreadsheet",      "table-rows",       "table-header-rows",
                                        "table-row-group"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_name(name, names[i]))
            return true;
    return false;
}

static bool start_element(void *context, const char *name, const char **attributes)
{
    enum { MOST_STYLE_BYTES = 64 * MOST_SHEETS };
    struct workbook *book = context;
    struct ods *ods = book->state;
    if (same_name(name, "table-cell")) {
        start_cell(book, attributes);
    } else if (same_name(name, "covered-table-cell")) { /* hidden under a merged one */
        ods->columns += number_or(attribute_of(attributes, "number-columns-repeated"), 1);
        return false;
    } else if (same_name(name, "table-row")) {
        ods->columns = 0;
        ods->row_repeats = number_or(attribute_of(attributes, "number-rows-repeated"), 1);
        return book->in_sheet;
    } else if (same_name(name, "table")) {
        return start_sheet(book, attributes);
    } else if (same_name(name, "style")) {
        name_style(ods, attribute_of(attributes, "name"));
    } else if (same_name(name, "table-properties")) {
        if (same_name(attribute_of(attributes, "display"), "false"))
            text_add_span(&ods->hidden, text_span(&ods->style));
        if (ods->hidden.length > MOST_STYLE_BYTES)
            fault_set(book->fault, TOO_MANY_SHEETS);
    } else {
        return leads_to_cells(name) || start_text(book, name, attributes);
    }
    return true;
}

static void end_element(void *context, const char *name)
{
    struct workbook *book = context;
    struct ods *ods = book->state;
    if (same_name(name, "p")) {
        package_collect(book->package, NULL);
    } else if (same_name(name, "table-cell")) {
        if (ods->has_formula && !ods->paragraphs)
            text_add(&book->value, "=...");
        workbook_add_cells(book, ods->columns, ods->column_repeats, text_span(&book->value),
                           ods->has_value);
        ods->columns += ods->column_repeats;
    } else if (same_name(name, "table-row")) {
        workbook_end_rows(book, ods->rows + 1, ods->row_repeats);
        ods->rows += ods->row_repeats;
    } else if (same_name(name, "table")) {
        book->in_sheet = false;
        package_pause(book->package);
    }
}

static bool open_ods(struct workbook *book)
{
    static const struct part_handlers handlers = {start_element, end_element};
#define OPENDOCUMENT "application/vnd.oasis.opendocument."
    const int64_t size = package_size_of(book->package, "content.xml");
    if (size < 0 || !package_part_starts(book->package, "mimetype", OPENDOCUMENT))
        return false;
    if (!package_part_starts(book->package, "mimetype", OPENDOCUMENT "spreadsheet"))
        fault_set(book->fault, NO_WORKBOOK);
    if (size > MOST_WORKBOOK_BYTES)
        fault_set(book->fault, WORKBOOK_TOO_LARGE);
    package_begin(book->package, "content.xml", &handlers, book);
    return true;
}

static bool next_sheet(struct workbook *book)
{
    for (struct cell_row unwanted; workbook_next_row(book, &unwanted);)
        continue;
    return package_parse(book->package);
}

static void close_ods(struct workbook *book)
{
    struct ods *ods = book->state;
    text_free(&ods->style);
    text_free(&ods->hidden);
}

const struct workbook_format ods_format = {sizeof(struct ods), open_ods, next_sheet, close_ods};
