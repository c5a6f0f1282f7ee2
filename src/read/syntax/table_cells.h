/* A workbook's sheet that is a table. */
#pragma once

#include "read/syntax/header.h"

/* Which of a sheet's first rows is a table's header, which is then set; `count` if none is. */
size_t find_header_row(struct header *header, const struct cell_row *rows, size_t count,
                       struct scanner *scanner);
/* The header must last as long as the reading. */
void table_add_row(const struct header *header, struct cell_row row, struct scanner *scanner);

/* A copy in the memory of `records`, cut or filled with empty cells to that width. */
struct cell_row cell_row_copy(struct cell_row row, size_t width, struct records *records);
