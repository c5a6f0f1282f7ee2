/* The fields that every task has, for whoever takes them by name. */
#pragma once

#include "write/schema.h"

/* Ends with one that has no name. */
extern const struct field common_fields[];
