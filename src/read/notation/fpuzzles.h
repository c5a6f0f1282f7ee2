/* What the two halves of the reader of f-puzzles JSON share. False means that the record is
 * rejected. Any value may be NULL, for a member that is absent. */
#pragma once

#include "grid/omission.h"
#include "read/notation/builder.h"
#include "read/tree/tree.h"

enum { MAX_FPUZZLES_BYTES = 1 << 20 };

struct fpuzzles {
    struct builder builder;
    const struct tree_node *top;
    char key[41]; /* the one that is being read, cut to what a message shows */
};

static inline bool json_is(const struct tree_node *value, enum node_kind kind)
{
    return value && value->kind == kind;
}

static inline const struct tree_node *json_member(const struct tree_node *object, const char *key)
{
    return json_is(object, NODE_OBJECT) ? node_member(object, key) : NULL;
}

/* Empty unless it is a string. */
static inline struct span json_string(const struct tree_node *value)
{
    return value && value->kind == NODE_STRING ? value->text : span_of("");
}

static inline bool json_is_word(const struct tree_node *value, const char *word)
{
    return json_is(value, NODE_WORD) && span_is(value->text, word);
}

/* Absent, null, false, "" or []. */
bool json_is_nothing(const struct tree_node *value);
/* A whole number, written as one or as a string; -1 if it is neither, or negative. */
int json_number(const struct tree_node *value);

/* Notes, once, that something under the present key has been left out. */
void fpuzzles_leave_out(struct fpuzzles *reader, enum omission_kind kind, const char *what);
/* Reads one object of the list that holds the rules of that kind. */
bool fpuzzles_read_rule(struct fpuzzles *reader, enum rule_kind kind,
                        const struct tree_node *object);
