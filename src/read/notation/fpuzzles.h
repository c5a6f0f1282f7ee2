/* What the two halves of the reader of f-puzzles JSON share. False means that the record is
 * rejected. */
#pragma once

#include <yajl/yajl_tree.h>

#include "grid/omission.h"
#include "read/notation/builder.h"

enum { MAX_FPUZZLES_BYTES = 1 << 20 };

struct fpuzzles {
    struct builder builder;
    yajl_val top;
    const char *key; /* the one that is being read */
};

/* NULL if there is no such member, or no object. */
yajl_val json_member(yajl_val object, const char *key);
/* Absent, null, false, "" or []. */
bool json_is_nothing(yajl_val value);
/* A whole number, written as one or as a string; -1 if it is neither, or negative. */
int json_number(yajl_val value);

/* Notes, once, that something under the present key has been left out. */
void fpuzzles_leave_out(struct fpuzzles *reader, enum omission_kind kind, const char *what);
/* Reads one object of the list that holds the rules of that kind. */
bool fpuzzles_read_rule(struct fpuzzles *reader, enum rule_kind kind, yajl_val object);
