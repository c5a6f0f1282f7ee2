#include "read/drawn/respell.h"

#include "grid/shape.h"
#include "read/chars.h"
#include "read/packed.h"

/* "5 3 # # 7 # # # #". A comment has words, zeros or no second #, or is uneven, as "####
 * 1 ####". */
static bool has_hashes_for_blanks(struct span line)
{
    size_t hashes = 0, clues = 0;
    struct span rest = memchr(line.data, '#', line.length) ? line : span_of("");
    struct span word = span_word(&rest, " \t,;|");
    for (const size_t width = word.length; word.length; word = span_word(&rest, " \t,;|")) {
        if (word.length != width || span_trim(word, "#123456789").length)
            return false;
        hashes += span_count(word, '#');
        clues += width - span_count(word, '#');
    }
    return clues && hashes > (line.data[0] == '#') &&
           (hashes + clues == 9 || hashes + clues == CLASSIC_CELLS);
}

/* "[5][3][ ] [ ][7][ ] [ ][ ][ ]" */
static bool has_brackets_on_cells(struct span line)
{
    size_t cells = 0;
    for (; span_starts(line, "[") && line.length >= 3 && line.data[2] == ']'; cells++)
        line = span_trim(span_after(line, 3), " \t|");
    return cells >= MIN_SIZE && line.length == 0;
}

/* "# 82# 9 #  7#": hashes at both ends, and at even distances of a box's width. */
static bool has_hashes_for_bars(struct span line)
{
    const size_t boxes = span_count(line, '#') - 1;
    if (line.data[0] != '#' || boxes < 3 || (line.length - 1) % boxes || line.length < 4 * boxes)
        return false;
    for (size_t i = 0; i < line.length; i++)
        if (i % ((line.length - 1) / boxes) ? !is_one_of(line.data[i], " .0123456789")
                                            : line.data[i] != '#')
            return false;
    return true;
}

/* What stands before a row in YAML, "- [5, 3, ...]", or in R, "[1,] 5 3 ...". */
static size_t length_of_marker(struct span line)
{
    if (span_starts(line, "- [") || span_starts(line, "- \"") || span_starts(line, "- '"))
        return strlen("- ");
    const bool index = line.length > 4 && line.data[0] == '[' && is_digit(line.data[1]);
    return index && span_starts(span_after(line, 2), ",] ") ? strlen("[1,]") : 0;
}

struct span respell_row(struct span line, char room[RESPELL_BYTES])
{
    line = span_trim(line, " \t");
    if (line.length < 9 || line.length > RESPELL_BYTES)
        return (struct span){0};
    if (span_starts(line, "[,1] ") && span_ends(line, "]"))
        return span_of("+-+"); /* R's heading is no more than a border */
    const size_t marker = length_of_marker(line);
    const bool bracketed = has_brackets_on_cells(line), barred = has_hashes_for_bars(line);
    if (!marker && !bracketed && !barred && !has_hashes_for_blanks(line))
        return (struct span){0};
    line = span_after(line, marker);
    for (size_t i = 0; i < line.length; i++) {
        const char c = line.data[i];
        const bool blank = bracketed ? c == ' ' && line.data[i - 1] == '[' : c == '#' && !marker;
        room[i] = (char)(barred && c == '#' ? '|' : blank ? '.' : is_one_of(c, "[]") ? ' ' : c);
    }
    return (struct span){room, line.length};
}
