/*
 * What each named rule asks of a grid, written as plainly as it can be. It shares nothing with the
 * engine, whose solutions it verifies.
 */
#pragma once

#include "grid/rules.h"

struct inspection {
    struct shape shape;
    const struct rules *rules;
    const uint8_t *cells; /* 0 for a blank */
    int first, second;    /* two cells that break the rule by themselves, or -1 */
};

/* Each is false if the rule is broken. Blanks get the benefit of any doubt. */
#define DECLARE(kind, id, name, key, layout) \
    bool holds_##id(struct inspection *grid, const struct rule *rule);
NAMED_RULES(DECLARE)
#undef DECLARE

static inline int at(const struct inspection *grid, const struct rule *rule, unsigned i)
{
    return grid->cells[rule->cells[i]];
}

/* Passes on a verdict about two cells, unless one is blank. */
static inline bool judge(struct inspection *grid, unsigned first, unsigned second, bool fine)
{
    if (fine || !grid->cells[first] || !grid->cells[second])
        return true;
    grid->first = (int)first;
    grid->second = (int)second;
    return false;
}

static inline bool differ(struct inspection *grid, unsigned first, unsigned second)
{
    return judge(grid, first, second, first == second || grid->cells[first] != grid->cells[second]);
}

/* Whether `fine`, an expression in the values a and b, holds for the rule's cells i and k. */
#define PAIR_HOLDS(i, k, fine)                                  \
    ({                                                          \
        const int a = at(grid, rule, i), b = at(grid, rule, k); \
        judge(grid, rule->cells[i], rule->cells[k], fine);      \
    })

/* What some cells can add up to, with anything in their blanks. */
struct range {
    int least, most;
};

static inline struct range plus(const struct inspection *grid, struct range range, int value)
{
    return (struct range){range.least + (value ? value : 1),
                          range.most + (value ? value : grid->shape.size)};
}

static inline struct range sum_of(const struct inspection *grid, const struct rule *rule,
                                  unsigned from, unsigned to)
{
    struct range sum = {0, 0};
    for (unsigned i = from; i < to; i++)
        sum = plus(grid, sum, at(grid, rule, i));
    return sum;
}

/* Narrows `common` to what it shares with the other; false if that is nothing. */
static inline bool meet(struct range *common, struct range other)
{
    *common = (struct range){MAX(common->least, other.least), MIN(common->most, other.most)};
    return common->least <= common->most;
}

static inline bool may_be(struct range range, int value)
{
    return range.least <= value && value <= range.most;
}
