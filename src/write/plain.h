/* What the formats for people have in common. */
#pragma once

#include "write/format.h"

/* Names the file at its first record, if there are several. */
void write_file_heading(const struct report *report, const struct piece *piece, size_t from,
                        struct text *out);

static inline bool was_seen_in_picture(const struct record *record)
{
    const enum medium medium = record->origin.medium;
    return (medium == MEDIUM_PICTURE || medium == MEDIUM_PDF) && record->puzzle.cells;
}

/* A comment with the puzzle, if it came from a picture: the user must be able to check it. */
void write_as_read(const struct record *record, struct text *out);
bool has_count(const struct report *report, const struct record *record);
/* "847", or "847+" if there may be more. */
void write_count(const struct record *record, struct text *out);
/* Each line of the text, with `between` between them. */
void write_lines(const char *text, const char *between, struct text *out);
/* A comment that names the rules which were left out, if any were. */
void write_omissions(const struct record *record, struct text *out);
/* Writes that comment, and then the puzzle with these clues, unless a bare grid says it all. */
bool write_as_source(const struct record *record, const uint8_t *cells, struct text *out);
/* The lines "Summary:", if it is wanted, and "Time:", each after `mark`. */
void write_totals(const struct tally *tally, bool summary, const char *mark, struct text *out);
