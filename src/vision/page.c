#include "vision/page.h"

#include <stdlib.h>

#include "vision/judge/verdict.h"
#include "vision/report.h"

struct placed {
    struct finding finding;
    struct cell outline; /* upright, as its digits are */
};

/* Reading goes as on the first grid's page: along its rows, and then down. */
static bool comes_before(const struct placed *a, const struct placed *b, const struct cell *upright)
{
    const point offset =
        (b->outline.centre - a->outline.centre) * conjf(upright->across) / cabsf(upright->across);
    const float side = MAX(cell_side(&a->outline), cell_side(&b->outline));
    return fabsf(cimagf(offset)) < side / 2 ? crealf(offset) > 0 : cimagf(offset) > 0;
}

/* Not with qsort(), since grids in staggered rows have no consistent order. */
static void report_in_order(struct placed *grids, size_t count)
{
    const struct placed *guide = grids;
    for (size_t i = count; i-- > 0;)
        guide = grids[i].finding.kind == FINDING_PUZZLE ? &grids[i] : guide;
    const struct cell upright = guide->outline;
    while (count) {
        size_t first = 0;
        for (size_t i = 1; i < count; i++)
            first = comes_before(&grids[i], &grids[first], &upright) ? i : first;
        report(&grids[first].finding);
        grids[first] = grids[--count];
    }
}

/* A newspaper prints yesterday's solution beside the puzzle, often too small to be made out. That
 * is not worth an error. Returns how many grids are left. */
static size_t drop_small_print(struct placed *grids, size_t count)
{
    float widest_read = 0;
    for (size_t i = 0; i < count; i++)
        if (grids[i].finding.kind == FINDING_PUZZLE)
            widest_read = MAX(widest_read, cell_side(&grids[i].outline));
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (grids[i].finding.kind == FINDING_PUZZLE ||
            cell_side(&grids[i].outline) > 0.55F * widest_read)
            grids[left++] = grids[i];
    return left;
}

static bool read_grid(struct page_reader *reader, struct seen_grid *grid, struct placed *placed)
{
    struct guesses guesses;
    reader->network = reader->network ?: network_create();
    guess_digits(reader->network, grid, &guesses);
    const struct drawing drawing = examine_drawing(grid, &guesses);
    placed->outline = grid_outline(grid);
    if (give_verdict(grid->extent, &guesses, &drawing, &placed->finding))
        return true;
    if (!reader->fallback.message[0])
        reader->fallback = placed->finding;
    return false;
}

void read_page(struct page_reader *reader, uint32_t page, struct image image)
{
    struct pyramid pyramid = pyramid_create(image);
    struct seen_grid *grids = allocate(PAGE_MAX_GRIDS + 1, sizeof *grids);
    const size_t found = find_grids(&pyramid, grids, PAGE_MAX_GRIDS + 1);
    struct placed *placed = allocate(found, sizeof *placed);
    size_t count = 0;
    for (size_t i = 0; i < found && found <= PAGE_MAX_GRIDS; i++) {
        placed[count].finding = (struct finding){.page = page};
        count += read_grid(reader, &grids[i], &placed[count]);
    }
    count = drop_small_print(placed, count);
    for (size_t i = 0; i < count && count > 1; i++)
        placed[i].finding.page = MAX(page, 1); /* so that each has a part */
    report_in_order(placed, count);
    if (found > PAGE_MAX_GRIDS)
        report_error(page, "the page has more grids than the limit of %d", PAGE_MAX_GRIDS);
    reader->reported |= count || found > PAGE_MAX_GRIDS;
    free(placed);
    free(grids);
    pyramid_free(&pyramid);
}

void read_pages_end(struct page_reader *reader)
{
    if (!reader->reported && reader->fallback.message[0])
        report(&reader->fallback);
    else if (!reader->reported)
        report_error(0, "no Sudoku grid was found");
    free(reader->network);
}
