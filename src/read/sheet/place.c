#include "read/sheet/place.h"

enum {
    MOST_RIVALS = 16,
    WIDEST_EVEN_GAP = 8,
    /* So many grids are not evenly spaced by chance. It takes more if they are tiny, or have no
       rows between them, since those fit by chance much more often. */
    EVEN_BY_DESIGN = 4,
    EVEN_IF_WEAK = 8,
};

/* The squares that fit about one mark. */
struct rivals {
    size_t count;
    bool some_unique; /* even one that has been ruled out since */
    struct rival {
        struct square square;
        enum solutions solutions;
    } items[MOST_RIVALS];
};

int count_labels(const struct window *window, int64_t row, int column, bool down)
{
    int count = 0;
    for (symbol before = 0; column < SHEET_COLUMNS; count++) {
        const symbol s = window_cell(window, row, column);
        if (count ? !label_follows(s, before) : s > 1 && s != SYMBOL_LETTER)
            break;
        before = s;
        row += down;
        column += !down;
    }
    /* Labels over columns end with their grid; the next grid's may follow at once under it. */
    return count >= MIN_SIZE && (down || !(marks_from(window, row, column) & 1)) ? count : 0;
}

static bool spans_block_rows(const struct window *window, const struct square *square)
{
    return window->has_edges && window->ended && window->end - window->first == square->size;
}

bool is_whole_block(const struct window *window, const struct square *square)
{
    return spans_block_rows(window, square) && window->width == square->size;
}

static bool has_empty_edge(const struct square *square)
{
    return square->empty_rows || square->empty_columns;
}

/* The last grid over it in the block, or NULL. */
static const struct spacing *grid_above(const struct placer *placer, const struct square *square)
{
    const struct spacing *above = &placer->above[square->left + square->size / 2];
    return above->count && above->top >= placer->window.first ? above : NULL;
}

/* How the grids down to this one are spaced. */
static struct spacing spacing_to(const struct placer *placer, const struct square *square)
{
    const struct spacing *above = grid_above(placer, square);
    struct spacing spacing = {square->top, (int16_t)square->left, (int16_t)square->size,
                              .count = 1};
    const int64_t stride = above ? square->top - above->top : 0;
    if (above && above->left == square->left && above->size == square->size &&
        stride <= square->size + WIDEST_EVEN_GAP &&
        (above->count == 1 || above->stride == stride)) {
        spacing.stride = (uint16_t)stride;
        spacing.count = (uint16_t)MIN(above->count + 1, EVEN_IF_WEAK);
    }
    return spacing;
}

void placer_note(struct placer *placer, const struct square *square)
{
    const struct spacing spacing = spacing_to(placer, square);
    for (int i = 0; i < square->size; i++)
        placer->above[square->left + i] = spacing;
}

/* Marks right under a square are a row too many, unless they start more grids, or label one. A cut
 * in the wrong place makes most of those clash. */
static bool tops_a_stack(const struct placer *placer, struct square square)
{
    const struct window *window = &placer->window;
    if (count_labels(window, square.top + square.size, square.left, false) == square.size)
        return true;
    int clashes = square_clashes(window, &square, placer->box);
    for (int grids = 1; square.touches && grids < EVEN_BY_DESIGN; grids++) {
        square.top += square.size;
        if (!square_fits(window, &square))
            return false;
        clashes += square_clashes(window, &square, placer->box);
    }
    return clashes <= !square.empty_rows;
}

/* How many more grids follow at that stride, up to `most`. -1 if some mark does not keep to it. */
static int count_ahead(const struct placer *placer, struct square square, int stride, int most)
{
    const struct window *window = &placer->window;
    for (int count = 0; count < most; count++) {
        struct area rest = {square.top + square.size, window->end, square.left,
                            square.left + square.size};
        square.top += stride;
        if (!area_has_marks(window, rest) ||
            (!window->ended && square.top + square.size >= window->end))
            return count;
        rest.bottom = square.top;
        if (area_has_marks(window, rest) || !square_fits(window, &square) ||
            square_clashes(window, &square, placer->box))
            return -1;
    }
    return most;
}

