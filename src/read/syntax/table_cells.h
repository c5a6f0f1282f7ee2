/* A workbook's sheet that is a table. */
#pragma once

#include "read/input/cell_row.h"
#include "read/syntax/syntax.h"

enum { TABLE_HEAD_ROWS = 64 };

/* NULL if the rows start no table. Else it is to get all rows from rows[*header_rows] on. */
struct table *table_open(const struct cell_row *rows, size_t count, struct scanner *scanner,
                         size_t *header_rows);
void table_add_row(struct table *table, const struct cell_row *row, struct scanner *scanner);
void table_close(struct table *table);
