#include "read/drawn/grids.h"

#include "read/cells.h"
#include "read/drawn/assemble.h"
#include "read/drawn/labels.h"
#include "read/drawn/lists.h"

enum { WIDEST_GAP = 100, LONGEST_TITLE = 10 };

void grids_init(struct grids *grids, struct shape box)
{
    memset(grids, 0, offsetof(struct grids, rows));
    grids->box = box;
}

static void drop_rows(struct grids *grids, size_t count)
{
    grids->count -= count;
    grids->first = grids->count ? grids->first + count : 0;
}

/* Takes a square of rows that are known to be one grid. */
static void take_square(struct grids *grids, struct held_row *rows, size_t size,
                        struct records *out)
{
    struct view view;
    view.count = view.size = size;
    for (size_t i = 0; i < size; i++) {
        view.row[i] = &rows[i];
        view.gap[i] = rows[i].gap;
    }
    assemble_grid(&view, size, grids->box, records_add(out, rows->line, FORM_GRID), out);
    grids->after_lines = false;
    grids->last_size = (unsigned)size;
}

/* Nine rows of nine, with a wider gap after them than any between, are a grid whatever follows. */
static bool take_evident_grid(struct grids *grids, struct records *out)
{
    struct held_row *rows = grids->rows + grids->first;
    if (grids->count < 9)
        return false;
    const unsigned after = grids->count > 9 ? rows[9].gap : grids->gap;
    blanks used = 0;
    for (size_t i = 0; i < 9; i++) {
        const bool maybe_border = !rows[i].top && rows[i].used & ~(BLANK_ZERO | BLANK_DOT);
        if (rows[i].count != 9 || maybe_border || (i > 0 && rows[i].gap >= after))
            return false;
        used |= rows[i].used;
    }
    if (used & (used - 1) || used == BLANK_EMPTY)
        return false;
    take_square(grids, rows, 9, out);
    drop_rows(grids, 9);
    return true;
}

/* A number or a date over a grid, or a count over a list. */
static bool starts_with_title(const struct grids *grids, const struct view *view)
{
    const struct held_row *row = view->row[0];
    if (row->style != STYLE_PACKED || row->count > LONGEST_TITLE)
        return row->count < MIN_SIZE - 1 && !grids->after_lines;
    if (view->count == 1)
        return !grids->after_lines && row->count != 9 &&
               (!grids->last_size || distance(row->count, grids->last_size) > 1);
    if (row->count == view->size && view->row[1]->count == view->size)
        return false;
    const bool like_a_row = distance(row->count, view->size) <= 2 &&
                            view->row[1]->style == STYLE_PACKED && !(row->used & ~view->used);
    const bool grid_follows = gap_before(view, view->size + 1) > 0 || view->size == 16;
    return row->count < MIN_SIZE - 1 ||
           (grid_follows && (!like_a_row || view->gap[1] > view->gap[MIN(2, view->count - 1)] ||
                             row->used & (row->used - 1)));
}

/* Sixteen cells are a 4x4 puzzle unless the rows about them make a 16x16. So with 36 and 64. */
static bool starts_with_whole_puzzle(const struct grids *grids, const struct view *view)
{
    size_t large = 0;
    if (view->row[0]->count > MAX_SIZE + 1) {
        for (size_t i = 0; i < view->count; i++)
            large += view->row[i]->top > 9 && view->row[i]->top < SYMBOL_LETTER;
        return large == 0;
    }
    if (view->size != 16 && (grids->last_size != 4 || distance(view->row[0]->count, 16) > 1))
        return false;
    const size_t rows = MIN(view->count, 16);
    bool empty = rows == 16;
    for (size_t i = 0; i < rows; i++) {
        large += view->row[i]->top > MIN_SIZE;
        empty &= !view->row[i]->top;
    }
    if (empty)
        return false;
    return large == 0 || (grids->last_size == 4 && large < 3) || (rows < 16 && 4 * large < rows);
}

/* Among puzzles that take a line each, a short line is a record of its own, unless a grid starts
 * there. */
static bool starts_with_cut_line(const struct view *view)
{
    size_t alike = 0;
    for (size_t i = 0; i < MIN(view->count, view->size); i++)
        alike += view->row[i]->count == view->size;
    return view->row[0]->style == STYLE_PACKED && 2 * alike <= view->size;
}

/* Drawn with spaces between its corners, a samurai has rows of three lengths. */
static size_t take_samurai(const struct held_row *rows, size_t count, struct records *out)
{
    static const uint8_t widths[] = {18, 18, 21, 9, 21, 18, 18}; /* by band */
    enum { ROWS = 3 * COUNT_OF(widths) };
    for (size_t i = 0; i < ROWS; i++)
        if (i == count || rows[i].count != widths[i / 3])
            return 0;
    record_reject(records_add(out, rows->line, FORM_GRID), rows->line, SAMURAI);
    return ROWS;
}

/* Returns how many of the view's rows it has used. */
static size_t take_from_view(struct grids *grids, struct view *view, struct records *out)
{
    if (starts_with_title(grids, view))
        return 1;
    if (starts_with_whole_puzzle(grids, view)) {
        assemble_line(view->row[0], grids->box, out);
        grids->last_size = view->row[0]->count <= MAX_SIZE ? MIN_SIZE : 0;
        return 1;
    }
    grids->after_lines &= starts_with_cut_line(view);
    const size_t rows = grids->after_lines ? 1 : view_record_rows(view);
    if (rows == 1)
        view->size = view->row[0]->count;
    grids->last_size = (unsigned)view->size;
    const enum form form = grids->after_lines ? FORM_LINE : FORM_GRID;
    assemble_grid(view, rows, grids->box, records_add(out, view->row[0]->line, form), out);
    return rows;
}

/* Takes what the rows start with, or at least its labels. Returns how many rows it has used. */
static size_t take_first(struct grids *grids, struct records *out)
{
    struct held_row *rows = grids->rows + grids->first;
    size_t used = take_list(rows, grids->count, out);
    if (used || (used = take_samurai(rows, grids->count, out)))
        return used;
    struct view view;
    view_look(&view, grids);
    if (view.count == 0)
        return grids->count;
    used = drop_labels(&view);
    if (used != SIZE_MAX)
        return (size_t)(view.row[used] - rows);
    return (size_t)(view.row[take_from_view(grids, &view, out) - 1] - rows) + 1;
}

struct held_row *grids_add_row(struct grids *grids, uint64_t line, struct records *out)
{
    while (grids->count == ROWS_AHEAD) {
        drop_rows(grids, take_first(grids, out));
        while (take_evident_grid(grids, out))
            continue;
    }
    if (grids->first + grids->count == COUNT_OF(grids->rows)) {
        memmove(grids->rows, grids->rows + grids->first, grids->count * sizeof *grids->rows);
        grids->first = 0;
    }
    struct held_row *row = &grids->rows[grids->first + grids->count++];
    row->line = line;
    row->gap = (uint8_t)grids->gap;
    grids->gap = 0;
    return row;
}

void grids_add_gap(struct grids *grids, enum gap gap, struct records *out)
{
    grids->gap = MIN(grids->gap + gap, WIDEST_GAP);
    if (grids->count == 9)
        take_evident_grid(grids, out);
}

void grids_end(struct grids *grids, struct records *out)
{
    grids->gap = END_GAP;
    while (grids->count)
        if (!take_evident_grid(grids, out))
            drop_rows(grids, take_first(grids, out));
    grids->gap = grids->last_size = 0;
}
