#include "read/block.h"

#include <limits.h>

enum { WIDEST_GAP = 100, END_GAP = INT_MAX, LONGEST_TITLE = 10 };

/* The block's first rows, without those that turned out to be borders. */
struct view {
    struct held_row *row[BLOCK_ROWS];
    unsigned gap[BLOCK_ROWS];
    size_t count, size;
    blanks used; /* by this grid */
};

void block_init(struct block *block, struct shape box)
{
    memset(block, 0, offsetof(struct block, rows));
    block->box = box;
}

void block_add_gap(struct block *block, enum gap gap)
{
    block->gap = MIN(block->gap + gap, WIDEST_GAP);
}

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

static blanks blanks_in_use(const struct block *block)
{
    enum { SAMPLE = 4 };
    blanks used = 0;
    for (size_t i = 0, seen = 0; i < block->count && (seen < SAMPLE || !used); i++)
        if (block->rows[i].has_clue && block->rows[i].count >= MIN_SIZE) {
            used |= block->rows[i].used;
            seen++;
        }
    return used;
}

/* A line of nothing but blanks is a row only with this grid's blank, or among more of its kind. */
static bool is_rule(const struct block *block, size_t index, blanks used)
{
    const struct held_row *row = &block->rows[index];
    if (row->has_clue || row->used & (used | BLANK_ZERO) ||
        (row->style == STYLE_FIELDS && row->used == BLANK_EMPTY && !used))
        return false;
    if (!used && row->used == BLANK_DOT)
        return false;
    size_t first = index, last = index;
    while (first > 0 && !block->rows[first - 1].has_clue &&
           block->rows[first - 1].used == row->used)
        first--;
    while (last + 1 < block->count && !block->rows[last + 1].has_clue &&
           block->rows[last + 1].used == row->used)
        last++;
    return last - first + 1 < MIN_SIZE || last - first + 1 < row->count;
}

