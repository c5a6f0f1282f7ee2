#include "read/words.h"

#include "read/chars.h"
#include "read/fold.h"
#include "read/notation/notation.h"
#include "read/notation/variant.h"
#include "read/packed.h"
#include "read/symbols.h"

/* Anything shorter may be a row of a grid. */
enum { SHORTEST_NEAR_MISS = MAX_SIZE + 5, LONGEST_ID = 64, LONG_WORD = 72 };

bool is_rounded_puzzle(struct span word)
{
    if (word.length < 5 || !is_digit(word.data[0]))
        return false;
    const char *exponent = span_end(word) - 4;
    return (exponent[0] | 0x20) == 'e' && exponent[1] == '+' && is_one_of(exponent[2], "5678");
}

static bool resembles_puzzle(struct span word)
{
    if (word.length < SHORTEST_NEAR_MISS)
        return is_rounded_puzzle(word);
    if ((word.length == CLASSIC_CELLS && is_packed_puzzle(word.data)) || is_pencil_marks(word))
        return true;
    size_t digits = 0, blank = 0, upper = 0, lower = 0, slips = 0;
    for (size_t i = 0; i < word.length; i++) {
        const char c = word.data[i];
        digits += is_digit(c);
        blank += char_is(c, CHAR_BLANK);
        upper += c >= 'A' && c <= 'Y' && c != 'X';
        lower += c >= 'a' && c <= 'y' && c != 'x';
        slips += c == '/' || (c | 0x20) == 'o';
    }
    const size_t plain = digits + blank, letters = MAX(upper, lower);
    if (digits + letters == 0) /* an empty puzzle, or a ruled line */
        return span_count(word, '.') == word.length;
    if (20 * (plain + slips) >= 17 * word.length)
        return true;
    /* Letters must be of one case, and a run of them alone must fill a grid. */
    const bool varied = span_count(word, word.data[0]) < word.length / 2;
    return word.length >= LONG_WORD && 20 * (plain + letters) >= 19 * word.length &&
           (10 * plain >= word.length || (varied && side_of(word.length)));
}

/* As take_word(), but quick over the commonest long word. */
static struct span next_word(struct span *rest)
{
    const struct span text = skip_chars(*rest, CHAR_PARTS_WORDS);
    size_t length = 0;
    while (text.length - length >= CLASSIC_CELLS && is_packed_with(text.data + length, '.'))
        length += CLASSIC_CELLS;
    while (length < text.length && !char_is(text.data[length], CHAR_PARTS_WORDS))
        length++;
    *rest = span_after(text, length);
    return (struct span){text.data, length};
}

static bool is_small_puzzle(struct span word)
{
    if (word.length != SMALLEST_PUZZLE)
        return false;
    for (size_t i = 0; i < word.length; i++)
        if (symbol_of_char(word.data[i]) > MIN_SIZE && !char_is(word.data[i], CHAR_BLANK))
            return false;
    return span_trim(word, "-*_?").length;
}

/* A hash may happen to have few letters. */
static bool may_be_hash(struct span word)
{
    return word.length <= LONGEST_ID && word.length % 4 == 0 &&
           !memchr(word.data, '.', word.length);
}

struct span find_puzzle_word(struct span text)
{
    struct span first = {0}, small = {0};
    size_t words = 0;
    for (struct span word; (word = next_word(&text)).length; words++) {
        if (!small.data && is_small_puzzle(word))
            small = word;
        if (!resembles_puzzle(word))
            continue;
        if (first.data)
            return word.length >= LONG_WORD ? word : first;
        if (!may_be_hash(word))
            return word;
        first = word;
    }
    /* Alone, a word of 16 characters may also be a row, which the rows about it must settle. */
    return first.data || words == 1 ? first : small;
}

struct span find_answer_word(struct span rest, struct span puzzle)
{
    const char *comment = memchr(rest.data, '#', rest.length);
    if (comment)
        rest = span_between(rest.data, comment);
    for (struct span word; (word = next_word(&rest)).length;)
        if (resembles_puzzle(word) || (puzzle.length < SHORTEST_NEAR_MISS &&
                                       word.length == puzzle.length && is_digit(word.data[0])))
            return word;
    return (struct span){0};
}

struct span find_spread_puzzle(struct span text)
{
    struct span run = {0};
    size_t cells = 0;
    for (const char *gap = text.data; cells || text.length >= 2 * CLASSIC_CELLS - 1;) {
        const struct span word = take_word(&text, CHAR_PARTS_WORDS),
                          before = span_between(gap, word.data);
        const bool cell = word.length == 1 && char_is(word.data[0], CHAR_DIGIT | CHAR_BLANK),
                   parted = span_has(before, ":") || span_count(before, '"') == 1 ||
                            span_has(before, "]\"");
        if (!cell || parted) {
            /* A number beside them may be a cell too many, unless it is set off. */
            const bool number = word.length && !parted && symbol_of_word(word) != SYMBOL_BAD;
            if (cells == CLASSIC_CELLS && !number)
                return run;
            if (word.length == 0)
                break;
            cells = 0;
        }
        if (cell || symbol_of_word(word) != SYMBOL_BAD) {
            run = span_between(cells ? run.data : word.data, span_end(word));
            cells += cell ? 1 : CLASSIC_CELLS + 1;
        }
        gap = span_end(word);
    }
    return (struct span){0};
}

