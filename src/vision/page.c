#include "vision/page.h"

#include <stdio.h>
#include <stdlib.h>

#include "vision/judge/glare.h"
#include "vision/judge/settle.h"
#include "vision/judge/verdict.h"
#include "vision/report.h"

struct placed {
    struct finding finding;
    enum standing standing;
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

/* Moves the grids that deserve a record to the front, and returns how many they are. */
static size_t keep_worthy(struct placed *grids, size_t count)
{
    float widest_read = 0;
    bool any_whole = false;
    for (size_t i = 0; i < count; i++) {
        any_whole |= grids[i].standing >= STANDING_ANSWER;
        if (grids[i].finding.kind == FINDING_PUZZLE)
            widest_read = MAX(widest_read, cell_side(&grids[i].outline));
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const enum standing standing = grids[i].standing;
        /* A newspaper prints yesterday's solution at about half the puzzle's width, and a
         * photograph of one puzzle often shows a piece of the next. Neither is worth an error. */
        const bool small = cell_side(&grids[i].outline) <= 0.55F * widest_read;
        if (standing == STANDING_PUZZLE || (standing == STANDING_ANSWER && !small) ||
            (standing == STANDING_PIECE && !any_whole))
            grids[kept++] = grids[i];
    }
    return kept;
}

/* Neither lost digits nor a rule in words can be seen, so only uniqueness vouches for the grid. */
static void heed_notes(const struct page_notes *notes, struct finding *finding)
{
    if (finding->kind != FINDING_PUZZLE || !(notes->flawed || notes->rule))
        return;
    const unsigned solutions = count_solutions(finding->shape, finding->cells);
    if (solutions == 1 || (solutions == 0 && !notes->flawed))
        return;
    char digits[FINDING_CELLS + 1] = "";
    for (unsigned cell = 0; cell < shape_cells(finding->shape); cell++)
        digits[cell] = ".123456789"[finding->cells[cell]];
    finding->kind = FINDING_ERROR;
    if (notes->flawed)
        (void)snprintf(finding->message, sizeof finding->message,
                       "the picture is damaged, and the grid has no single solution; read as %s",
                       digits);
    else
        (void)snprintf(finding->message, sizeof finding->message,
                       "the digits alone have several solutions, and the text says \"%s\", which "
                       "is a rule that is not read from a picture; read as %s",
                       notes->rule, digits);
}

static struct placed read_grid(struct page_reader *reader, uint32_t page, struct seen_grid *grid)
{
    struct guesses guesses;
    reader->network = reader->network ?: network_create();
    guess_digits(reader->network, grid, &guesses);
    doubt_hidden(grid, &guesses);
    const struct drawing drawing = examine_drawing(grid, &guesses);
    struct placed placed = {.finding.page = page, .outline = grid_outline(grid)};
    placed.standing = give_verdict(grid->extent, &guesses, &drawing, &placed.finding);
    heed_notes(&reader->notes, &placed.finding);
    if (placed.standing == STANDING_STRAY && !reader->stray.message[0])
        reader->stray = placed.finding;
    return placed;
}

/* Returns how many it has reported. */
static size_t read_grids(struct page_reader *reader, uint32_t page, struct seen_grid *grids,
                         size_t count)
{
    struct placed *placed = allocate(count, sizeof *placed);
    for (size_t i = 0; i < count; i++)
        placed[i] = read_grid(reader, page, &grids[i]);
    count = keep_worthy(placed, count);
    for (size_t i = 0; i < count && count > 1; i++)
        placed[i].finding.page = MAX(page, 1); /* so that each has a part */
    report_in_order(placed, count);
    free(placed);
    return count;
}

void read_page(struct page_reader *reader, uint32_t page, struct image image)
{
    struct pyramid pyramid = pyramid_create(image);
    struct seen_grid *grids = allocate(PAGE_MAX_GRIDS + 1, sizeof *grids);
    const size_t found = find_grids(&pyramid, grids, PAGE_MAX_GRIDS + 1);
    const bool too_many = found > PAGE_MAX_GRIDS;
    const bool has_grids = too_many || read_grids(reader, page, grids, found);
    if (too_many)
        report_error(page, "the page has more grids than the limit of %d", PAGE_MAX_GRIDS);
    if (reader->notes.flawed && !has_grids)
        report_error(page, "the picture is damaged, and no grid can be made out");
    reader->reported |= has_grids || reader->notes.flawed;
    free(grids);
    pyramid_free(&pyramid);
}

void read_pages_end(struct page_reader *reader)
{
    if (!reader->reported && reader->stray.message[0])
        report(&reader->stray);
    else if (!reader->reported)
        report_error(0, "no Sudoku grid was found");
    free(reader->network);
}
