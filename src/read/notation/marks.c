/* Pencil marks as 729 characters: the k-th of each cell's nine is the digit k or a filler. */
#include "read/notation/builder.h"
#include "read/notation/variant.h"
#include "read/packed.h"

enum { SIZE = 9, CELLS = SIZE * SIZE };

bool is_pencil_marks(struct span text)
{
    if (text.length != (size_t)CELLS * SIZE)
        return false;
    chars16 good = ~(chars16){0};
    for (size_t at = 0; at < text.length; at += sizeof good) {
        const chars16 c = *(const chars16 *)(text.data + MIN(at, text.length - sizeof good));
        good &= digits_and_blanks(c, '.') | (chars16)((c == '*') | (c == '_'));
    }
    return !any_set(~good);
}

void read_pencil_marks(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    if (!builder_begin(&builder, CLASSIC_SHAPE))
        return;
    for (unsigned cell = 0; cell < CELLS; cell++) {
        const char *marks = text.data + cell * SIZE;
        candidates allowed = 0;
        unsigned misplaced = 0;
        for (int k = 0; k < SIZE; k++) {
            allowed |= (unsigned)(marks[k] == '1' + k) << k;
            misplaced |= (marks[k] != '1' + k) & (marks[k] >= '1') & (marks[k] <= '9');
        }
        if (misplaced) {
            builder_refuse(&builder,
                           "the pencil marks of r%uc%u, '%.9s', have a digit out of its place",
                           cell / SIZE + 1, cell % SIZE + 1, marks);
            return;
        }
        if (!builder_restrict(&builder, cell, allowed))
            return;
        if (allowed && !(allowed & (allowed - 1)))
            builder.cells[cell] = (uint8_t)(__builtin_ctz(allowed) + 1);
    }
    builder_finish(&builder);
}
