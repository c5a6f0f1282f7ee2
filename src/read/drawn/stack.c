#include "read/drawn/stack.h"

enum {
    /* A grid costs more than a clash, or a clash would be cured by cutting its grid in two. */
    GRID_COST = 3,
    CLASH_COST = 2,
    NO_WAY = 1000,
    /* So many grids are not evenly spaced by chance. */
    EVEN_BY_DESIGN = 4,
    WIDEST_EVEN_GAP = 5,
};

_Static_assert(ROWS_AHEAD <= UINT8_MAX, "a grid's top is kept in a byte");

void stack_doubt(struct stack *stack)
{
    for (size_t i = 0; i < stack->count; i++)
        stack->grids[i].unclear = true;
}

static void add_grid(struct stack *stack, size_t top, bool clashes)
{
    stack->grids[stack->count++] = (struct grid_place){.top = (uint8_t)top};
    stack->clashes += clashes;
}

/* Keeps the cheaper stack. Of two that cost the same, neither can be trusted. */
static void keep_better(struct stack *best, const struct stack *other)
{
    const size_t cost = GRID_COST * other->count + CLASH_COST * other->clashes,
                 best_cost = GRID_COST * best->count + CLASH_COST * best->clashes;
    if (other->count && (!best->count || cost < best_cost))
        *best = *other;
    else if (other->count && cost == best_cost)
        stack_doubt(best);
}

static bool holds_all_clues(const struct sheet_rows *sheet, size_t size, size_t top, size_t stride)
{
    for (size_t row = top; row < sheet->bottom; row++) {
        const size_t within = (row - top) % stride;
        const bool cut_off = row - within + size > sheet->height && !sheet->goes_on;
        if (sheet->rows[row].top && (within >= size || cut_off))
            return false;
    }
    return true;
}

static struct stack spaced_evenly(const struct sheet_rows *sheet, size_t size, size_t left,
                                  size_t top, size_t stride)
{
    struct stack stack = {.size = size, .left = left};
    if (holds_all_clues(sheet, size, top, stride))
        for (; top < sheet->bottom && top + size <= sheet->height; top += stride)
            add_grid(&stack, top, sheet_clashes(sheet, top, left, size));
    return stack;
}

/* As a program writes them, with no row above, between or under them. Some may be empty. */
static struct stack flush(const struct sheet_rows *sheet, size_t size, size_t left)
{
    const bool fills =
        sheet->bottom + size > sheet->height && (sheet->goes_on || sheet->height % size == 0);
    return fills ? spaced_evenly(sheet, size, left, 0, size) : (struct stack){0};
}

/* The end of the held rows may spare a stack one grid, so only clashes count. */
static bool clashes_less(const struct stack *stack, const struct stack *than)
{
    return stack->count && (!than->count || stack->clashes < than->clashes);
}

static struct stack best_at_stride(const struct sheet_rows *sheet, size_t size, size_t left,
                                   size_t stride)
{
    struct stack best = {0};
    for (size_t top = sheet->top - MIN(sheet->top, size - 1);
         top <= sheet->top && top + (EVEN_BY_DESIGN - 1) * stride < sheet->bottom; top++) {
        const struct stack stack = spaced_evenly(sheet, size, left, top, stride);
        if (clashes_less(&stack, &best))
            best = stack;
        else if (stack.count && stack.clashes == best.clashes)
            stack_doubt(&best);
    }
    return best;
}

/* True if no other stack can clash less. */
static bool is_clean(const struct stack *stack)
{
    return stack->count && !stack->clashes;
}

static struct stack less_clashing(struct stack preferred, struct stack other)
{
    return clashes_less(&other, &preferred) ? other : preferred;
}

/* Sparse grids seldom clash when cut in the wrong places, so empty rows that recur come first. */
static struct stack spaced_regularly(const struct sheet_rows *sheet, size_t size, size_t left)
{
    struct stack best = {0};
    for (size_t gap = WIDEST_EVEN_GAP; gap > 0; gap--)
        best = less_clashing(best, best_at_stride(sheet, size, left, size + gap));
    best = less_clashing(best, flush(sheet, size, left));
    return is_clean(&best) ? best : less_clashing(best, best_at_stride(sheet, size, left, size));
}

