/* The techniques of Sukaku Explainer 1.18.1, with their names and ratings. */
#pragma once

#include "rate/step.h"

struct technique {
    const char *name;
    uint8_t tenths, most_tenths; /* the least and the most that one of its steps can rate */
    rule *find;                  /* NULL for a further form of the rule above */
    unsigned variant;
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
