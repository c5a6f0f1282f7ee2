#include "read/drawn/pattern.h"

#include "read/chars.h"
#include "read/packed.h"

void pattern_learn(struct pattern *pattern, struct span line, const struct line_split *split)
{
    const bool has_odd_boxes = split && split->box_columns > 1 && split->box_columns % 3 != 0;
    if (line.length > PATTERN_BYTES || has_odd_boxes ||
        (split && (split->symbols.count != 9 || split->symbols.bad[0])))
        return;
    struct pattern new = {.length = line.length, .blank = '.'};
    for (size_t i = 0; split && i < line.length; i++)
        if (is_sure_blank(line.data[i]))
            new.blank = line.data[i];
    size_t cells = 0;
    for (size_t i = 0; i < line.length; i++) {
        const char c = line.data[i];
        const bool cell = split && (is_digit(c) || c == new.blank);
        if (cell && (cells == 9 || symbol_of_char(c) != split->symbols.items[cells]))
            return;
        if (cell)
            new.places[cells++] = (uint8_t)i;
        new.text[i] = (uint8_t)c;
        (cell ? new.is_cell : new.is_fixed)[i] = UINT8_MAX;
    }
    if (split) {
        new.style = split->style;
        new.box_columns = (uint8_t)split->box_columns;
    }
    if (!split || cells == 9)
        *pattern = new;
}

bool pattern_matches(const struct pattern *pattern, struct span text)
{
    if (pattern->length == 0 || text.length <= pattern->length ||
        !char_is(text.data[pattern->length], CHAR_LINE_END))
        return false;
    chars16 wrong = {0};
    for (size_t at = 0; at < pattern->length; at += sizeof(chars16)) {
        const chars16 c = *(const chars16 *)(text.data + at);
        wrong |= (c ^ *(const chars16 *)(pattern->text + at)) &
                 *(const chars16 *)(pattern->is_fixed + at);
        wrong |= ~digits_and_blanks(c, pattern->blank) & *(const chars16 *)(pattern->is_cell + at);
    }
    return !any_set(wrong);
}

bool pattern_matches_line(const struct pattern *pattern, struct span line)
{
    if (line.length == 0 || line.length != pattern->length)
        return false;
    char copy[PATTERN_BYTES + 1] = {0};
    *(char *)mempcpy(copy, line.data, line.length) = '\n';
    return pattern_matches(pattern, (struct span){copy, line.length + 1});
}

void pattern_split(const struct pattern *pattern, const char *line, struct held_row *row)
{
    enum { BLANK_BIT = 10 };
    unsigned seen = 0; /* a bit for each digit */
    UNROLLED (i, 9) {
        row->cells[i] = symbol_of_char(line[pattern->places[i]]);
        seen |= 1U << MIN(row->cells[i], BLANK_BIT);
    }
    row->count = 9;
    row->box_columns = pattern->box_columns;
    row->style = pattern->style;
    row->top = (symbol)(31 - __builtin_clz((seen & ~(1U << BLANK_BIT)) | 1));
    row->used = (blanks)((seen >> BLANK_BIT ? blank_of(symbol_of_char(pattern->blank)) : 0) |
                         (seen & 1 ? BLANK_ZERO : 0));
    row->marks.cells[0] = 0;
    row->bad[0] = '\0';
}
