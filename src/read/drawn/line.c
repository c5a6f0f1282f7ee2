#include "read/drawn/line.h"

#include "read/chars.h"
#include "read/drawn/labels.h"
#include "read/drawn/respell.h"
#include "read/words.h"

/* "Level 2: 7.25" is a heading, and "Row 2: 6..195..." a row. */
static bool split_after_label(struct span text, struct line_split *split)
{
    const struct span rest = after_row_label(text);
    if (!rest.data || split_line(rest, split) != LINE_OF_CELLS || split->symbols.bad[0])
        return false;
    const size_t count = split->symbols.count;
    const bool says_row = (*skip_chars(text, CHAR_SPACE).data | 0x20) == 'r';
    return !(classes_in(rest) & CHAR_LETTER && count <= 9 && !span_has(rest, "x")) &&
           count >= (says_row || split->style != STYLE_PACKED ? MIN_SIZE : 9) &&
           (says_row || count > 9 || holds_cells(rest) ||
            span_count(rest, '0') + span_count(rest, '.') == 9);
}

enum line_kind split_drawn_line(struct span line, struct line_split *split, bool *as_written)
{
    char room[RESPELL_BYTES];
    const struct span respelled = respell_row(line, room);
    const enum line_kind kind = respelled.data ? split_line(respelled, split) : LINE_OF_TEXT;
    *as_written = false;
    if (kind != LINE_OF_TEXT || is_comment(skip_chars(line, CHAR_SPACE)))
        return kind;
    if (split_after_label(line, split))
        return LINE_OF_CELLS;
    *as_written = true;
    return split_line(line, split);
}
