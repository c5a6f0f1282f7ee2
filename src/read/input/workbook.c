#include <errno.h>
#include <stdlib.h>

#include "read/input/workbook_format.h"

#define OUT_OF_PLACE WORKBOOK_DAMAGED "a cell is out of place"

uint32_t number_or(const char *text, uint32_t otherwise)
{
    const unsigned long number = strtoul(text, NULL, 10);
    return number ? (uint32_t)MIN(number, 2UL * MOST_ROWS) : otherwise;
}

void workbook_add_cells(struct workbook *book, uint64_t column, uint64_t repeats, struct span text,
                        bool typed)
{
    if (book->value.failed)
        book->fault->error = ENOMEM;
    if (!text.length)
        return;
    if (column < book->count || column + repeats > MOST_COLUMNS) {
        fault_set(book->fault, OUT_OF_PLACE);
    } else if (repeats * text.length > sizeof book->texts - book->row_bytes) {
        fault_set(book->fault, ROW_TOO_LONG);
    } else {
        text.data = memcpy(book->texts + book->row_bytes, text.data, text.length);
        book->row_bytes += repeats * text.length;
        memset(book->typed + book->count, false, column - book->count);
        memset(book->typed + column, typed, repeats);
        while (book->count < column)
            book->cells[book->count++] = span_of("");
        while (book->count < column + repeats)
            book->cells[book->count++] = text;
    }
}

void workbook_end_rows(struct workbook *book, uint64_t number, uint64_t repeats)
{
    /* A few bytes of XML can stand for millions of cells, so a cell counts as if it had its tags,
     * also an empty one before the row's last. */
    enum { BYTES_FOR_A_CELL = 8, MOST_SWELLING = 64 << 20 };
    if (!book->count)
        return;
    book->spelled_out += repeats * (book->row_bytes + BYTES_FOR_A_CELL * book->count);
    if (book->spelled_out > package_bytes_unpacked(book->package) + MOST_SWELLING)
        fault_set(book->fault, "the workbook repeats over 64 MiB of cells; export it as CSV");
    else if (number <= book->last_row || number + repeats - 1 > MOST_ROWS)
        fault_set(book->fault, OUT_OF_PLACE);
    book->rows_given = (uint32_t)(number - 1);
    book->last_row = (uint32_t)(number + repeats - 1);
    package_pause(book->package);
}

static bool open_as(struct workbook *book, const struct workbook_format *format)
{
    free(book->state);
    book->state = calloc(1, format->state_bytes);
    book->format = book->state ? format : NULL;
    if (!book->state)
        book->fault->error = ENOMEM;
    return book->state && format->open(book);
}

struct workbook *workbook_open(struct package *package, struct fault *fault)
{
    struct workbook *book = malloc(sizeof *book);
    if (!book) {
        fault->error = ENOMEM;
        package_close(package);
        return NULL;
    }
    memset(book, 0, offsetof(struct workbook, cells));
    book->package = package;
    book->fault = fault;
    if ((open_as(book, &ods_format) || open_as(book, &xlsx_format)) && !has_fault(fault))
        return book;
    workbook_close(book);
    return NULL;
}

void workbook_close(struct workbook *book)
{
    if (!book)
        return;
    if (book->format)
        book->format->close(book);
    package_close(book->package);
    text_free(&book->sheet_name);
    text_free(&book->value);
    free(book->state);
    free(book);
}

bool workbook_next_sheet(struct workbook *book, struct span *name)
{
    const bool found = book->format->next_sheet(book);
    book->rows_given = book->last_row = 0;
    book->count = book->row_bytes = 0;
    if (book->sheet_name.failed)
        book->fault->error = ENOMEM;
    *name = text_span(&book->sheet_name);
    return found && !has_fault(book->fault);
}

bool workbook_next_row(struct workbook *book, struct cell_row *row)
{
    if (book->rows_given == book->last_row)
        book->count = book->row_bytes = 0;
    while (book->in_sheet && book->rows_given == book->last_row)
        if (!package_parse(book->package))
            book->in_sheet = false;
    if (book->rows_given == book->last_row || has_fault(book->fault))
        return false;
    *row = (struct cell_row){book->cells, book->count, ++book->rows_given, book->typed};
    return true;
}
