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

/* True if the clues span a whole grid's columns and values, and are not one wider grid's rows. */
static bool is_square(const struct sheet_rows *sheet, size_t size)
{
    const size_t rows = sheet->bottom - sheet->top;
    return sheet->highest == size && shape_of_size((unsigned)size).size &&
           (rows <= size || rows > sheet->width);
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
    if (is_square(sheet, spread) &&
        (sheet->width != 9 || sheet->top || sheet->left || sheet->bottom > 9))
        return spread;
    const size_t fitting = usual_size(needed);
    const bool own_width =
        shape_of_size((unsigned)sheet->width).size && !(fitting == 9 && sheet->width > 9);
    return own_width ? sheet->width : fitting;
}

bool sheet_is_spaced(const struct sheet_rows *sheet, size_t from, size_t size)
{
    const size_t height = MIN(sheet->height, MANY_ROWS);
    bool may_start[MANY_ROWS + 2] = {0}; /* the rows above it are accounted for */
    may_start[MIN(from, height)] = true;
    for (size_t row = 0; row <= height + 1; row++) {
        const size_t under = row + size;
        if (!may_start[row])
            continue;
        if (row >= sheet->bottom || (sheet->goes_on && under >= height))
            return true;
        may_start[row + 1] |= !sheet->rows[row].top;
        if (under == height || (under < height && !sheet->rows[under].top))
            may_start[under + 1] = true;
    }
    return false;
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
