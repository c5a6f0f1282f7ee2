#include "read/drawn/margins.h"

#include "grid/clash.h"

/* Rows of equal width with nothing between them, and the part of them that has clues. */
struct sheet_rows {
    const struct held_row *rows;
    size_t height, width;
    size_t top, left, right; /* `right` is past the last */
    symbol highest;
};

static bool is_sheet_row(const struct held_row *row, size_t width)
{
    return row->style == STYLE_FIELDS && row->count == width && !(row->used & ~BLANK_EMPTY);
}

static struct sheet_rows measure(const struct held_row *rows, size_t count)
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
        sheet.left = MIN(sheet.left, first);
        sheet.right = MAX(sheet.right, end);
        if (row->top != SYMBOL_BAD)
            sheet.highest = MAX(sheet.highest, row->top);
    }
    return sheet;
}

/* True if the first clues span a whole grid's columns and values, and no more than its rows. */
static bool is_square(const struct sheet_rows *sheet, size_t size)
{
    const size_t end = sheet->top + size;
    const bool fills_rows = end <= sheet->height && sheet->rows[end - 1].top,
               overflows = end < sheet->height && sheet->rows[end].top;
    /* Else it is more likely a 9x9 that has no 9. */
    const bool likely = size != 8 || fills_rows;
    return sheet->highest == size && shape_of_size((unsigned)size).size && !overflows && likely;
}

/* The sheet's own width, unless that cannot be a grid's, or the clues are those of a
 * smaller one. */
static size_t size_of_grid(const struct sheet_rows *sheet)
{
    static const size_t usual[] = {4, 6, 9, 12, 16, 25};
    const size_t spread = sheet->right - sheet->left, needed = MAX(spread, sheet->highest);
    if (is_square(sheet, spread) && (sheet->width != 9 || sheet->top || sheet->left))
        return spread;
    size_t fitting = 0;
    for (size_t i = 0; i < COUNT_OF(usual) && !fitting; i++)
        fitting = usual[i] >= needed ? usual[i] : 0;
    const bool own_width =
        shape_of_size((unsigned)sheet->width).size && !(fitting == 9 && sheet->width > 9);
    return own_width ? sheet->width : fitting;
}

static bool clashes(const struct sheet_rows *sheet, struct grid_place at)
{
    uint8_t cells[MAX_CELLS];
    for (size_t cell = 0; cell < at.size * at.size; cell++) {
        const symbol s = sheet->rows[at.top + cell / at.size].cells[at.left + cell % at.size];
        const unsigned value = symbol_value(s, ALPHABET_USUAL, (unsigned)at.size);
        cells[cell] = value <= at.size ? (uint8_t)value : 0;
    }
    struct clash clash;
    return find_clash(shape_of_size((unsigned)at.size), cells, &clash);
}

/* Grids right under one another, from the first row on, as a program would write them. */
static bool is_stack(const struct sheet_rows *sheet, size_t size, size_t left)
{
    enum { MANY_ROWS = 100 }; /* there may be more than are held */
    if (sheet->height % size && sheet->height < MANY_ROWS)
        return false;
    for (size_t top = 0; top + size <= sheet->height; top += size)
        if (clashes(sheet, (struct grid_place){PLACE_FOUND, top, left, size}))
            return false;
    return true;
}

/* Of the places that hold every clue, with none just under them, those without a clash win. */
static struct grid_place search(const struct sheet_rows *sheet, size_t size)
{
    struct grid_place best = {PLACE_NO_SHEET, 0, 0, 0};
    bool best_clashes = true;
    for (size_t top = sheet->top - MIN(sheet->top, size - 1);
         top <= sheet->top && top + size <= sheet->height; top++) {
        if (top + size < sheet->height && sheet->rows[top + size].top)
            continue;
        for (size_t left = sheet->right - MIN(sheet->right, size);
             left <= sheet->left && left + size <= sheet->width; left++) {
            const struct grid_place at = {PLACE_FOUND, top, left, size};
            const bool clashing = clashes(sheet, at);
            if (clashing && !best_clashes)
                continue;
            const bool tied = best.kind != PLACE_NO_SHEET && clashing == best_clashes;
            best = at;
            best.kind = tied ? PLACE_UNCLEAR : PLACE_FOUND;
            best_clashes = clashing;
        }
    }
    return best;
}

struct grid_place place_grid(const struct held_row *rows, size_t count, bool after_grid)
{
    const struct grid_place unknown = {PLACE_NO_SHEET, 0, 0, 0};
    /* Nine wide, with a clue in the first row: only the row under it remains to be seen. */
    const struct sheet_rows sheet =
        measure(rows, rows->count == 9 && rows->top ? MIN(count, 10) : count);
    if (sheet.top == SIZE_MAX) {
        const bool empty_grid = !after_grid && sheet.height == sheet.width;
        const bool margin = sheet.height == count || sheet.height > sheet.width;
        return margin && !empty_grid ? (struct grid_place){PLACE_EMPTY, 0, 0, sheet.height}
                                     : unknown;
    }
    const size_t size = size_of_grid(&sheet);
    if (size == 0 || size > sheet.width)
        return unknown;
    /* One field too many is a delimiter after each, if no row is a margin either. */
    const bool flush_left = sheet.right <= size && sheet.width <= size + 1;
    const size_t left = flush_left ? 0 : sheet.left;
    if ((flush_left || sheet.right - sheet.left == size) && is_stack(&sheet, size, left))
        return (struct grid_place){PLACE_FOUND, 0, left, size};
    return search(&sheet, size);
}
