#include "read/input/sheets.h"

#include "grid/shape.h"

static const struct sheet_cell *cells_of(const struct text *array, size_t *count)
{
    *count = array->length / sizeof(struct sheet_cell);
    return (const void *)array->data;
}

/* A file need not mention empty cells, so a grid's last row or column may be missing from it. The
 * sheet gets a margin, then, and so a width that is no grid's own. */
static void add_margin(struct sheets *sheets)
{
    sheets->rows++;
    do
        sheets->columns++;
    while (shape_of_size(sheets->columns).size || sheets->columns == 36 || sheets->columns == 64);
}

bool sheets_start_next(struct sheets *sheets)
{
    size_t count;
    const struct sheet_cell *cells = cells_of(&sheets->cells, &count), *first = NULL;
    for (size_t i = 0; i < count; i++)
        if (cells[i].sheet > sheets->sheet && (!first || cells[i].sheet < first->sheet))
            first = &cells[i];
    if (!first)
        return false;
    sheets->sheet = first->sheet;
    sheets->row = sheets->rows = sheets->columns = 0;
    const struct sheet_cell *cell = first;
    for (; cell < cells + count && cell->sheet == first->sheet; cell++) {
        sheets->rows = MAX(sheets->rows, cell->row + 1);
        sheets->columns = MAX(sheets->columns, cell->column + 1);
    }
    sheets->next = first;
    sheets->end = cell;
    if (sheets->columns >= MIN_SIZE - 1 && sheets->columns < 64)
        add_margin(sheets);
    return true;
}

static void write_field(const struct sheets *sheets, const struct sheet_cell *cell,
                        struct text *out)
{
    size_t count;
    const struct sheet_cell *strings = cells_of(&sheets->strings, &count);
    if (cell->string != NO_STRING && cell->string >= count) {
        text_add(out, "#REF!");
        return;
    }
    if (cell->string != NO_STRING)
        cell = &strings[cell->string];
    struct span text = {text_span(&sheets->texts).data + cell->start, cell->length}, rest = text;
    if (span_word(&rest, ",\"\r\n").length == text.length) {
        text_add_span(out, text);
        return;
    }
    text_add_char(out, '"');
    while (text.data) {
        text_add_span(out, span_cut(&text, '"'));
        text_add(out, text.data ? "\"\"" : "\"");
    }
}

bool sheets_write_row(struct sheets *sheets, struct text *out)
{
    if (sheets->row == sheets->rows)
        return false;
    for (uint32_t column = 0; column < sheets->columns; column++) {
        const struct sheet_cell *cell = sheets->next;
        if (cell < sheets->end && cell->row == sheets->row && cell->column == column)
            write_field(sheets, sheets->next++, out);
        text_add_char(out, column + 1 < sheets->columns ? ',' : '\n');
    }
    sheets->row++;
    return true;
}

void sheets_free(struct sheets *sheets)
{
    text_free(&sheets->cells);
    text_free(&sheets->strings);
    text_free(&sheets->texts);
}
