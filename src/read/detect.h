/* The one guess at a document's syntax. */
#pragma once

#include "read/syntax/syntax.h"

/* Ends with a NULL. The first that recognises a document gets it. */
extern const struct syntax *const syntaxes[];

/* Sets `found` unless it takes more of the head to tell. */
bool detect_syntax(const struct head *head, const struct syntax **found);
