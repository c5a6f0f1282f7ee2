/*
 * Each is run when all singles have been settled. It may leave values that a deeper look would
 * remove, but must fail if all its cells have one value and these break it.
 */
#pragma once

#include "solve/variant/board.h"

/* Most rules are made of these, and of all-different. */
propagator propagate_pair, propagate_sum;

propagator propagate_quadruple, propagate_renban, propagate_between, propagate_lockout;
propagator propagate_wide_pill, propagate_nonconsecutive;
propagator propagate_sandwich, propagate_x_sum, propagate_skyscraper;

/* Narrows different cells so that they hold one of the sets. */
bool narrow_to_sets(struct board *board, const uint8_t *cells, unsigned count,
                    struct set_list list);
