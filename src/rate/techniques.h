/* The techniques of Sukaku Explainer 1.18.1 with their ratings, and those that variants add. */
#pragma once

#include "grid/added_rules.h"
#include "rate/general/move.h"
#include "rate/step.h"

struct technique {
    const char *name;
    uint8_t tenths, most_tenths; /* the least and the most that one of its steps can rate */
    /* For a classic 9x9. NULL for a further form of the rule above, or if it needs other rules. */
    rule *find;
    unsigned variant;
    general_rule *seek; /* for any houses and cages; NULL if it is only for 9x9 */
    added_rules needs;  /* it is of no use without one of these, if there are any */
};

/* Bit i stands for techniques[i]. */
typedef uint64_t technique_set;

/* From here on a step may take a good part of a second. */
enum { FIRST_NESTED_TENTHS = 95 };

enum { MAX_TECHNIQUES = 8 * sizeof(technique_set) };

/*
 * In the order in which they are tried, which is not quite that of their ratings. The first is for
 * a grid that needs no step, and the last always applies.
 */
extern const struct technique techniques[];
extern const unsigned technique_count;

/* Ignores case, and takes a hyphen or an underscore for a space. NULL if there is none. */
const struct technique *technique_named(const char *name);
/* "last empty cell, hidden single in a box, ..." */
void list_techniques(struct text *out);

static inline technique_set only_technique(const struct technique *technique)
{
    return (technique_set)1 << (technique - techniques);
}
