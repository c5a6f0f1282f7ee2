#include "read/line.h"

#include "read/packed.h"

#define SEPARATORS " \t,;:|\"'#=[]()"

/* Anything shorter may be a row of a grid. */
enum { SHORTEST_NEAR_MISS = MAX_SIZE + 5, LONGEST_ID = 64, LONG_WORD = 72 };

bool is_line_separator(char c)
{
    return is_one_of(c, SEPARATORS);
}

bool line_is_plain_id(struct span before)
{
    if (before.length == 0)
        return true;
    for (size_t i = 0; i < before.length; i++)
        if ((uint8_t)before.data[i] >= 0x80 || is_one_of(before.data[i], "#/<[{("))
            return false;
    return is_line_separator(before.data[before.length - 1]) &&
           (before.length <= SHORTEST_NEAR_MISS || !line_find_puzzle(before).data);
}

static bool is_small_puzzle(struct span word)
{
    for (size_t i = 0; i < word.length; i++)
        if (symbol_of_char(word.data[i]) > MIN_SIZE && !blank_of(symbol_of_char(word.data[i])))
            return false;
    return word.length == (size_t)MIN_SIZE * MIN_SIZE && span_trim(word, "-*_").length;
}

bool is_rounded_puzzle(struct span word)
{
    const char *plus = memchr(word.data, '+', word.length);
    return plus && plus > word.data && (plus[-1] | 0x20) == 'e' && is_digit(word.data[0]) &&
           plus + 3 == span_end(word) && is_one_of(plus[1], "5678");
}

static bool resembles_puzzle(struct span word)
{
    if (word.length < SHORTEST_NEAR_MISS)
        return is_rounded_puzzle(word);
    if (word.length == 81 && is_packed_puzzle(word.data, word.data[0]) &&
        symbol_of_char(word.data[0]) != SYMBOL_BAD)
        return !is_letter(word.data[0]) || blank_of(symbol_of_char(word.data[0]));
    size_t digits = 0, dots = 0, other_blanks = 0, upper = 0, lower = 0, slips = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char c = word.data[i];
        digits += is_digit(c);
        dots += c == '.';
        other_blanks += is_one_of(c, "_*-xX");
        upper += c >= 'A' && c <= 'Y' && c != 'X';
        lower += c >= 'a' && c <= 'y' && c != 'x';
        slips += is_one_of(c, "/?oO");
    }
    const size_t plain = digits + dots + other_blanks, letters = MAX(upper, lower);
    if (digits + letters == 0) /* an empty puzzle, or a ruled line */
        return dots == word.length;
    if (20 * (plain + slips) >= 17 * word.length)
        return true;
    /* Letters must be of one case, and a run of them alone must fill a grid. */
    const bool varied = span_count(word, word.data[0]) < word.length / 2;
    return word.length >= LONG_WORD && 20 * (plain + letters) >= 19 * word.length &&
           (10 * plain >= word.length || (varied && side_of(word.length)));
}

static struct span next_puzzle_word(struct span *rest)
{
    for (struct span word; (word = span_word(rest, SEPARATORS)).length;)
        if (resembles_puzzle(word))
            return word;
    return (struct span){0};
}

/* Alone on its line, a word of 16 characters may also be a row, which is for the caller to settle.
 */
static struct span find_small_puzzle(struct span line)
{
    struct span rest = line;
    for (struct span word; (word = span_word(&rest, SEPARATORS)).length;)
        if (is_small_puzzle(word) && word.length < span_trim(line, SEPARATORS).length)
            return word;
    return (struct span){0};
}

struct span line_find_puzzle(struct span line)
{
    struct span rest = line;
    const struct span first = next_puzzle_word(&rest);
    if (!first.data)
        return find_small_puzzle(line);
    if (first.length <= LONGEST_ID) { /* a hash may happen to have few letters */
        const struct span second = next_puzzle_word(&rest);
        const bool hash = !memchr(first.data, '.', first.length) && first.length % 4 == 0;
        if (hash && second.length >= LONG_WORD)
            return second;
    }
    return first;
}

void line_take_neighbours(struct span line, struct span puzzle, struct record *record)
{
    const struct span id = span_trim(span_between(line.data, puzzle.data), " \t,;:|\"'=[]()");
    if (id.length)
        record->origin.id = id;
    struct span rest = span_between(span_end(puzzle), span_end(line));
    const char *comment = memchr(rest.data, '#', rest.length);
    if (comment)
        rest = span_between(rest.data, comment);
    const bool beside = rest.length >= 82 && is_packed_puzzle(rest.data + 1, '.');
    if (beside && (rest.length == 82 || is_line_separator(rest.data[82])))
        record->origin.answer = (struct span){rest.data + 1, 81};
    for (struct span word;
         !record->origin.answer.data && (word = span_word(&rest, SEPARATORS)).length;)
        if (resembles_puzzle(word) || (puzzle.length < SHORTEST_NEAR_MISS &&
                                       word.length == puzzle.length && is_digit(word.data[0])))
            record->origin.answer = word;
}

bool answer_read(struct record *record, uint8_t *cells)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, record->origin.answer);
    const unsigned size = record->puzzle.shape.size;
    if (symbols.count == 0) {
        record_explain(record, "the answer is empty");
        return false;
    }
    if (symbols.stranger[0]) {
        record_explain(record, "the answer has '%s', which is not a cell", symbols.stranger);
        return false;
    }
    if (symbols.count != shape_cells(record->puzzle.shape)) {
        record_explain(record, "the answer has %zu cells, expected %u", symbols.count, size * size);
        return false;
    }
    for (unsigned cell = 0; cell < symbols.count; cell++) {
        const unsigned value = symbol_value(symbols.items[cell], record->puzzle.alphabet, size);
        if (value > size) {
            record_explain(record, "the answer's r%uc%u is not a value of a %ux%u grid",
                           cell / size + 1, cell % size + 1, size, size);
            return false;
        }
        cells[cell] = (uint8_t)value;
    }
    return true;
}
