/*
 * Counts a branch outright. Bands see nothing of each other but their signatures, and a triple in
 * each stack gives all three theirs. So the count is the sum, over those choices of triples, of the
 * product of three table entries.
 */
#pragma once

#include "solve/bands/table.h"

enum { MOST_SIGNATURES = 3 << 17 }; /* of all bands: the tables stay in a second-level cache */

/* A triple's share of the places in the tables of the two bands that follow the leading one. */
struct triple {
    uint32_t second, third;
};

/* Working space, of which a count touches only as much as it needs. */
struct product {
    /* The triples with the leading band's i-th partition run from start[i] on. */
    struct stack_triples {
        unsigned partitions;
        uint32_t stride; /* in the leading band's table */
        uint32_t start[MOST_PARTITIONS + 1];
        struct triple triples[MOST_TRIPLES];
    } stacks[3];
    struct term {
        struct triple triple;
        uint32_t fillings; /* of the leading band */
    } terms[MOST_TRIPLES];
    uint16_t fillings[MOST_SIGNATURES];
    struct tabulator tabulator;
};

bool product_fits(const struct survey *survey);

/* The survey must fit. Fastest if the sparsest band leads. Ends early if the meter says stop. */
void product_count(struct product *product, const struct survey *survey, unsigned leading_band,
                   struct meter *meter);
