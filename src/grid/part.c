#include "grid/part.h"

#include <inttypes.h>

/* A to Z, and then AA. */
static void add_column_letters(uint32_t column, struct text *out)
{
    enum { LETTERS = 26 };
    if (column > LETTERS)
        add_column_letters((column - 1) / LETTERS, out);
    text_add_char(out, (char)('A' + (column - 1) % LETTERS));
}

void part_describe(const struct part *part, struct text *out)
{
    text_add_span(out, part->member);
    if (part->member.length && (part->sheet.length || part->row || part->page))
        text_add(out, ": ");
    text_add_span(out, part->sheet);
    if (part->row && part->column) {
        text_add(out, part->sheet.length ? "!" : "");
        add_column_letters(part->column, out);
        text_format(out, "%" PRIu32, part->row);
    }
    if (part->page)
        text_format(out, "page %" PRIu32, part->page);
}
