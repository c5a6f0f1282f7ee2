/* Each named rule, in terms of all-different, pairs, sums and a few special propagators. */
#pragma once

#include "solve/variant/model.h"

/* Adds what each of the model's named rules is made of. */
void post_rules(struct model *model);

#define DECLARE(kind, id, name, key, layout) \
    void post_##id(struct model *model, const struct rule *rule);
NAMED_RULES(DECLARE)
#undef DECLARE

void post_equal(struct model *model, uint8_t first, uint8_t second);
