/* Pencil marks on a line: each cell has a place for each digit, with that digit or a filler. */
#include "read/notation/builder.h"
#include "read/notation/variant.h"
#include "read/packed.h"

enum { USUAL_SIZE = 9 };

/* The shape whose marks are so long. Its size is 0 if there is none. */
static struct shape shape_of_marks(struct span text)
{
    unsigned size = MIN_SIZE;
    while (size < MAX_VARIANT_SIZE && (size_t)size * size * size < text.length)
        size++;
    return (size_t)size * size * size == text.length ? shape_of_size(size) : (struct shape){0};
}

static bool has_only_digits_and_fillers(struct span text)
{
    chars16 good = ~(chars16){0};
    for (size_t at = 0; at < text.length; at += sizeof good) {
        const chars16 c = *(const chars16 *)(text.data + MIN(at, text.length - sizeof good));
        good &= digits_and_blanks(c, '.') | (chars16)((c == '*') | (c == '_'));
    }
    return !any_set(~good);
}

static candidates marks_at(const char *places, const char *symbols, unsigned size)
{
    candidates marks = 0;
    for (unsigned k = 0; k < size; k++)
        marks |= (unsigned)(places[k] == symbols[k]) << k;
    return marks;
}

/* Every cell has a mark, and nothing is out of its place. */
static bool is_flawless(struct span text, const char *symbols, unsigned size)
{
    for (size_t at = 0; at < text.length; at++)
        if ((at % size == 0 && !marks_at(text.data + at, symbols, size)) ||
            (text.data[at] != symbols[at % size] && !is_one_of(text.data[at], ".0*_")))
            return false;
    return true;
}

/*
 * Finds how the marks are written. Those of a 9x9 are known even if they are damaged. In other
 * sizes they must be flawless, since a 4x4's are as long as an 8x8 grid, though no such grid that
 * obeys the rules could pass for them.
 */
static bool find_alphabet(struct span text, enum alphabet *alphabet)
{
    const unsigned size = shape_of_marks(text).size;
    *alphabet = ALPHABET_USUAL;
    if (size == USUAL_SIZE && has_only_digits_and_fillers(text))
        return true;
    for (; size && *alphabet <= ALPHABET_LETTERS; ++*alphabet)
        if (is_flawless(text, symbols_of(*alphabet), size))
            return true;
    return false;
}

bool is_pencil_marks(struct span text)
{
    enum alphabet alphabet;
    return find_alphabet(text, &alphabet);
}

static bool has_misplaced_digit(const char *places)
{
    unsigned misplaced = 0;
    for (int k = 0; k < USUAL_SIZE; k++)
        misplaced |= (places[k] != '1' + k) & (places[k] >= '1') & (places[k] <= '9');
    return misplaced;
}

void read_pencil_marks(struct span text, struct record *record, struct records *records)
{
    struct builder builder = {.record = record, .records = records};
    enum alphabet alphabet;
    if (!find_alphabet(text, &alphabet))
        alphabet = ALPHABET_USUAL;
    if (!builder_begin(&builder, shape_of_marks(text)))
        return;
    const unsigned size = builder.shape.size;
    const char *symbols = symbols_of(alphabet), *places = text.data;
    for (unsigned cell = 0; cell < size * size; cell++, places += size) {
        if (size == USUAL_SIZE && has_misplaced_digit(places)) {
            builder_refuse(&builder,
                           "the pencil marks of r%uc%u, '%.9s', have a digit out of its place",
                           cell / size + 1, cell % size + 1, places);
            return;
        }
        if (!builder_set_marks(&builder, cell, marks_at(places, symbols, size)))
            return;
    }
    builder_finish(&builder);
    record->puzzle.alphabet = alphabet;
}
