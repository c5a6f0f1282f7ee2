/*
 * Print repeats a digit exactly, and a hand never does. So a digit's twins, the grid's others of
 * that value, tell an odd typeface from handwriting better than its shape alone can, and
 * give a second opinion on a spoilt digit.
 */
#pragma once

#include "vision/judge/digits.h"

/* Revises `odds` and `by_hand`, and sets `surely_written`. */
void compare_twins(struct guesses *guesses, unsigned count);
