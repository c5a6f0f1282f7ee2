/* A look at a configuration file before libconfig sees it, for what that gets wrong in silence. */
#pragma once

#include "base/text.h"

/*
 * Copies the file without its byte-order mark, with a newline after every line, and with its whole
 * numbers in a form that libconfig 1.5 and 1.7 both read rightly. Returns NULL, or a fault and its
 * line.
 */
const char *mend_config(struct span raw, struct text *mended, unsigned *line);
