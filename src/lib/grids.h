/* The caller's grids as records. */
#pragma once

#include "lib/public.h"

struct grids_reader {
    const struct sudokud_grids *puzzles, *answers; /* the second may be NULL */
    struct shape shape;                            /* of those in arrays */
    const struct read_options *options;
};

/* Returns NULL, or what is wrong with them. */
const char *grids_fault(const struct sudokud_grids *grids, struct shape shape);
/* Adds the record of that number. `context` is a struct grids_reader. */
void grids_load(void *context, size_t number, struct records *records);
