#include "read/drawn/view.h"

/* A view has the rows of two grids, and so many more. */
enum { SPARE_ROWS = 10 };

static blanks blanks_in_use(const struct held_row *rows, size_t count)
{
    enum { SAMPLE = 4 };
    blanks used = 0;
    for (size_t i = 0, seen = 0; i < count && (seen < SAMPLE || !used); i++)
        if ((rows[i].top || rows[i].used & BLANK_NULL) && rows[i].count >= MIN_SIZE) {
            used |= rows[i].used;
            seen++;
        }
    return used;
}

/* A line of nothing but blanks is a row only with this grid's blank, or among more of its kind. */
static bool is_rule(const struct held_row *rows, size_t count, size_t index, blanks used)
{
    const struct held_row *row = &rows[index];
    if (row->top || row->used & (used | BLANK_ZERO) ||
        (row->style == STYLE_FIELDS && row->used == BLANK_EMPTY && !used))
        return false;
    if (!used && row->used == BLANK_DOT)
        return false;
    size_t first = index, last = index;
    while (first > 0 && !rows[first - 1].top && rows[first - 1].used == row->used)
        first--;
    while (last + 1 < count && !rows[last + 1].top && rows[last + 1].used == row->used)
        last++;
    return last - first + 1 < MIN_SIZE || last - first + 1 < row->count;
}

/* Where blanks are written out, an empty field at either end is margin, or a stray delimiter's. */
static void trim_empty_fields(struct held_row *row, blanks used)
{
    if (row->style != STYLE_FIELDS || !(used & ~BLANK_EMPTY) || !(row->used & BLANK_EMPTY))
        return;
    size_t first, end;
    row_filled_part(row, &first, &end);
    if (end - first >= MIN_SIZE && !memchr(row->cells + first, SYMBOL_EMPTY, end - first))
        row_crop(row, first, end - first);
}

/* The length that best fits as many rows as it has cells. */
static size_t likely_size(const struct view *view)
{
    enum { SAMPLE = 4 };
    size_t best = view->row[0]->count, best_score = 0;
    for (size_t i = 0; i < MIN(view->count, SAMPLE); i++) {
        const size_t size = view->row[i]->count, rows = MIN(size, view->count);
        size_t matches = 0;
        for (size_t k = 0; k < rows; k++)
            matches += view->row[k]->count == size;
        if (size >= MIN_SIZE && 1000 * matches / MAX(rows, 1) > best_score) {
            best_score = 1000 * matches / MAX(rows, 1);
            best = size;
        }
    }
    return best;
}

void view_look(struct view *view, struct grids *grids)
{
    struct held_row *rows = grids->rows + grids->first;
    view->used = blanks_in_use(rows, grids->count);
    view->count = 0;
    size_t width = 0; /* of the first row with a clue */
    for (size_t i = 0; i < grids->count && !width; i++) {
        trim_empty_fields(&rows[i], view->used);
        if (rows[i].top && rows[i].used & view->used)
            width = rows[i].count;
    }
    unsigned gap = 0;
    for (size_t i = 0;
         i < grids->count && view->count < 2 * (width ? width : LONGEST_ROW) + SPARE_ROWS; i++) {
        struct held_row *row = &rows[i];
        gap += row->gap;
        trim_empty_fields(row, view->used);
        const bool ruled = !row->top && width && row->count != width && row->used != BLANK_ZERO &&
                           row->used != BLANK_DOT;
        if (ruled || is_rule(rows, grids->count, i, view->used)) {
            gap += GAP_BORDER;
            continue;
        }
        view->gap[view->count] = gap;
        view->row[view->count++] = row;
        gap = 0;
    }
    if (view->count == 0)
        return;
    view->size = likely_size(view);
    /* Past a whole grid, a row of quite another length starts something new. */
    for (size_t i = view->size; i < view->count; i++)
        if (distance(view->row[i]->count, view->size) > (view->size > 6 ? 2 : 1))
            view->count = MAX(i, 1);
}

