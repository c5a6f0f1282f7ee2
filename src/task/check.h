#pragma once

#include "grid/record.h"

/* Applies the rules to a pending record, and grades its answer if it has one. */
void check_record(struct record *record);