/* One word of digits and blanks, or several short ones of one length. */
struct cell_run {
    size_t cells, clues, word_length;
    unsigned seen; /* a bit for each digit */
    blanks used;
    bool repeats;
};

/* A date, a time or a serial number is shorter than a puzzle, and unlike a row it
 * repeats digits. */
static bool could_be_puzzle(const struct cell_run *run)
{
    enum { LONGEST_NUMBER = 19 };
    if (run->cells > LONGEST_NUMBER)
        return run->clues >= 3;
    if (run->cells == SMALLEST_PUZZLE)
        return run->clues >= 2 && run->seen < 2U << MIN_SIZE;
    return run->cells == 9 && run->clues >= 1 && !run->repeats && !(run->used & (run->used - 1));
}

static bool is_made_of_cells(struct span word)
{
    const bool decimal = span_count(word, '.') == 1 && word.length > 3 && word.data[1] == '.';
    return !decimal && skip_chars(word, CHAR_DIGIT | CHAR_BLANK).length == 0;
}

bool holds_cells(struct span text)
{
    enum { LONGEST_GROUP = 3 };
    struct cell_run run = {0};
    for (const char *gap = text.data;;) {
        const struct span word = take_word(&text, CHAR_PARTS_WORDS);
        const bool cells = word.length && is_made_of_cells(word);
        if (!cells || word.length != run.word_length || word.length > LONGEST_GROUP ||
            is_one_of(*gap, ":=")) {
            if (could_be_puzzle(&run))
                return true;
            run = (struct cell_run){.word_length = word.length};
        }
        if (word.length == 0)
            return false;
        for (size_t i = 0; cells && i < word.length; i++, run.cells++) {
            const symbol s = symbol_of_char(word.data[i]);
            const unsigned bit = blank_of(s) ? 0 : 1U << s;
            run.used |= blank_of(s);
            run.clues += bit != 0;
            run.repeats |= (run.seen & bit) != 0;
            run.seen |= bit;
        }
        gap = span_end(word);
    }
}

bool resembles_row(struct span text)
{
    enum { MOST_KINDS = 8, REPEATS = 3 };
    bool seen[UINT8_MAX + 1] = {0};
    size_t clues = 0, kinds = 0;
    for (size_t i = 0; i < text.length && kinds <= MOST_KINDS; i++) {
        const uint8_t c = (uint8_t)text.data[i];
        const bool clue = c >= '1' && c <= '9';
        if (clue && seen[c])
            return false;
        clues += clue;
        kinds += !clue && !seen[c];
        seen[c] = true;
    }
    return clues && text.length >= 9 && kinds <= MOST_KINDS &&
           text.length - clues >= REPEATS * kinds;
}

static bool is_notation_in(struct span line, struct span text)
{
    const struct notation *notation = notation_of(text);
    if (!notation || !notation->only_refuses)
        return notation != NULL;
    return !find_puzzle_word(span_between(line.data, text.data)).data &&
           !find_puzzle_word(span_between(span_end(text), span_end(line))).data;
}

struct span find_notation(struct span line)
{
    line = span_trim(line, " \t");
    if (line.length < CLASSIC_CELLS && !(classes_in(line) & CHAR_LETTER))
        return (struct span){0}; /* a row, most likely, and none is so short without a letter */
    if (is_notation_in(line, line))
        return line;
    for (struct span rest = line, word; (word = take_word(&rest, CHAR_SPACE)).length;) {
        if (is_comment(word))
            break;
        if (word.length < line.length && is_notation_in(line, word))
            return word;
        for (struct span fields = word, field; (field = span_word(&fields, ",;\"")).length;)
            if (field.length < word.length && is_notation_in(line, field))
                return field;
    }
    return (struct span){0};
}

bool has_any_puzzle(struct span text)
{
    char room[4096];
    if (!is_ascii(text) && text.length <= sizeof room)
        text = fold_to_ascii(memcpy(room, text.data, text.length), text.length);
    return find_puzzle_word(text).data || holds_cells(text) || find_notation(text).data;
}

bool is_listed(struct span word, const char *list)
{
    for (struct span rest = span_of(list); rest.data;)
        if (names_match(word, span_cut(&rest, ',')))
            return true;
    return false;
}
