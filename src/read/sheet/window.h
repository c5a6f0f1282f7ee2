/*
 * The rows of a sheet that are at hand: a long sheet passes through this window. A cell is empty, a
 * mark (a value, or a blank that is written out), or a word. Marks are what grids are made of.
 */
#pragma once

#include "read/symbols.h"

enum { SHEET_COLUMNS = 1024, WINDOW_ROWS = 256, MOST_WORDS = 24, LONGEST_WORD = 21 };

/* A bit for each column, after 64 that are never set, so that a slice may start left of A. */
struct column_set {
    uint64_t words[SHEET_COLUMNS / 64 + 3];
};

struct sheet_word {
    uint16_t column;
    char text[LONGEST_WORD + 1]; /* its start, made printable */
    bool names_number;           /* as "Puzzle" and "Level:" may */
};

struct sheet_row {
    uint64_t number, line;   /* in the sheet, and in the file */
    int width;               /* in fields; 0 where the file does not tell */
    int count;               /* of the cells that are stored; the rest are empty */
    bool overflows;          /* it has marks past SHEET_COLUMNS */
    bool taken_far;          /* past the first 64 columns, which are all that most rows clear */
    struct column_set marks; /* that are still to be explained */
    struct column_set taken; /* the cells of grids, labels and errors */
    int word_count;
    symbol cells[SHEET_COLUMNS];
    struct sheet_word words[MOST_WORDS]; /* the first */
};

/* Rows count from the document's start. A block is a stretch that no grid can reach out of. */
struct window {
    int64_t first, end; /* the block's first row, and the one after its last so far */
    int width;          /* of the block's widest row */
    bool ended;         /* the block has no more rows */
    bool has_edges;     /* as in CSV; a workbook's sheet goes on to the right and below */
    struct sheet_row rows[WINDOW_ROWS];
};

/* From `top` and `left`, to before `bottom` and `right`. */
struct area {
    int64_t top, bottom;
    int left, right;
};

/* Each block starts at the first slot, so that a run of short blocks stays in the cache. */
static inline size_t slot_of(const struct window *window, int64_t row)
{
    return (uint64_t)(row - window->first) % WINDOW_ROWS;
}

static inline const struct sheet_row *window_row(const struct window *window, int64_t row)
{
    return &window->rows[slot_of(window, row)];
}

/* 64 columns, from `left` on, which may be down to -64. */
static inline uint64_t columns_from(const struct column_set *set, int left)
{
    const unsigned word = (unsigned)(left + 64) / 64, bit = (unsigned)(left + 64) % 64;
    return set->words[word] >> bit | set->words[word + 1] << 1 << (63 - bit);
}

static inline uint64_t marks_from(const struct window *window, int64_t row, int left)
{
    return row < window->end ? columns_from(&window_row(window, row)->marks, left) : 0;
}

static inline symbol window_cell(const struct window *window, int64_t row, int column)
{
    const struct sheet_row *held = window_row(window, row);
    return row < window->end && column < held->count ? held->cells[column] : SYMBOL_EMPTY;
}

/* An empty row after the last, which is part of the block once `end` is raised. */
struct sheet_row *window_next_row(struct window *window, uint64_t number, uint64_t line);
/* Sets the row's next cell. */
void row_add_text(struct sheet_row *row, struct span text);
/* The quick way to fill an empty row, from a line whose fields are each empty or one mark. For any
 * other line it returns false, and the row stays empty. */
bool row_set_marks(struct sheet_row *row, struct span line, char delimiter);
/* To be called when the row has all its cells. */
void row_finish(struct sheet_row *row);
/* The start of a word, made printable. */
const char *row_word(const struct sheet_row *row, int column);

/* What a cell with that text is; SYMBOL_BAD for a word. */
symbol symbol_of_cell(struct span text);

/* For a symbol that is empty or a mark. */
static inline void row_add_symbol(struct sheet_row *row, symbol s)
{
    const unsigned column = (unsigned)row->count;
    if (column == SHEET_COLUMNS) {
        row->overflows |= s != SYMBOL_EMPTY;
        return;
    }
    row->cells[row->count++] = s;
    row->marks.words[1 + column / 64] |= (uint64_t)(s != SYMBOL_EMPTY) << column % 64;
}

/* The column of the row's first mark, or -1. */
int first_mark(const struct sheet_row *row);
/* The area may reach out of the block. */
bool area_has_marks(const struct window *window, struct area area);
/* Row by row. */
void copy_area(const struct window *window, struct area area, symbol *cells);
/* Its marks are then explained, and no grid can lie over it. */
void take_area(struct window *window, struct area area);
