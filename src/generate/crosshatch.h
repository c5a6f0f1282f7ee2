/*
 * Only one minimal 9x9 puzzle in a hundred is easy. This finds those among full drafts at a
 * fraction of the cost of thinning and rating them all.
 */
#pragma once

#include "generate/draft.h"

/*
 * Takes full, classic 9x9 drafts with one symmetry. Those that thin_drafts() would leave easy come
 * out as they would from it, and the others are abandoned. False if memory has run out.
 */
bool thin_easy_drafts(struct draft *drafts, size_t count, const struct kernel *kernel,
                      struct turn *turn);
