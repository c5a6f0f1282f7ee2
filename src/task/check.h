#pragma once

#include "drive/solve.h"
#include "grid/record.h"

/* Applies the rules to a pending record, and grades its answer if it has one. */
void check_record(struct record *record);
/* Sets the accuracy of an answer that check_record() found wrong. False if memory has run out. */
bool check_accuracy(struct record *record, const struct solve_options *options, struct turn *turn);
