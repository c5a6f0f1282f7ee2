/* Breaking text into lines with no font at hand, by a generous guess at each character's width. */
#pragma once

#include "base/span.h"

/* Bold type is so much wider. */
#define BOLD_WIDENING 1.12

/* Takes the next line off `rest`, which must not be empty. The width is in font sizes. */
struct span wrap_line(struct span *rest, double width);
unsigned count_lines(const char *text, double width);
