/* Chains in words. Only the cells that a chain fills are told; what they rule out goes unsaid. */
#pragma once

#include "rate/chain/conclude.h"
#include "rate/chain/static.h"
#include "rate/step.h"

void tell_static_chain(const struct graph *graph, const struct static_chain *chain,
                       struct step *step);
/* Tells the inquiry's best conclusion. */
void tell_conclusion(struct inquiry *inquiry, struct step *step);
