#pragma once

#include "grid/record.h"
#include "grid/rules.h"

/*
 * Adds a variant or pencil-mark puzzle, whole, as one line that can be read again: 729 characters,
 * a jigsaw line or a killer line where these say everything, and else f-puzzles JSON. That also
 * names the omissions, which may be NULL, so that whoever reads it does not take it for the whole.
 */
void write_source(const struct puzzle *puzzle, const struct omission *omitted, struct text *out);

/* Its clues alone would be read back as another puzzle. */
static inline bool needs_source(const struct record *record)
{
    const struct puzzle *puzzle = &record->puzzle;
    if (!puzzle->cells)
        return false;
    if (!puzzle_is_classic(puzzle) || record->result.status == STATUS_PARTIAL)
        return true;
    return (record->origin.omitted || has_unusual_boxes(puzzle->shape)) &&
           puzzle->shape.size <= MAX_VARIANT_SIZE;
}