static bool is_evenly_spaced(const struct placer *placer, const struct rival *rival)
{
    const struct square *square = &rival->square;
    if (square->starts_alone && square->touches)
        return false; /* numbers over grids are evenly spaced too */
    const struct spacing spacing = spacing_to(placer, square);
    /* An empty row may stand in for one that was deleted, which also moves all below it. */
    if (square->empty_rows &&
        (rival->solutions == SOLUTIONS_NONE || (spacing.count == 1 && grid_above(placer, square))))
        return false;
    const int first = spacing.stride ? spacing.stride : square->size,
              last = spacing.stride ? spacing.stride : square->size + WIDEST_EVEN_GAP;
    for (int stride = first; stride <= last; stride++) {
        const bool weak = stride == square->size || square->size == MIN_SIZE;
        const int needed = (weak ? EVEN_IF_WEAK : EVEN_BY_DESIGN) - spacing.count;
        if (count_ahead(placer, *square, stride, MAX(EVEN_IF_WEAK - spacing.count, 1)) >=
            MAX(needed, 0))
            return true;
    }
    return false;
}

static bool is_unique_at(const struct placer *placer, struct square square, int64_t top)
{
    square.top = top;
    return square_fits(&placer->window, &square) &&
           square_solutions(&placer->window, &square, placer->box) == SOLUTIONS_ONE;
}

/* It is one of several grids at even distances that each have one solution, and that reach from the
 * first row of a block of CSV to its last. A row more or less would not come out even. */
static bool fills_the_block(const struct placer *placer, const struct rival *rival)
{
    enum { WIDEST_GAP = 1 }; /* two could be one, and an empty row at the end */
    const struct window *window = &placer->window;
    const struct square square = rival->square;
    const struct spacing spacing = spacing_to(placer, &square);
    const int64_t above = square.top - window->first, last = window->end - square.size;
    if (!window->has_edges || !window->ended || last == window->first)
        return false;
    for (int stride = square.size; stride <= square.size + WIDEST_GAP; stride++) {
        if (above && (spacing.stride != stride || above % stride ||
                      spacing.count < MIN(above / stride + 1, EVEN_IF_WEAK)))
            continue;
        int64_t top = square.top;
        while (top < last && is_unique_at(placer, square, top) &&
               !area_has_marks(window, (struct area){top + square.size, top + stride, square.left,
                                                     square.left + square.size}))
            top += stride;
        if (top == last && is_unique_at(placer, square, top))
            return true;
    }
    return false;
}

static bool is_large_and_unique(const struct placer *placer, const struct rival *rival)
{
    (void)placer;
    return rival->solutions == SOLUTIONS_ONE && !is_small(&rival->square);
}

static bool has_row_labels(const struct window *window, const struct square *square)
{
    return square->left > 0 &&
           count_labels(window, square->top, square->left - 1, true) == square->size;
}

static bool is_labelled(const struct placer *placer, const struct rival *rival)
{
    const struct window *window = &placer->window;
    const struct square *square = &rival->square;
    return (square->top > window->first &&
            count_labels(window, square->top - 1, square->left, false) == square->size) ||
           has_row_labels(window, square);
}

static bool is_solvable(const struct placer *placer, const struct rival *rival)
{
    (void)placer;
    return rival->solutions != SOLUTIONS_NONE;
}

/* Keeps those for which the evidence holds, unless it holds for none. Returns how many it holds
 * for. */
static size_t narrow(const struct placer *placer, struct rivals *rivals,
                     bool (*holds)(const struct placer *, const struct rival *))
{
    size_t kept = 0;
    for (size_t i = 0; i < rivals->count; i++)
        if (holds(placer, &rivals->items[i]))
            rivals->items[kept++] = rivals->items[i];
    rivals->count = kept ? kept : rivals->count;
    return kept;
}

/* Being the last rival is not enough where another reading needs no rival: an empty row at an edge
 * may stand in for one that was deleted, and a first mark may be a number over another grid. */
static bool stands_by_itself(const struct window *window, const struct rival *rival)
{
    const struct square *square = &rival->square;
    const bool rows_known = spans_block_rows(window, square),
               columns_known = window->width == square->size;
    if (rival->solutions == SOLUTIONS_NONE)
        return (rows_known && columns_known) || (!square->has_gaps && !is_small(square));
    struct area under = square_area(square);
    under.top = under.bottom;
    under.bottom += 2;
    if (square->starts_alone && area_has_marks(window, under))
        return false;
    if (square->touches && is_small(square) &&
        (square->has_gaps || rival->solutions != SOLUTIONS_ONE))
        return false;
    const bool columns_sure = columns_known || square->empty_columns < 2;
    if (rival->solutions == SOLUTIONS_ONE)
        return !is_small(square) || (columns_sure && (rows_known || square->empty_rows < 2));
    if (rows_known)
        return columns_sure;
    return columns_sure &&
           (is_small(square) ? !square->has_gaps : !square->empty_rows && !square->starts_alone);
}