/* Where blanks are written out, an empty field at either end comes from a stray delimiter. */
static void trim_empty_fields(struct held_row *row, blanks used)
{
    if (row->style != STYLE_FIELDS || !(used & ~BLANK_EMPTY) || row->count > sizeof row->items)
        return;
    size_t first = 0, end = row->count;
    while (first < end && row->items[first] == SYMBOL_EMPTY)
        first++;
    while (first < end && row->items[end - 1] == SYMBOL_EMPTY)
        end--;
    if (end - first >= MIN_SIZE && !memchr(row->items + first, SYMBOL_EMPTY, end - first)) {
        memmove(row->items, row->items + first, end - first);
        row->count = (uint8_t)(end - first);
        row->used &= (blanks)~BLANK_EMPTY;
    }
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

static void look(struct block *block, struct view *view)
{
    const blanks used = blanks_in_use(block);
    const bool padding = !used && block->rows[0].used == BLANK_EMPTY; /* under the last grid */
    view->used = block->cut_blanks = padding ? block->cut_blanks : used;
    view->count = 0;
    size_t width = 0; /* of the first row with a clue */
    for (size_t i = 0; i < block->count && !width; i++) {
        trim_empty_fields(&block->rows[i], view->used);
        if (block->rows[i].has_clue && block->rows[i].used & view->used)
            width = block->rows[i].count;
    }
    unsigned gap = 0;
    for (size_t i = 0; i < block->count && view->count < 2 * (width ? width : LONGEST_ROW) + 8;
         i++) {
        struct held_row *row = &block->rows[i];
        gap += row->gap;
        trim_empty_fields(row, view->used);
        const bool ruled = !row->has_clue && width && row->count != width &&
                           row->used != BLANK_ZERO && row->used != BLANK_DOT;
        if (ruled || is_rule(block, i, view->used)) {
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

static unsigned gap_before(const struct view *view, size_t row)
{
    return row < view->count ? view->gap[row] : row == view->count ? END_GAP : 0;
}

/* The rows in a band, if equal gaps part the first grid's rows evenly; else 0. */
static size_t drawn_band(const struct view *view)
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

/* How many rows belong to the first record. */
static size_t record_rows(const struct view *view)
{
    const size_t size = view->size;
    if (view->count <= size)
        return view->count;
    if (size < 2)
        return 1;
    const size_t band = drawn_band(view);
    const unsigned after = gap_before(view, size), inner = gap_before(view, band ? band : 1);
    if (after <= inner && gap_before(view, size + 1) > inner &&
        (after || !gap_before(view, size - 1) || band == 1))
        return size + 1;
    if (band)
        return size;
    if (!after && gap_before(view, size - 1))
        return size - 1;
    if (view->count == size + 2 && !after && size > 6 && !has_gaps(view))
        return size + 2;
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

/* A number or a date over a grid, or a count over a list. */
static bool starts_with_title(const struct block *block, const struct view *view)
{
    const struct held_row *row = view->row[0];
    if (view->count == 1 && row->used == BLANK_EMPTY && !row->has_clue)
        return true; /* a sheet's empty row, under a title */
    if (row->style != STYLE_PACKED || row->count > LONGEST_TITLE)
        return row->count < MIN_SIZE - 1 && !block->after_lines;
    if (view->count == 1)
        return !block->after_lines && row->count != 9 &&
               (!block->cut_size || distance(row->count, block->cut_size) > 1);
    if (row->count == view->size && view->row[1]->count == view->size)
        return false;
    const bool like_a_row = distance(row->count, view->size) <= 2 &&
                            view->row[1]->style == STYLE_PACKED && !(row->used & ~view->used);
    const bool grid_follows = gap_before(view, view->size + 1) > 0 || view->size == 16;
    return row->count < MIN_SIZE - 1 ||
           (grid_follows && (!like_a_row || view->gap[1] > view->gap[MIN(2, view->count - 1)] ||
                             row->used & (row->used - 1)));
}

static bool counts_up(const struct view *view, size_t first_row, size_t first_column, bool down,
                      size_t count)
{
    const symbol first = view->row[first_row]->items[first_column];
    for (size_t k = 0; k < count; k++)
        if (view->row[first_row + (down ? k : 0)]->items[first_column + (down ? 0 : k)] !=
            first + k)
            return false;
    return first <= 1 || first == SYMBOL_LETTER;
}

/* A 9x9 that starts at a sheet's second row and column. */
static bool has_margin(const struct view *view)
{
    bool margin = view->size == 10 && !view->row[0]->has_clue;
    for (size_t i = 0; margin && i < view->size; i++)
        margin =
            view->row[i]->items[0] == SYMBOL_EMPTY && !memchr(view->row[i]->items, 10, view->size);
    return margin;
}

/* In a sheet, a row that numbers the columns of exactly one grid, and a column that numbers its
 * rows. */
static bool drop_labels(struct view *view, size_t rows)
{
    const size_t size = view->size;
    const struct held_row *header = view->row[0];
    if (header->style != STYLE_FIELDS || size < MIN_SIZE || size > MAX_SIZE + 1 ||
        distance(header->count, size) > 1)
        return false;
    const size_t corner = header->count == size; /* its empty field may have been trimmed */
    if (rows == size + 1 && corner)
        return counts_up(view, 0, 0, false, size) ||
               (!header->has_clue && view->gap[1] == GAP_BORDER);
    if (rows != size || (corner && header->items[0] != SYMBOL_EMPTY))
        return false;
    if (!has_margin(view) &&
        (!counts_up(view, 0, corner, false, size - 1) || !counts_up(view, 1, 0, true, size - 1)))
        return false;
    for (size_t i = 1; i < rows; i++) {
        memmove(view->row[i]->items, view->row[i]->items + 1, MAX_SIZE + 1);
        view->row[i]->count--;
    }
    return true;
}

/* Sixteen cells are a 4x4 puzzle unless the rows about them make a 16x16. */
static bool starts_with_small_puzzle(const struct block *block, const struct view *view)
{
    if (view->size != 16 && (block->cut_size != 4 || distance(view->row[0]->count, 16) > 1))
        return false;
    size_t large = 0;
    const size_t rows = MIN(view->count, 16);
    for (size_t i = 0; i < rows; i++)
        large += !view->row[i]->small;
    return large == 0 || (block->cut_size == 4 && large < 3) || (rows < 16 && 4 * large < rows);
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

static struct shape drawn_box(const struct block *block, const struct view *view, unsigned size)
{
    const unsigned band = (unsigned)drawn_band(view);
    for (size_t i = 0; i < size; i++) {
        const unsigned columns = view->row[i]->box_columns;
        if (columns > 1 && columns < size && size % columns == 0)
            return shape_of_box(size / columns, columns);
    }
    return band > 1 && side_of(size) == 0 ? shape_of_box(band, size / band) : block->box;
}

static void add_cells(struct symbols *symbols, const struct held_row *row)
{
    if (!symbols->stranger[0])
        memcpy(symbols->stranger, row->stranger, sizeof row->stranger);
    memcpy(symbols->items + symbols->count, row->items, row->count);
    symbols->count += row->count;
}

/* True if the rows cannot make a grid; the record then says why. */
static bool reject_rows(const struct view *view, size_t rows, struct record *record)
{
    const size_t size = view->size;
    blanks used = 0;
    for (size_t i = 0; i < rows; i++)
        used |= view->row[i]->used;
    for (size_t i = 0; i < rows; i++) {
        const struct held_row *row = view->row[i];
        if (strlen(row->stranger) > 2 && span_trim(span_of(row->stranger), "123456789").length == 0)
            record_reject(record, row->line,
                          "'%s' looks like pencil marks; send only the clues, with 0 for a blank",
                          row->stranger);
        else if (row->count != size)
            record_reject(record, row->line, "%u cell%s in the row, expected %zu", row->count,
                          row->count == 1 ? "" : "s", size);
        else if (row->style == STYLE_APART && row->used == BLANK_EMPTY &&
                 used & ~(BLANK_EMPTY | (size == 16 ? BLANK_ZERO : 0)))
            record_reject(record, row->line, "a cell is missing from the row");
        if (record->result.status == STATUS_ERROR)
            return true;
    }
    if (rows == 1 && (size > 9 || size < MIN_SIZE) && view->row[0]->style == STYLE_PACKED)
        record_reject(record, record->origin.line, "%zu cell%s, expected 81", size,
                      size == 1 ? "" : "s");
    else if (size > MAX_SIZE)
        record_reject(record, record->origin.line,
                      "rows of %zu cells, and the largest grid is 25x25", size);
    else if (rows != size)
        record_reject(record, record->origin.line, "%zu row%s of %zu cells, expected %zu", rows,
                      rows == 1 ? "" : "s", size, size);
    return record->result.status == STATUS_ERROR;
}

/* Returns how many of the view's rows it has used. */
static size_t take_record(struct block *block, struct view *view, struct records *out)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    if (starts_with_title(block, view))
        return 1;
    if (starts_with_small_puzzle(block, view) && view->row[0]->count <= MAX_SIZE) {
        add_cells(&symbols, view->row[0]);
        symbols_to_puzzle(&symbols, &(struct drawing){0},
                          records_add(out, view->row[0]->line, FORM_LINE), out);
        block->cut_size = MIN_SIZE;
        return 1;
    }
    block->after_lines &= starts_with_cut_line(view);
    const size_t rows = block->after_lines ? 1 : record_rows(view);
    if (drop_labels(view, rows))
        return 1;
    if (rows == 1)
        view->size = view->row[0]->count;
    struct record *record =
        records_add(out, view->row[0]->line, block->after_lines ? FORM_LINE : FORM_GRID);
    block->cut_size = (unsigned)view->size;
    if (reject_rows(view, rows, record))
        return rows;
    uint64_t lines[MAX_SIZE];
    for (size_t i = 0; i < rows; i++) {
        add_cells(&symbols, view->row[i]);
        lines[i] = view->row[i]->line;
    }
    const struct drawing drawing = {drawn_box(block, view, (unsigned)rows), lines};
    symbols_to_puzzle(&symbols, &drawing, record, out);
    return rows;
}

static void cut_first_record(struct block *block, struct records *out)
{
    struct view view = {0};
    look(block, &view);
    size_t used = block->count;
    if (view.count)
        used = (size_t)(view.row[take_record(block, &view, out) - 1] - block->rows) + 1;
    block->count -= used;
    memmove(block->rows, block->rows + used, block->count * sizeof *block->rows);
}

void block_add_row(struct block *block, const struct row *row, uint64_t line, struct records *out)
{
    if (block->count == BLOCK_ROWS)
        cut_first_record(block, out);
    const struct symbols *symbols = &row->symbols;
    struct held_row *held = &block->rows[block->count++];
    *held = (struct held_row){
        .line = line,
        .gap = block->gap,
        .count = (uint8_t)symbols->count,
        .box_columns = (uint8_t)row->box_columns,
        .small = true,
        .style = row->style,
    };
    memcpy(held->stranger, symbols->stranger, strlen(symbols->stranger));
    memcpy(held->items, symbols->items, MIN(symbols->count, sizeof held->items));
    for (size_t i = 0; i < symbols->count; i++) {
        const blanks blank = blank_of(symbols->items[i]);
        held->used |= blank;
        held->has_clue |= !blank;
        held->small &= blank || symbols->items[i] <= MIN_SIZE;
    }
    block->gap = 0;
}

void block_end(struct block *block, struct records *out)
{
    while (block->count)
        cut_first_record(block, out);
    block->gap = block->cut_size = block->cut_blanks = 0;
}
