/* A literal of Python, C, NumPy or MiniZinc to a tree. Any brackets and separators will do. */
#pragma once

#include "read/tree/tree.h"

/* Parses the tree's source, which starts with a bracket. Returns NULL, or what is wrong with it. */
const char *literal_parse(struct tree *tree);
/* The same for a source that is one word or one string. */
const char *literal_parse_scalar(struct tree *tree);
