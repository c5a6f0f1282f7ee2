/* Text to a tree. What is no JSON is taken for a literal of Python, C, NumPy or MiniZinc, in which
 * any brackets and separators will do. */
#pragma once

#include "grid/records.h"
#include "read/tree/tree.h"

/* The text is one value: in brackets, in quotes, or a word. The nodes point into it and into the
 * memory of `records`. Returns NULL, or what is wrong with it. */
const char *tree_parse(struct tree *tree, struct span text, uint64_t line, struct records *records);
/* The same for a text that must be JSON. */
const char *tree_parse_json(struct tree *tree, struct span text, struct records *records);
void tree_free(struct tree *tree);
