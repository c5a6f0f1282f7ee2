#pragma once

#include "symmetry/minlex.h"

/* The whole search, for a full grid that obeys the rules. */
void minlex_search_solution(struct minlex *search);
