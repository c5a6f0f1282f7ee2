#pragma once

#include "rate/chain/trace.h"

/*
 * Adds to a trace every instance of the first of these that its own removals have made: pointing
 * and claiming, hidden pairs, naked pairs, X-wings. Returns whether there was one.
 */
bool add_patterns(struct trace *trace, const struct position *work);
