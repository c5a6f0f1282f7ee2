/* A puzzle while it is being read. Whatever returns false has rejected the record. */
#pragma once

#include "grid/records.h"
#include "grid/rules.h"

struct builder {
    struct record *record;
    struct records *records;
    struct shape shape;
    uint8_t *cells;
    candidates *candidates;
    struct rules *rules;
    unsigned cells_in_rules;
};

bool builder_refuse(struct builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* The usual boxes for a variant of that size; its rows, if the size is prime. */
bool builder_begin_size(struct builder *builder, unsigned size);
bool builder_begin(struct builder *builder, struct shape shape);
bool builder_restrict(struct builder *builder, unsigned cell, candidates allowed);
/* The same, but a single mark is a clue too. */
bool builder_set_marks(struct builder *builder, unsigned cell, candidates marks);
bool builder_add(struct builder *builder, struct rule rule);
bool builder_add_diagonals(struct builder *builder);
/* The cells whose label is `label` make a cage. */
bool builder_add_cage(struct builder *builder, const uint8_t *labels, unsigned label, unsigned sum);
/* Cells with one label make a region; NO_REGION is no label. */
bool builder_set_regions(struct builder *builder, const uint8_t *labels);
/* Hands the puzzle to the record: a classic one, if nothing has made it a variant. */
void builder_finish(struct builder *builder);

enum { MOST_TAKEN = 100000000 };

/* Takes a decimal number off the front, and gives at most MOST_TAKEN; -1 if there is
 * none. */
int take_number(struct span *text);
