/* CaDiCaL, for the parts of a search where learning clauses beats trying values. */
#pragma once

#include "solve/general/cover.h"

enum sat_outcome {
    SAT_EXHAUSTED, /* every solution of the state has been reported */
    SAT_TOO_MANY,  /* it has too many to count this way: none has been reported, and one is in
                       `sample` */
    SAT_STOPPED,
    SAT_NO_MEMORY,
};

/* False in a build without CaDiCaL. */
bool sat_is_available(void);

/* The state must have been propagated, without a conflict. */
enum sat_outcome sat_search(struct search *search, const struct cover *cover, const uint32_t *state,
                            uint8_t *sample);
