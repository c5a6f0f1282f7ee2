#include "read/drawn/sheet.h"

#include "grid/clash.h"

enum { MANY_ROWS = 100 };

static bool is_sheet_row(const struct held_row *row, size_t width)
{
    return row->style == STYLE_FIELDS && row->count == width && !(row->used & ~BLANK_EMPTY);
}

struct sheet_rows sheet_measure(const struct held_row *rows, size_t count)
{
    struct sheet_rows sheet = {
        .rows = rows, .width = rows->count, .top = SIZE_MAX, .left = SIZE_MAX};
    for (const struct held_row *row = rows; row < rows + count; row++, sheet.height++) {
        if (!is_sheet_row(row, sheet.width) || (row > rows && row->gap))
            break;
        size_t first, end;
        row_filled_part(row, &first, &end);
        if (!row->top)
            continue;
        sheet.top = MIN(sheet.top, sheet.height);
        sheet.bottom = sheet.height + 1;
        sheet.left = MIN(sheet.left, first);
        sheet.right = MAX(sheet.right, end);
        if (row->top != SYMBOL_BAD)
            sheet.highest = MAX(sheet.highest, row->top);
    }
    sheet.goes_on = sheet.height >= MANY_ROWS;
    return sheet;
}

bool sheet_spans(const struct sheet_rows *sheet, size_t size)
{
    const size_t rows = sheet->bottom - sheet->top;
    const bool lacks_a_value = sheet->highest + 1U == size && usual_size(size) == size;
    return sheet->right - sheet->left == size && (sheet->highest == size || lacks_a_value) &&
           shape_of_size((unsigned)size).size && (rows <= size || rows > sheet->width);
}

size_t usual_size(size_t least)
{
    static const size_t usual[] = {4, 6, 9, 12, 16, 25};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (usual[i] >= least)
            return usual[i];
    return 0;
}

size_t sheet_grid_size(const struct sheet_rows *sheet)
{
    const size_t spread = sheet->right - sheet->left, needed = MAX(spread, sheet->highest);
    const bool may_be_9x9 = sheet->width == 9 && !sheet->top && !sheet->left && sheet->bottom <= 9;
    if (sheet_spans(sheet, spread) && !may_be_9x9)
        return spread;
    if (spread == 9 && sheet->bottom - sheet->top > sheet->width)
        return 9; /* several grids do not all lack a column, so a higher value is a slip */
    const size_t fitting = usual_size(needed);
    if (!shape_of_size((unsigned)sheet->width).size || (fitting == 9 && sheet->width > 9))
        return fitting;
    /* A proper puzzle lacks one value at most. */
    const bool too_wide = sheet->width != 9 && sheet->height % sheet->width != 0 &&
                          sheet->highest + 1U >= fitting && sheet->highest + 1U < sheet->width;
    return too_wide && fitting ? fitting : sheet->width;
}

bool sheet_clashes(const struct sheet_rows *sheet, size_t top, size_t left, size_t size)
{
    uint8_t cells[MAX_CELLS];
    for (size_t cell = 0; cell < size * size; cell++) {
        const symbol s = sheet->rows[top + cell / size].cells[left + cell % size];
        const unsigned value = symbol_value(s, ALPHABET_USUAL, (unsigned)size);
        cells[cell] = value <= size ? (uint8_t)value : 0;
    }
    struct clash clash;
    return find_clash(shape_of_size((unsigned)size), cells, &clash);
}
