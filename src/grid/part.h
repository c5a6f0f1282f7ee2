/* Where in its file a record lay, when its line does not tell. */
#pragma once

#include "base/text.h"

/* What kind of document a record was in. */
enum __attribute__((packed)) medium { MEDIUM_TEXT, MEDIUM_WORKBOOK, MEDIUM_PICTURE, MEDIUM_PDF };

/* What does not apply is empty, or 0. The names are as the file has them, so they need escaping. */
struct part {
    struct span member;   /* its path in an archive */
    struct span sheet;    /* its name in a workbook */
    uint32_t row, column; /* from 1: the sheet's cell where the puzzle starts */
    uint32_t page;        /* from 1 */
};

static inline bool part_is_empty(const struct part *part)
{
    return !part->member.length && !part->sheet.length && !part->row && !part->page;
}

/* "alice/input.txt", "Monday!B2", "page 3" or "alice/week.xlsx: Monday!B2". */
void part_describe(const struct part *part, struct text *out);
