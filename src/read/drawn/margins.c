#include "read/drawn/margins.h"

#include "read/drawn/sheet.h"

/* Grids with more empty rows between them are placed one by one. */
enum { WIDEST_SPACING = 3 };

/* How badly a placement suits the clues. An earlier field outweighs those after it. */
struct misfit {
    size_t clashes; /* SIZE_MAX if it is ruled out */
    size_t grids;
    bool is_untidy; /* the rows about it do not fall into place */
};

static const struct misfit ruled_out = {.clashes = SIZE_MAX};

static int compare_misfits(struct misfit a, struct misfit b)
{
    if (a.clashes != b.clashes)
        return a.clashes < b.clashes ? -1 : 1;
    if (a.grids != b.grids)
        return a.grids < b.grids ? -1 : 1;
    return a.is_untidy - b.is_untidy;
}

/* One grid with no clue just under it, for sheets that are not evenly spaced. */
static struct misfit misfit_alone(const struct sheet_rows *sheet, struct placement *at)
{
    at->count = 1;
    at->end = at->top + at->size;
    if (at->end < sheet->height && sheet->rows[at->end].top)
        return ruled_out;
    return (struct misfit){sheet_clashes(sheet, at->top, at->left, at->size), 1,
                           !sheet_is_spaced(sheet, at->end + 1, at->size)};
}

/* Evenly spaced grids must hold every clue of the sheet. */
static struct misfit misfit_in_stack(const struct sheet_rows *sheet, struct placement *at)
{
    for (size_t row = at->top; row < sheet->bottom; row++)
        if (sheet->rows[row].top && (row - at->top) % at->stride >= at->size)
            return ruled_out;
    const size_t needed = (sheet->bottom - at->top + at->stride - 1) / at->stride,
                 whole = (sheet->height - at->top - at->size) / at->stride + 1,
                 grids = MIN(needed, whole);
    if (whole < needed && !sheet->goes_on)
        return ruled_out;
    size_t clashes = 0;
    for (size_t grid = 0; grid < grids; grid++)
        clashes += sheet_clashes(sheet, at->top + grid * at->stride, at->left, at->size);
    /* Half are left for next time, since a last few might not show the spacing by themselves. */
    at->count = sheet->goes_on ? (grids + 1) / 2 : grids;
    at->end = at->top + (at->count - 1) * at->stride + at->size;
    const bool flush = at->stride == at->size && at->top % at->size == 0 &&
                       (sheet->goes_on ? needed >= whole : at->end == sheet->height);
    if (flush) { /* as a program writes them, so the first may be empty grids */
        at->count += at->top / at->size;
        at->top = 0;
    }
    return (struct misfit){clashes, sheet->goes_on ? sheet->height / at->stride : grids, !flush};
}

struct contest {
    struct placement best;
    struct misfit misfit;
};

static void enter(struct contest *contest, struct placement at, struct misfit misfit)
{
    struct placement *best = &contest->best;
    const int order = compare_misfits(misfit, contest->misfit);
    if (order < 0) {
        *contest = (struct contest){at, misfit};
    } else if (order == 0 && best->count) {
        best->unclear |= at.top != best->top || at.left != best->left;
        best->count = 1;
        best->end = best->top + best->size;
    }
}

/* Tries each corner from which a grid would hold the first clue, and every clue's column. A stride
 * of 0 stands for one grid alone. */
static void try_corners(const struct sheet_rows *sheet, size_t size, size_t stride,
                        struct contest *contest)
{
    for (size_t top = sheet->top - MIN(sheet->top, size - 1);
         top <= sheet->top && top + size <= sheet->height; top++)
        for (size_t left = sheet->right - MIN(sheet->right, size);
             left <= sheet->left && left + size <= sheet->width; left++) {
            struct placement at = {.top = top, .left = left, .size = size, .stride = stride};
            const struct misfit misfit =
                stride ? misfit_in_stack(sheet, &at) : misfit_alone(sheet, &at);
            enter(contest, at, misfit);
        }
}

static struct contest place_at_size(const struct sheet_rows *sheet, size_t size)
{
    struct contest contest = {.misfit = ruled_out};
    const bool several = sheet->bottom - sheet->top > size;
    /* Sparse grids seldom clash when cut in the wrong places, so empty rows are the better sign. */
    const size_t least = several && sheet_is_spaced(sheet, 0, size) ? size + 1 : size,
                 most = several ? size + WIDEST_SPACING : size;
    /* A proper puzzle has at most one empty column at each side. Junk would have many to try. */
    const bool few_lefts = sheet->right - sheet->left + 2 >= size || sheet->width <= size + 2;
    for (size_t stride = least; few_lefts && stride <= most; stride++)
        try_corners(sheet, size, stride, &contest);
    if (!contest.best.count)
        try_corners(sheet, size, 0, &contest);
    return contest;
}

/*
 * A proper puzzle may lack one value. So what looks like an 8x8 may be a 9x9 without a 9, with an
 * empty row and an empty column at its edges, and likewise for a 15x15 and a 24x24.
 */
static struct placement place_at_size_or_next(const struct sheet_rows *sheet, size_t size)
{
    const struct contest small = place_at_size(sheet, size);
    if (usual_size(size + 1) != size + 1 || size == sheet->width)
        return small.best;
    struct contest large = place_at_size(sheet, size + 1);
    if (small.misfit.clashes != large.misfit.clashes)
        return small.misfit.clashes < large.misfit.clashes ? small.best : large.best;
    if (size + 1 != sheet->width || large.best.top > 0) {
        large.best.unclear = true;
        large.best.count = MIN(large.best.count, 1);
        large.best.end = large.best.top + large.best.size;
    }
    return large.best;
}

struct placement place_grids(const struct held_row *rows, size_t count, bool after_grid)
{
    const struct sheet_rows sheet = sheet_measure(rows, count);
    if (!sheet.bottom) {
        const bool empty_grid = !after_grid && sheet.height == sheet.width;
        const bool margin = sheet.height == count || sheet.height > sheet.width;
        return (struct placement){.end = margin && !empty_grid ? sheet.height : 0};
    }
    const size_t size = sheet_grid_size(&sheet);
    if (size == 0 || size > sheet.width)
        return (struct placement){0};
    struct placement at = place_at_size_or_next(&sheet, size);
    if (at.end >= sheet.bottom && !sheet.goes_on)
        at.end = sheet.height;
    /* An empty last row may be the next grid's first. */
    while (at.unclear && at.end < sheet.bottom && at.end > sheet.top && !rows[at.end - 1].top)
        at.end--;
    return at;
}
