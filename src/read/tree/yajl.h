/* JSON to a tree, through yajl. */
#pragma once

#include "read/tree/tree.h"

/* Returns NULL once yajl is loaded, or else a sentence for the user. */
const char *json_load(void);
/* Parses the tree's source, which must be one whole list, object or string. False if it is no JSON.
 */
bool json_parse(struct tree *tree);
void json_free(struct tree *tree);
