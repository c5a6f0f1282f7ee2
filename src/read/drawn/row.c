#include "read/drawn/row.h"

bool split_is_row(const struct line_split *split)
{
    const struct symbols *symbols = &split->symbols;
    if (symbols->count <= MAX_SIZE + 1 || symbols->count > LONGEST_ROW)
        return symbols->count <= LONGEST_ROW;
    /* It may be a 6x6 or an 8x8 on one line; but those repeat their values, and have no
     * large one. */
    unsigned seen = 0;
    bool repeats = false;
    for (size_t i = 0; i < symbols->count; i++) {
        const symbol s = symbols->items[i];
        if (s > 9 && s < SYMBOL_LETTER)
            return true;
        repeats |= s >= 1 && s <= 9 && seen >> s & 1;
        seen |= s <= 9 ? 1U << s : 0;
    }
    return split->style != STYLE_PACKED && !repeats;
}

static void sum_up(struct held_row *row)
{
    row->used = row->top = 0;
    for (size_t i = 0; i < row->count; i++) {
        const blanks blank = blank_of(row->cells[i]);
        row->used |= blank;
        row->top = blank ? row->top : MAX(row->top, row->cells[i]);
    }
}

void row_from_split(struct held_row *row, const struct line_split *split)
{
    row->count = (uint8_t)split->symbols.count;
    row->box_columns = (uint8_t)split->box_columns;
    row->style = split->style;
    row->marks = split->marks;
    memcpy(row->bad, split->symbols.bad, sizeof row->bad);
    memcpy(row->cells, split->symbols.items, sizeof row->cells);
    sum_up(row);
}

void row_crop(struct held_row *row, size_t first, size_t count)
{
    memmove(row->cells, row->cells + first, count);
    row->count = (uint8_t)count;
    row->box_columns = row->box_columns > first ? (uint8_t)(row->box_columns - first) : 0;
    sum_up(row);
}

void row_filled_part(const struct held_row *row, size_t *first, size_t *end)
{
    for (*end = row->count; *end && row->cells[*end - 1] == SYMBOL_EMPTY;)
        --*end;
    for (*first = 0; *first < *end && row->cells[*first] == SYMBOL_EMPTY;)
        ++*first;
}
