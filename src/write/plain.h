/* What the formats for people have in common. */
#pragma once

#include "write/format.h"

/* Names the file at its first record, if there are several. */
void write_file_heading(const struct report *report, const struct piece *piece, size_t from,
                        struct text *out);
bool has_count(const struct report *report, const struct record *record);
/* "847", or "847+" if there may be more. */
void write_count(const struct record *record, struct text *out);
/* Each line of the text, with `between` between them. */
void write_lines(const char *text, const char *between, struct text *out);
/* What the input had and the puzzle has not, if anything, between those two. */
void write_unapplied(const struct record *record, const char *before, const char *after,
                     struct text *out);
/* The lines "Summary:", if it is wanted, and "Time:", each after `mark`. */
void write_totals(const struct tally *tally, bool summary, const char *mark, struct text *out);