/* The least cost of holding the clues from each row on, and that with a grid at the row. */
struct costs {
    uint16_t from[ROWS_AHEAD + 1], with_grid[ROWS_AHEAD];
    bool clashes[ROWS_AHEAD];
};

static void find_costs(const struct sheet_rows *sheet, size_t size, size_t left,
                       struct costs *costs)
{
    costs->from[sheet->height] = 0;
    size_t next_clue = SIZE_MAX;
    for (size_t row = sheet->height; row-- > 0;) {
        const bool has_clue = sheet->rows[row].top, whole = row + size <= sheet->height;
        next_clue = has_clue ? row : next_clue;
        unsigned cost = sheet->goes_on && !whole ? GRID_COST : NO_WAY;
        if (whole && next_clue < row + size && costs->from[row + size] < NO_WAY) {
            costs->clashes[row] = sheet_clashes(sheet, row, left, size);
            cost = GRID_COST + (costs->clashes[row] ? CLASH_COST : 0U) + costs->from[row + size];
        }
        costs->with_grid[row] = (uint16_t)cost;
        costs->from[row] = (uint16_t)(has_clue ? cost : MIN(cost, costs->from[row + 1]));
    }
}

enum leaning { HIGHEST, LOWEST };

/* Of the cheapest stacks, the one whose grids stand highest or lowest. */
static struct stack cheapest(const struct sheet_rows *sheet, size_t size, size_t left,
                             const struct costs *costs, enum leaning leaning)
{
    struct stack stack = {.size = size, .left = left};
    for (size_t row = 0; costs->from[0] < NO_WAY && row + size <= sheet->height;) {
        const bool may_wait = !sheet->rows[row].top && costs->from[row + 1] == costs->from[row];
        if (may_wait && (leaning == LOWEST || costs->with_grid[row] != costs->from[row])) {
            row++;
        } else {
            add_grid(&stack, row, costs->clashes[row]);
            row += size;
        }
    }
    return stack;
}

static struct stack spaced_freely(const struct sheet_rows *sheet, size_t size, size_t left)
{
    struct costs costs = {0};
    find_costs(sheet, size, left, &costs);
    struct stack high = cheapest(sheet, size, left, &costs, HIGHEST);
    const struct stack low = cheapest(sheet, size, left, &costs, LOWEST);
    for (size_t i = 0; i < high.count; i++)
        high.grids[i].unclear = i >= low.count || low.grids[i].top != high.grids[i].top;
    return high;
}

static size_t grids_with_clues(const struct sheet_rows *sheet, const struct stack *stack)
{
    size_t count = 0;
    for (size_t i = 0; i < stack->count; i++) {
        bool has_clue = false;
        for (size_t row = 0; row < stack->size; row++)
            has_clue |= sheet->rows[stack->grids[i].top + row].top != 0;
        count += has_clue;
    }
    return count;
}

/* Sparse grids may fit in several ways. A regular way is then the one meant, unless it is a short
 * one that cuts them into more pieces than it must. */
static struct stack stack_in_columns(const struct sheet_rows *sheet, size_t size, size_t left)
{
    const struct stack regular = spaced_regularly(sheet, size, left);
    const bool by_design = regular.count >= EVEN_BY_DESIGN;
    if (by_design && is_clean(&regular))
        return regular;
    const struct stack irregular = spaced_freely(sheet, size, left);
    const bool cuts = !by_design && grids_with_clues(sheet, &regular) > irregular.count;
    return cuts ? irregular : less_clashing(regular, irregular);
}

struct stack stack_grids(const struct sheet_rows *sheet, size_t size)
{
    /* A proper puzzle has at most one empty column at each side, and so three ways to stand. If
     * junk has more, these are enough to show that it is in doubt. */
    const size_t first = sheet->right - MIN(sheet->right, size),
                 last = MIN(sheet->left, sheet->width - size);
    struct stack best = {0};
    for (size_t left = first; left <= MIN(last, first + 2); left++) {
        const struct stack stack = stack_in_columns(sheet, size, left);
        keep_better(&best, &stack);
    }
    if (last > first + 2)
        stack_doubt(&best);
    return best;
}
