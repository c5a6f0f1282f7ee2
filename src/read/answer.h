/* Someone's solution, as the input gives it. */
#pragma once

#include "grid/record.h"

/*
 * Reads an answer to the record's puzzle into `cells`. It may be a model's whole reply. If it is
 * malformed, this says why in the record's message instead.
 */
bool answer_read(struct record *record, struct span answer, uint8_t *cells);
/* The same, for a grid that is not being graded: it leaves the message alone. */
bool answer_read_quietly(struct record *record, struct span answer, uint8_t *cells);
