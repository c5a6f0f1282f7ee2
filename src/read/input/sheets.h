/* The cells of a workbook, gathered in any order of sheets, and given back as CSV. */
#pragma once

#include "base/text.h"

enum { NO_STRING = UINT32_MAX };

struct sheet_cell {
    uint32_t sheet, row, column; /* the last two from 0 */
    uint32_t string;             /* its place among the shared strings, or NO_STRING */
    uint32_t start, length;      /* else its own text, in `texts` */
};

/* Each `struct text` but `texts` is an array. */
struct sheets {
    struct text cells;   /* of struct sheet_cell; a sheet's stand together, in reading order */
    struct text strings; /* of struct sheet_cell, of which only the text counts */
    struct text texts;

    /* The sheet that is being given back. */
    const struct sheet_cell *next, *end;
    uint32_t sheet, row, rows, columns;
};

/* Goes to the sheet of the next higher number. False if there is none. */
bool sheets_start_next(struct sheets *sheets);
/* Adds the sheet's next row to `out`. False if there is none. */
bool sheets_write_row(struct sheets *sheets, struct text *out);
void sheets_free(struct sheets *sheets);
