/* A look at a configuration file before libconfig 1.5 sees it, for what that would get wrong in
 * silence. */
#pragma once

#include "base/text.h"

/*
 * Copies the file without its byte-order mark, with a last newline, and with large numbers marked
 * as such. Returns NULL, or a fault and its line.
 */
const char *mend_config(struct span raw, struct text *mended, unsigned *line);
