#pragma once

#include "solve/variant/model.h"

/* Adds sums that follow from the model's own, and from the total that every house has. */
void derive_sums(struct model *model);
