/* A puzzle's rules as the engine sees them: which cells must differ, and the constraints. */
#pragma once

#include "solve/variant/combinations.h"

enum { MAX_HOUSES = 64 };

struct board;
struct constraint;

/* Removes values that the constraint rules out. False if it cannot be met. */
typedef bool propagator(struct board *board, const struct constraint *constraint);

/* Whether two cells may hold a and b. */
typedef bool pair_test(int a, int b, int parameter);

/* Lane v - 1 holds what the second cell may be if the first is v. */
struct relation {
    octet partners[VALUE_OCTETS];
};

/* A run of a sum's cells that have one coefficient, and that all differ. */
struct group {
    int16_t coefficient;
    uint16_t count;
};

/* Constraints take their turns in this order. */
enum __attribute__((packed)) cost { COST_PAIR, COST_CAGE, COST_SUM, COST_SPECIAL, COSTS };

struct constraint {
    propagator *propagate;
    const uint8_t *cells; /* a change in any of them wakes it */
    uint16_t count;
    uint16_t group_count;
    enum cost cost;
    int total;
    union {
        const struct relation *relation; /* of a pair */
        const struct group *groups;      /* of a sum */
        const struct rule *rule;         /* of any other */
    };
};

/* The coefficients times their cells' values add up to `total`. */
struct equation {
    struct cellset cells;
    int16_t coefficient[MAX_VARIANT_CELLS]; /* only those of `cells` are set */
    int total;
};

struct model {
    struct shape shape;
    const struct rules *rules;
    unsigned cells;
    struct arena arena;
    bool failed;     /* memory has run out */
    bool impossible; /* the rules contradict themselves */

    struct constraint *constraints;
    unsigned count, capacity;
    /* For each value, those that it could trade places with and break no constraint. */
    values swappable[MAX_VARIANT_SIZE];
    struct combinations combinations; /* built for the first constraint that needs them */
    struct {
        pair_test *test;
        int parameter;
        const struct relation *relation;
    } last_pair;
    /* For each cell, itself and the neighbours whose values are not next to its own; or NULL. */
    const struct cellset *nonconsecutive;

    /* A house holds each value once. The rows come first, then the columns, then the regions. */
    unsigned house_count, region_count;
    struct cellset houses[MAX_HOUSES];
    uint64_t houses_of[MAX_VARIANT_CELLS];
    struct cellset peers[MAX_VARIANT_CELLS];
    values allowed[MAX_VARIANT_CELLS];
};

static inline uint64_t every_house(const struct model *model)
{
    return UINT64_MAX >> (MAX_HOUSES - model->house_count);
}

/* Begins with the rows, columns and regions. */
void model_init(struct model *model, struct shape shape, const struct rules *rules);
void model_free(struct model *model);
/* Lists a region's cells in reading order, and returns how many it has. */
unsigned model_region(const struct model *model, unsigned region, uint8_t *cells);

void model_distinct(struct model *model, const uint8_t *cells, unsigned count);
void model_pair(struct model *model, unsigned first, unsigned second, pair_test *test,
                int parameter);
/* The sets, one for each cell, must last as long as the model. */
void model_nonconsecutive(struct model *model, const struct cellset *neighbourhoods);
/* Cells that are known to differ make a sum stronger, so say that first. */
void model_sum(struct model *model, const struct equation *equation);
/* A constraint on the rule's cells, with a propagator of its own. */
void model_special(struct model *model, const struct rule *rule, const uint8_t *cells,
                   unsigned count, propagator *propagate);

void equation_begin(struct equation *equation, int total);
void equation_add(struct equation *equation, const uint8_t *cells, unsigned count, int coefficient);

/* Room that lasts as long as the model; NULL, with `failed` set, if there is none. */
static inline void *model_take(struct model *model, size_t size)
{
    void *room = arena_take_aligned(&model->arena, size);
    model->failed |= !room;
    return room;
}
