/* A state as a formula, for the parts of a search where learning clauses beats trying values. */
#pragma once

#include "solve/general/cover.h"

enum formula_outcome {
    FORMULA_EXHAUSTED, /* every solution of the state has been reported */
    FORMULA_TOO_MANY,  /* to count this way: none has been reported, and one is in `sample` */
    FORMULA_STOPPED,
    FORMULA_NO_MEMORY,
};

/* The state must have been propagated, without a conflict. The values in `sample` are tried first.
 */
enum formula_outcome formula_search(struct search *search, const struct cover *cover,
                                    const uint32_t *state, uint8_t *sample);
