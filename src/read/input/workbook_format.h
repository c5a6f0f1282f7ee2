/* What the readers of xlsx and of ods share. Each parses its XML into the workbook's one row. */
#pragma once

#include "read/input/workbook.h"
#include "read/options.h"

enum { MOST_SHEETS = 1000, MOST_ROWS = 1 << 20, MOST_COLUMNS = 1 << 14 };
#define TOO_MANY_SHEETS "the workbook has more than 1,000 sheets"
#define NO_WORKBOOK \
    "this office file is no xlsx or ods workbook; save the puzzles as one, or as text"

struct workbook_format {
    size_t state_bytes; /* which start as zeros */
    /* False if the package is not of this format. */
    bool (*open)(struct workbook *book);
    /* Sets `sheet_name`, and has the package parse that sheet. False if there is none. */
    bool (*next_sheet)(struct workbook *book);
    void (*close)(struct workbook *book);
};

extern const struct workbook_format xlsx_format, ods_format;

struct workbook {
    struct package *package;
    struct fault *fault;
    const struct workbook_format *format;
    void *state;
    struct text sheet_name;
    bool in_sheet;
    uint64_t spelled_out; /* bytes of all rows so far, with each repetition counted */
    struct text value;    /* of the cell that is being parsed */

    /* The row: it is still to be given out with the numbers after `rows_given`, to `last_row`. */
    uint32_t rows_given, last_row;
    size_t count, row_bytes;
    struct span cells[MOST_COLUMNS];
    bool typed[MOST_COLUMNS];
    char texts[MAX_RECORD_BYTES];
};

/* Puts a copy of the text into `repeats` cells of the row. Columns are from 0, and must rise. */
void workbook_add_cells(struct workbook *book, uint64_t column, uint64_t repeats, struct span text,
                        bool typed);
/* Pauses the package if the row has cells. Numbers are from 1, and must rise. */
void workbook_end_rows(struct workbook *book, uint64_t number, uint64_t repeats);

/* For a count or a position in an attribute. */
uint32_t number_or(const char *text, uint32_t otherwise);
