#pragma once

#include "solve/variant/model.h"

/* Adds what each of the model's named rules is made of. */
void post_rules(struct model *model);
