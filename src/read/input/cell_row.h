/* A row of a workbook's sheet. */
#pragma once

#include <stdint.h>

#include "base/span.h"

struct cell_row {
    const struct span *cells; /* from column A to the last that is not empty */
    size_t count;
    uint64_t number;   /* from 1 */
    const bool *typed; /* for each cell: the file has it as a number or a truth value */
};
