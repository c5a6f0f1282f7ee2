/*
 * A record as a row of a sheet. A row is put together as bytes, so that it can wait in a file: for
 * each cell a fixed part, and then its text.
 */
#pragma once

#include "write/format.h"
#include "write/xlsx/file.h"

/* What a row is made from. */
struct row_source {
    const struct report *report;
    const struct record *record;
    const char *file;
    bool is_header; /* it has the names of the record's cells, in place of their values */
};

/* The user's columns of a table, which every row of one sheet shares. */
struct table_columns {
    const struct kept *kept;   /* for their names */
    bool adds_id, adds_puzzle; /* in front, since `kept` has no place for them */
    bool adds_others;          /* at the end, for what `kept` lacks */
};

/* These two add the row to `out`. In a table, ours follow the user's columns. */
void make_table_row(struct row_source source, struct table_columns columns, struct text *out);
/* `place` is where the record is shown, and is empty if that is nowhere. */
void make_status_row(struct row_source source, const struct part *place, struct text *out);

void put_row(struct xlsx_file *file, uint32_t row, struct span cells);
