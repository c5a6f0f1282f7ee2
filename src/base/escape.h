/* Text that came from outside stays text, whatever its bytes. */
#pragma once

#include "base/text.h"

/*
 * Takes one character off a span that is not empty. A byte that is not valid UTF-8 is taken as
 * Latin-1, which is what it most often is.
 */
uint32_t utf8_next(struct span *rest);
void utf8_add(struct text *out, uint32_t code);

/* A JSON string, quotes included. */
void escape_json(struct text *out, struct span raw);
/* An RFC 4180 field that no spreadsheet takes for a formula. */
void escape_csv(struct text *out, struct span raw);
/* The content of an HTML or SVG element. */
void escape_markup(struct text *out, struct span raw);
/* Part of one line of a log or a terminal: control characters become \xNN. */
void escape_plain(struct text *out, struct span raw);
