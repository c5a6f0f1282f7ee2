#include "read/drawn/margins.h"

/*
 * A proper puzzle may lack one value. So what looks like an 8x8 may be a 9x9 without a 9, with an
 * empty row and an empty column at its edges, and likewise for a 15x15 and a 24x24.
 */
static struct stack smaller_or_usual(const struct sheet_rows *sheet, size_t usual)
{
    const struct stack small = stack_grids(sheet, usual - 1);
    struct stack large = stack_grids(sheet, usual);
    if (!small.count || !large.count)
        return small.count ? small : large;
    if (small.clashes != large.clashes)
        return small.clashes < large.clashes ? small : large;
    if (usual != sheet->width || large.grids[0].top > 0)
        stack_doubt(&large);
    return large;
}

static struct stack stack_of_any_size(const struct sheet_rows *sheet)
{
    const size_t size = sheet_grid_size(sheet), usual = usual_size(size);
    if (size == 0 || size > sheet->width)
        return (struct stack){0};
    const bool either = usual && usual <= sheet->width && sheet_spans(sheet, usual - 1);
    return either ? smaller_or_usual(sheet, usual) : stack_grids(sheet, size);
}

size_t place_grids(const struct held_row *rows, size_t count, bool after_grid, struct stack *found)
{
    const struct sheet_rows sheet = sheet_measure(rows, count);
    found->count = 0;
    if (!sheet.bottom) {
        const bool empty_grid = !after_grid && sheet.height == sheet.width;
        const bool margin = sheet.height == count || sheet.height > sheet.width;
        return margin && !empty_grid ? sheet.height : 0;
    }
    if (sheet.goes_on && sheet.top > sheet.height / 2)
        return sheet.top - MAX_SIZE;
    *found = stack_of_any_size(&sheet);
    if (!found->count)
        return 0;
    if (!sheet.goes_on)
        return sheet.height;

    /* Half are left for next time, since a last few might not show the spacing by themselves. */
    found->count = (found->count + 1) / 2;
    for (size_t kept = found->count; kept > 0; kept--)
        if (!found->grids[kept - 1].unclear) { /* else the rows under it are in doubt too */
            found->count = kept;
            break;
        }
    return found->grids[found->count - 1].top + found->size;
}