/* It could then be made of what that error has left over. */
static bool follows_an_error(const struct placer *placer, const struct square *square)
{
    for (int i = 0; (square->has_gaps || square->touches) && i < square->size; i++)
        if (square->top < placer->spoiled_to[square->left + i])
            return true;
    return false;
}

void placer_note_error(struct placer *placer, struct area area)
{
    for (int column = MAX(area.left - 2, 0); column < MIN(area.right + 2, SHEET_COLUMNS); column++)
        placer->spoiled_to[column] = area.bottom + 2;
}

/* True if the evidence leaves one rival. */
static bool settle(struct placer *placer, struct rivals *rivals)
{
    for (struct rival *rival = rivals->items; rival < rivals->items + rivals->count; rival++) {
        rival->solutions = square_solutions(&placer->window, &rival->square, placer->box);
        placer->failed |= rival->solutions == SOLUTIONS_NO_MEMORY;
        rivals->some_unique |= rival->solutions == SOLUTIONS_ONE;
    }
    if (narrow(placer, rivals, is_large_and_unique) == 1)
        return true;
    if (narrow(placer, rivals, is_labelled) == 1 &&
        has_row_labels(&placer->window, &rivals->items->square) &&
        rivals->items->solutions != SOLUTIONS_NONE)
        return true;
    const bool spaced =
        narrow(placer, rivals, is_evenly_spaced) || narrow(placer, rivals, fills_the_block);
    narrow(placer, rivals, is_solvable);
    if (rivals->some_unique && rivals->items->solutions != SOLUTIONS_ONE)
        return false; /* the evidence disagrees */
    return rivals->count == 1 && (spaced || (stands_by_itself(&placer->window, rivals->items) &&
                                             !follows_an_error(placer, &rivals->items->square)));
}

/* The mark is in a grid's first row, or in its second if that one is empty. */
static void find_rivals(const struct placer *placer, int64_t row, int column, struct rivals *rivals)
{
    static const int sizes[] = {25, 24, 22, 21, 20, 18, 16, 15, 14, 12, 10, 9, 8, 6, 4};
    const struct window *window = &placer->window;
    /* The columns that have marks in the first so many rows, with the mark's own as bit 32. */
    uint64_t columns[MAX_SIZE + 1] = {0};
    for (int i = 0; i < MIN(MAX_SIZE, window->width); i++)
        columns[i + 1] = columns[i] | marks_from(window, row + i, column - 32);
    rivals->count = 0;
    rivals->some_unique = false;
    for (const int *size = sizes; size < sizes + COUNT_OF(sizes); size++)
        for (int left = MAX(column - *size + 1, 0); left <= MIN(column, window->width - *size);
             left++)
            for (int above = 0; above <= (row > window->first); above++) {
                const uint64_t about = columns[*size - above] >> (32 - column + left - 1);
                const bool may_fit = about & 6 && !(about & (1 | 2ULL << *size));
                struct square square = {row - above, left, .size = *size};
                if (may_fit && rivals->count < MOST_RIVALS && square_fits(window, &square) &&
                    (!square.touches || tops_a_stack(placer, square)))
                    rivals->items[rivals->count++].square = square;
            }
}

/* Most grids need no solving to be placed. */
static bool is_plain(const struct placer *placer, const struct square *square)
{
    if (is_whole_block(&placer->window, square) || square->marks == square->size * square->size)
        return true;
    if (square->touches || follows_an_error(placer, square))
        return false;
    return !square->has_gaps ||
           (!is_small(square) && !has_empty_edge(square) && !square->starts_alone &&
            !square_clashes(&placer->window, square, placer->box));
}

enum placing place_grid(struct placer *placer, int64_t row, int column, struct square *found)
{
    struct rivals rivals;
    find_rivals(placer, row, column, &rivals);
    if (!rivals.count)
        return PLACING_NONE;
    const bool sure =
        (rivals.count == 1 && is_plain(placer, &rivals.items->square)) || settle(placer, &rivals);
    *found = rivals.items->square;
    if (sure)
        return PLACING_SURE;
    return rivals.items->solutions == SOLUTIONS_NONE ||
                   (found->starts_alone && !rivals.some_unique &&
                    (found->touches || found->empty_rows))
               ? PLACING_UNLIKELY
               : PLACING_DOUBTFUL;
}
