/* A band's table: for each of its signatures, how many fillings have it. */
#pragma once

#include "solve/bands/meter.h"
#include "solve/bands/survey.h"

enum { MOST_PARTITIONS = 560 }; /* by columns, in a box of a band that is to be tabulated */

/* A signature's place is the sum, over the stacks, of its partition's index times the stride. */
struct table {
    uint16_t *fillings; /* at most 1728 */
    uint32_t stride[3];
};

/* Working space. */
struct tabulator {
    /* For each box: the places that go with its i-th partition by rows run from start[i] on. */
    uint32_t start[3][PARTITIONS + 1];
    uint32_t places[3 * MOST_PARTITIONS * ARRANGEMENTS + 4];
};

/* Adds the band's fillings to a table of zeros. False if the meter has said stop. */
bool tabulate(struct tabulator *tabulator, const struct survey *survey, unsigned band,
              const struct table *table, struct meter *meter);
