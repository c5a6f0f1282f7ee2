/* Results into the caller's arrays, a column for each field. */
#pragma once

#include "lib/public.h"

enum { MAX_COLUMNS = 32 };

struct columns {
    struct column {
        struct sudokud_column given;
        struct value (*of)(const struct record *record); /* NULL for the status */
    } column[MAX_COLUMNS];
    size_t count, rows;
    uint32_t rows_each; /* for one puzzle */
    unsigned grid_cells;
    /* The caller gave these with the puzzles, and so need not get them back. */
    added_rules known_rules;
    struct shape known_box;
    atomic_bool out_of_memory;
    _Atomic(const char *) mistyped; /* a field whose value its column cannot hold */
};

/*
 * For so many puzzles, with `rows_each` to `known_box` set. False, with the output's failure set,
 * if a column is no field of the task.
 */
bool columns_open(struct columns *columns, struct sudokud_output *output, const struct task *task,
                  size_t puzzles);
/* Called on many threads at once. `context` is a struct columns. */
void columns_store(void *context, const struct record *record);
/* Takes the job's errno value, and returns the call's. After a failure, frees the texts. */
int columns_close(struct columns *columns, struct sudokud_output *output, int error);
