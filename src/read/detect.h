/* The one guess at a document's syntax. */
#pragma once

#include "read/syntax/syntax.h"

/* Returns NULL if it takes more of the head to tell. It takes any titles that stand before a table,
 * JSON or XML off the head's text. */
const struct syntax *detect_syntax(struct head *head);
