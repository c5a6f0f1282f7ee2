/* The lists and objects in which chat interfaces wrap what a user and a model say. */
#pragma once

#include "read/tree/tree.h"

/* True for a list of messages, each with a `role` and a `content`, or a `from` and a `value`. */
bool is_chat(const struct tree_node *list);

struct exchange {
    const struct tree_node *question, *reply; /* either may be NULL */
};

/* The user's message and the last reply after it. Both are NULL if the user speaks more than once,
 * since any of the messages could then hold the puzzle. */
struct exchange exchange_of(const struct tree_node *chat);

/* What is said in a field, without the wrapping, and so without any reasoning that stands beside
 * it. If nothing is said, that is `silence`, which lies in no tree. */
const struct tree_node *said_in(const struct tree_node *field);
extern const struct tree_node silence;
