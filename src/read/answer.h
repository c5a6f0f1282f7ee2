/* Someone's solution, as the input gives it. */
#pragma once

#include "grid/record.h"

/* Reads the record's answer into `cells`. If it is malformed, says why in the message instead. */
bool answer_read(struct record *record, uint8_t *cells);
