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

/* False if the rule is broken. Blanks get the benefit of any doubt. */
bool rule_holds(struct inspection *grid, const struct rule *rule);
