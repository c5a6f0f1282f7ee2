/* What a file is, going by its first bytes. */
#pragma once

#include "base/span.h"

/* The iconv name of UTF-16 or UTF-32, with or without a mark, and its bytes a unit; else NULL. */
const char *sniff_wide_encoding(struct span head, size_t *unit);

/* For a file that is not text: what it seems to be, and what to send instead. Else NULL. */
const char *sniff_foreign_file(struct span head);
