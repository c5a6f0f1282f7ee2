#include "read/sheet/square.h"

#include "grid/clash.h"
#include "solve/engines.h"
#include "solve/lanes/kernel.h"
#include "solve/trial.h"

bool is_usual_size(int size)
{
    return size == 4 || size == 6 || size == 8 || size == 9 || size == 12 || size == 16 ||
           size == 25;
}

/* Blanks and words are 0. Returns the highest value. */
static int read_values(const struct window *window, const struct square *square, uint8_t *values)
{
    const int size = square->size, cells = size * size;
    copy_area(window, square_area(square), values);
    uint8_t top_number = 0, letters = 0;
    for (int cell = 0; cell < cells; cell++) {
        const uint8_t s = values[cell], number = s < SYMBOL_LETTER ? s : 0;
        const bool letter = is_letter_symbol(s);
        values[cell] = letter ? s : number;
        letters |= letter;
        top_number = MAX(top_number, number);
    }
    int highest = top_number;
    for (int cell = 0; letters && cell < cells; cell++) {
        values[cell] = (uint8_t)symbol_value(
            values[cell], top_number ? ALPHABET_USUAL : ALPHABET_LETTERS, (unsigned)size);
        highest = MAX(highest, values[cell]);
    }
    return highest;
}

/* A title over a grid, or a note under it, is not that grid's empty row. */
static bool is_empty_row(const struct window *window, int64_t row, const struct square *square)
{
    for (int i = 0; i < square->size; i++)
        if (window_cell(window, row, square->left + i) != SYMBOL_EMPTY)
            return false;
    return true;
}

/* How many of the lines at the two ends are empty; -1 if two at one end are. */
static int empty_ends(uint32_t lines, int size)
{
    const uint64_t last_two = (uint64_t)lines << 2 >> size;
    return lines & 3 && last_two ? !(lines & 1) + !(last_two & 2) : -1;
}

static bool marks_fit(const struct window *window, struct square *square)
{
    const int size = square->size;
    const uint64_t inside = ((1ULL << size) - 1) << 1, sides = 1 | 2ULL << size;
    uint64_t columns = 0, taken = 0;
    uint32_t rows = 0;
    square->marks = 0;
    for (int i = 0; i < size && square->top + i < window->end; i++) {
        const struct sheet_row *row = window_row(window, square->top + i);
        const uint64_t marks = columns_from(&row->marks, square->left - 1);
        if (marks & sides)
            return false;
        columns |= marks & inside;
        rows |= (uint32_t)((marks & inside) != 0) << i;
        taken |= columns_from(&row->taken, square->left - 1);
        square->marks += __builtin_popcountll(marks & inside);
    }
    const int first = rows ? __builtin_ctz(rows) : 0;
    const uint64_t first_row = marks_from(window, square->top + first, square->left - 1) & inside;
    square->starts_alone = !(first_row & (first_row - 1)) && !(rows >> first & 2);
    square->has_gaps = columns != inside || rows != inside >> 1;
    square->empty_rows = empty_ends(rows, size);
    square->empty_columns = empty_ends((uint32_t)(columns >> 1), size);
    square->touches = marks_from(window, square->top + size, square->left - 1) & inside;
    return !(taken & inside) && square->empty_rows >= 0 && square->empty_columns >= 0 &&
           (rows & 1 || is_empty_row(window, square->top, square)) &&
           (rows >> (size - 1) || is_empty_row(window, square->top + size - 1, square));
}

bool square_fits(const struct window *window, struct square *square)
{
    const int size = square->size;
    if (square->top < window->first || square->left + size > window->width ||
        (window->has_edges && square->top + size > window->end) || !marks_fit(window, square))
        return false;
    uint8_t values[MAX_CELLS];
    const int highest = read_values(window, square, values);
    int clues = 0, too_large = 0;
    uint32_t used = 0;
    for (int cell = 0; cell < size * size; cell++) {
        clues += values[cell] != 0;
        too_large += values[cell] > size;
        used |= (uint32_t)(values[cell] != 0) << MIN(values[cell], MAX_SIZE + 1);
    }
    /* Smaller grids and the numbers over them can fill a square, but do not have all its values. */
    if (square->has_gaps && size >= 9 && __builtin_popcount(used) < size - 1)
        return false;
    const int written_blanks = square->marks - clues;
    if (square->has_gaps && (written_blanks >= (is_small(square) ? 1 : size) || clues < size))
        return false;
    if (!is_usual_size(size))
        return highest == size && !square->empty_rows && !square->empty_columns;
    return too_large <= (size >= 9) && (highest >= size - 1 || square->marks == size * size);
}

static struct shape shape_of(const struct square *square, struct shape box)
{
    return box.size == square->size ? box : shape_of_size((unsigned)square->size);
}

bool square_clashes(const struct window *window, const struct square *square, struct shape box)
{
    uint8_t values[MAX_CELLS];
    struct clash clash;
    return read_values(window, square, values) > square->size ||
           find_clash(shape_of(square, box), values, &clash);
}

static enum order never_stop(struct search *search)
{
    (void)search;
    return ORDER_GO_ON;
}

enum solutions square_solutions(const struct window *window, const struct square *square,
                                struct shape box)
{
    enum { MOST_GUESSES = 10000 };
    if (square_clashes(window, square, box))
        return SOLUTIONS_NONE;
    if (square->size > 9)
        return SOLUTIONS_SEVERAL;
    uint8_t values[MAX_CELLS];
    candidates allowed[MAX_CELLS];
    (void)read_values(window, square, values);
    const struct puzzle puzzle = {values, .shape = shape_of(square, box)};
    puzzle_candidates(&puzzle, allowed);
    struct search search = {puzzle.shape, .branch = allowed, .kernel = kernel_find("auto"),
                            .poll = never_stop};
    struct trial trial = {square->size == 9 ? search_lanes : search_general, .limit = 2,
                          .budget = MOST_GUESSES};
    const enum trial_outcome outcome = trial_run(&trial, &search);
    if (outcome != TRIAL_DECIDED)
        return outcome == TRIAL_NO_MEMORY ? SOLUTIONS_NO_MEMORY : SOLUTIONS_SEVERAL;
    return trial.solutions > 1 ? SOLUTIONS_SEVERAL
           : trial.solutions   ? SOLUTIONS_ONE
                               : SOLUTIONS_NONE;
}
