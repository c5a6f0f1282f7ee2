/* The visible sheets of an xlsx or ods file, a row at a time. */
#pragma once

#include "read/input/cell_row.h"
#include "read/input/package.h"

struct workbook;

/* Takes over the package. NULL if that is no office file, or after a fault. */
struct workbook *workbook_open(struct package *package, struct fault *fault);
void workbook_close(struct workbook *book);

/* The name lasts until the next call. */
bool workbook_next_sheet(struct workbook *book, struct span *name);
/*
 * The sheet's next row that is not empty, which lasts until the next call. A number is its stored
 * value, however its format rounds it. A date is in ISO's form, and a formula whose result the
 * file lacks is "=" and the formula.
 */
bool workbook_next_row(struct workbook *book, struct cell_row *row);
