/* The two one-line forms of a 9x9 killer. */
#include "read/notation/builder.h"
#include "read/notation/variant.h"

enum { SIZE = 9, CELLS = SIZE * SIZE, NO_CAGE = UINT8_MAX };

/* ---- Perfect Sudoku's: a number for each cell, which is its cage's sum * 256 + a label ---- */

/* It may have spaces in it, but one that is whole before the first is a word among others. */
bool is_long_killer(struct span text)
{
    if (!span_starts(text, "3x3::k:") && !span_starts(text, "3x3:d:k:"))
        return false;
    size_t length = strlen("3x3::k:") + 1;
    while (length < text.length && text.data[length] >= '0' && text.data[length] != ';')
        length++;
    return length >= text.length || span_count((struct span){text.data, length}, ':') < CELLS + 2;
}

static bool take_cage_numbers(struct builder *builder, struct span rest, int *numbers)
{
    const bool closed = span_ends(span_trim(rest, " \t"), ":");
    unsigned count = 0;
    for (struct span field; (field = span_word(&rest, ": \t")).length; count++) {
        const struct span whole = field;
        const int number = take_number(&field);
        if (field.length)
            return builder_refuse(builder, "'%.*s' in a killer is no number",
                                  (int)MIN(whole.length, 20), whole.data);
        if (count < CELLS)
            numbers[count] = number;
    }
    if (count != CELLS)
        return builder_refuse(builder, "the killer has %u cells instead of 81", count);
    /* With no colon after it, the last number is known to be whole only if another is the same. */
    bool whole = closed;
    for (unsigned cell = 0; cell < CELLS - 1; cell++)
        whole |= numbers[cell] == numbers[CELLS - 1];
    return whole || builder_refuse(builder, "the killer is cut short: it must end with a colon");
}

static bool add_numbered_cages(struct builder *builder, const int *numbers)
{
    uint8_t first_with[256], labels[CELLS];
    memset(first_with, NO_CAGE, sizeof first_with);
    for (unsigned cell = 0; cell < CELLS; cell++) {
        uint8_t *first = &first_with[numbers[cell] % 256];
        if (numbers[cell] >= 256 && *first == NO_CAGE)
            *first = (uint8_t)cell;
        labels[cell] = numbers[cell] >= 256 ? *first : NO_CAGE;
        if (labels[cell] != NO_CAGE && numbers[*first] != numbers[cell])
            return builder_refuse(builder, "the cage of r%uc%u has two sums, %d and %d",
                                  cell / SIZE + 1, cell % SIZE + 1, numbers[*first] / 256,
                                  numbers[cell] / 256);
    }
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (labels[cell] == cell &&
            !builder_add_cage(builder, labels, cell, (unsigned)numbers[cell] / 256))
            return false;
    return true;
}

void read_long_killer(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    const bool diagonal = span_starts(text, "3x3:d");
    int numbers[CELLS] = {0};
    if (take_cage_numbers(&builder, span_after(text, strlen("3x3::k:") + diagonal), numbers) &&
        builder_begin(&builder, CLASSIC_SHAPE) && (!diagonal || builder_add_diagonals(&builder)) &&
        add_numbered_cages(&builder, numbers))
        builder_finish(&builder);
}

/* ---- The short form: a cell holds its cage's sum, or points at a neighbour in its cage ---- */

static const char pointers[] = "<>^v`',.";
static const struct offset pointed[] = {{0, -1},  {0, 1},  {-1, 0}, {1, 0},
                                        {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

static int sum_of(char c)
{
    if (is_digit(c))
        return c - '0';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 10 : c >= 'a' && c <= 'j' ? c - 'a' + 36 : -1;
}

enum { OFF_THE_GRID = -1, LOOPING = -2 };

/* The cell with the sum that this one leads to. */
static int follow(const char *text, int cell)
{
    for (unsigned steps = 0; cell >= 0 && sum_of(text[cell]) < 0; steps++) {
        if (steps == CELLS)
            return LOOPING;
        cell = cell_at_offset(CLASSIC_SHAPE, (unsigned)cell,
                              pointed[strchr(pointers, text[cell]) - pointers]);
    }
    return cell;
}

/* Dots and digits alone are a classic puzzle, and commas and digits are most often a list. */
bool is_short_killer(struct span text)
{
    enum { SLIP = 9, MANY = 20 };
    if (text.length < CELLS - SLIP || text.length > CELLS + SLIP)
        return false;
    unsigned straight = 0, slanted = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        if (c == '.' || sum_of(c) >= 0)
            continue;
        if (!is_one_of(c, pointers))
            return false;
        straight += is_one_of(c, "<>^v");
        slanted++;
    }
    if (text.length != CELLS)
        return straight >= MANY && !memchr(text.data, ',', text.length);
    for (int cell = 0; slanted && !straight && cell < CELLS; cell++)
        if (follow(text.data, cell) < 0)
            return false;
    return slanted > 0;
}

static bool add_pointed_cages(struct builder *builder, struct span text)
{
    if (text.length != CELLS)
        return builder_refuse(builder, "the killer has %zu cells instead of 81", text.length);
    uint8_t labels[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        const int head = follow(text.data, cell);
        if (head < 0)
            return builder_refuse(
                builder, "the cage of r%dc%d points %s", cell / SIZE + 1, cell % SIZE + 1,
                head == OFF_THE_GRID ? "off the grid" : "round in a loop, and has no sum");
        labels[cell] = (uint8_t)head;
    }
    for (unsigned cell = 0; cell < CELLS; cell++)
        if (labels[cell] == cell &&
            !builder_add_cage(builder, labels, cell, (unsigned)sum_of(text.data[cell])))
            return false;
    return true;
}

void read_short_killer(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    if (builder_begin(&builder, CLASSIC_SHAPE) && add_pointed_cages(&builder, text))
        builder_finish(&builder);
}
