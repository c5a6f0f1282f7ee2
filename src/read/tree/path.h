/* A field by its name at any depth, the shallowest first, or by a path such as "choices.0.text". */
#pragma once

#include "read/tree/tree.h"

/* These give NULL if there is none. The children of a list are named by number, from 0. */
const struct tree_node *child_named(const struct tree_node *parent, struct span name);
const struct tree_node *find_field(const struct tree_node *entry, struct span path);
