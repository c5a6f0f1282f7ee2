/* A puzzle's rules in words, since one that is printed without them is another puzzle. */
#pragma once

#include "base/text.h"
#include "grid/puzzle.h"

/* A sentence for each kind of rule, then the cells of each rule whose mark does not tell them. */
void write_legend(const struct puzzle *puzzle, struct text *out);