size_t view_band(const struct view *view)
{
    size_t band = 1;
    while (band < view->size && !gap_before(view, band))
        band++;
    if (band >= view->size || view->size % band)
        return 0;
    for (size_t row = band; row < view->size; row++)
        if (gap_before(view, row) != (row % band ? 0 : gap_before(view, band)))
            return 0;
    return band;
}

static bool has_gaps(const struct view *view)
{
    for (size_t row = 1; row < view->count; row++)
        if (view->gap[row])
            return true;
    return false;
}

/* Whether the nine rows from `top` on repeat a digit in a column or a box. */
static bool rows_clash(const struct view *view, size_t top)
{
    unsigned columns[9] = {0}, boxes[9] = {0}, repeated = 0;
    for (size_t row = 0; row < 9; row++)
        for (size_t column = 0; column < 9; column++) {
            const symbol s = view->row[top + row]->cells[column];
            const unsigned bit = s >= 1 && s <= 9 ? 1U << s : 0;
            unsigned *box = &boxes[row / 3 * 3 + column / 3];
            repeated |= (columns[column] | *box) & bit;
            columns[column] |= bit;
            *box |= bit;
        }
    return repeated;
}

/* Whether all the grids that start at `top`, and at every ninth row from there, clash; or none. */
static bool grids_clash(const struct view *view, size_t top, bool all)
{
    for (; top + 9 <= view->count; top += 9)
        if (rows_clash(view, top) != all)
            return false;
    return true;
}

/* Near the end, where less is to be seen, the rows that are left must also make whole grids. */
static bool realigns_after(const struct view *view, size_t rows)
{
    const bool near_end = view->count < 2 * 9 + SPARE_ROWS;
    return view->count >= rows + 9 && !(near_end && (view->count - rows) % 9) &&
           grids_clash(view, rows, false);
}

/*
 * Where nothing stands between 9x9 grids, one row too few or too many would shift all that follow,
 * and shifted grids clash. So the first has eight rows, or ten, if those after it clash as they
 * stand, and do not when counted from there.
 */
static size_t rows_of_gapless_grid(const struct view *view)
{
    const size_t size = view->size;
    if (view->count == size + 2 && size > 6) /* two rows alone cannot start another grid */
        return size + 2;
    for (size_t row = 0; row < view->count; row++)
        if (size != 9 || view->row[row]->count != 9)
            return size;
    if (!grids_clash(view, view->count < 2 * 9 ? 0 : 9, true))
        return 9;
    return realigns_after(view, 8) ? 8 : realigns_after(view, 10) ? 10 : 9;
}

size_t view_record_rows(const struct view *view)
{
    const size_t size = view->size;
    if (view->count <= size)
        return view->count;
    if (size < 2)
        return 1;
    /* A gap that is no wider than those within the grid, and then one that is: an extra row. */
    const size_t band = view_band(view);
    const unsigned after = gap_before(view, size), inner = gap_before(view, band ? band : 1);
    if (after <= inner && gap_before(view, size + 1) > inner &&
        (after || !gap_before(view, size - 1) || band == 1))
        return size + 1;
    if (band)
        return size;
    if (!after && gap_before(view, size - 1)) /* a missing row */
        return size - 1;
    if (!has_gaps(view))
        return rows_of_gapless_grid(view);
    /* A wider gap wins if a whole grid follows it, or nearly one that could not be the rest of
     * this. */
    size_t rows = size;
    for (size_t row = 1; row <= size + 2; row++) {
        const unsigned gap = gap_before(view, row);
        size_t next = row + 1;
        while (next < view->count && gap_before(view, next) < gap)
            next++;
        const bool grid_follows =
            gap_before(view, row + size) >= gap || (next - row + 3 > size && next % size);
        if (gap > after && grid_follows && (rows == size || gap >= gap_before(view, rows)))
            rows = row;
    }
    return rows;
}
