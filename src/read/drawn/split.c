#include "read/drawn/split.h"

#include "read/chars.h"
#include "read/drawn/bars.h"

static bool has_failed_formula(struct span line)
{
    const char *hash = memchr(line.data, '#', line.length);
    return hash && is_sheet_error(span_between(hash, span_end(line)));
}

static struct span without_remark(struct span line)
{
    const char *remark = memchr(line.data, '#', line.length);
    if (!remark || has_failed_formula(line))
        remark = memmem(line.data, line.length, "//", 2);
    return remark ? span_between(line.data, remark) : line;
}

/* A line of one kind of blank and nothing else may be either; the grid around it decides. */
static bool is_border(struct span line)
{
    blanks used = 0;
    for (size_t i = 0; i < line.length; i++) {
        const char c = line.data[i];
        if (!is_one_of(c, " \t+-=|!:'.*_~`^/\\"))
            return false;
        if (is_one_of(c, "+=:'~`^/\\"))
            used = UINT16_MAX;
        else if (c != ' ')
            used |= blank_of(symbol_of_char(c));
    }
    return used & (used - 1);
}

/* On one line, a grid's rows may be parted by something else than its cells. */
static struct span cut_field(struct span *rest, char delimiter, char row_end)
{
    size_t length = 0;
    while (length < rest->length && rest->data[length] != delimiter &&
           rest->data[length] != row_end)
        length++;
    const struct span field = {rest->data, length};
    *rest = length < rest->length ? span_after(*rest, length + 1) : (struct span){0};
    return span_trim(field, " \t\"'");
}

static char row_end_of(struct span line, char delimiter)
{
    enum { FEWEST_INNER_DELIMITERS = MIN_SIZE * (MIN_SIZE - 1) };
    for (const char *c = ";|/"; *c && span_count(line, delimiter) >= FEWEST_INNER_DELIMITERS; c++)
        if (span_count(line, *c) + 1 >= MIN_SIZE)
            return *c;
    return delimiter;
}

/* False if the delimiters only pad or group a row that is written in another way, or a title. */
static bool parts_fields(struct span line, char delimiter)
{
    size_t filled = 0, single = 0, words = 0, longest = 0, alike = 0;
    bool spaced = false, failed = false;
    struct span first = {0};
    for (struct span rest = line; rest.data;) {
        const struct span field = span_trim(span_cut(&rest, delimiter), " \"'");
        first = first.length ? first : field;
        filled += field.length > 0;
        single += field.length == 1;
        if (field.length <= 1 || symbol_of_word(field) != SYMBOL_BAD)
            continue;
        words++;
        longest = MAX(longest, field.length);
        spaced |= memchr(field.data, ' ', field.length) != NULL;
        failed |= is_sheet_error(field);
        alike += is_letter_symbol(symbol_of_char(*field.data)) && *field.data == *first.data;
    }
    /* No row has one letter in each group, but names do: "col1,col2,col3,col4". */
    const bool names = alike == filled && alike >= MIN_SIZE && alike <= MAX_SIZE + 1,
               slip = words == 1 && single >= 2,
               padding = longest >= 3 && !slip && line.length >= filled * longest;
    return failed || names || (!padding && !(spaced && delimiter == '\t'));
}

/* The comma, semicolon or tab that parts the line's fields, or 0. */
static char field_delimiter(struct span line)
{
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++)
        if (span_count(line, *delimiter) + 1 >= MIN_SIZE && parts_fields(line, *delimiter))
            return *delimiter;
    return 0;
}

static void split_fields(struct span line, char delimiter, struct line_split *split)
{
    split->style = STYLE_FIELDS;
    for (const char row_end = row_end_of(line, delimiter); line.data;)
        symbols_add_word(&split->symbols, cut_field(&line, delimiter, row_end));
}

static enum row_style style_of_words(struct span line)
{
    size_t words = 0, shortest = SIZE_MAX, longest = 0, cells = 0;
    for (struct span word; (word = take_word(&line, CHAR_PARTS_CELLS)).length; words++) {
        shortest = MIN(shortest, word.length);
        longest = MAX(longest, word.length);
        cells += symbol_of_word(word) != SYMBOL_BAD;
    }
    if (words < MIN_SIZE || (words < 7 && 2 * cells <= words))
        return STYLE_PACKED;
    const bool groups = shortest >= 2 && longest > 2 && longest <= shortest + 1;
    return groups && cells < words ? STYLE_PACKED : STYLE_APART;
}

static void split_words(struct span line, struct line_split *split)
{
    split->style = style_of_words(line);
    size_t at_heavy_bar = 0, at_bar = 0, at_gap = 0;
    for (const char *gap = line.data;;) {
        const struct span word = take_word(&line, CHAR_PARTS_CELLS);
        if (word.length == 0)
            break;
        const struct span before = span_between(gap, word.data);
        const size_t count = split->symbols.count;
        if (!at_heavy_bar && (span_has(before, "!") || span_has(before, "||")))
            at_heavy_bar = count;
        if (!at_bar && span_has(before, "|"))
            at_bar = count;
        if (!at_gap && split->style == STYLE_PACKED)
            at_gap = count;
        (split->style == STYLE_PACKED ? symbols_add_packed : symbols_add_word)(&split->symbols,
                                                                               word);
        gap = span_end(word);
    }
    split->box_columns = (unsigned)(at_heavy_bar > 1 ? at_heavy_bar : at_bar ? at_bar : at_gap);
}

/* Nine groups of rising digits. HoDoKu flags some groups, and puts - before a digit it removes. */
static bool split_marks(struct span line, struct line_split *split)
{
    struct row_marks marks = {0};
    struct span words[9];
    size_t count = 0, digits = 0;
    for (struct span word; (word = take_word(&line, CHAR_PARTS_CELLS)).length; count++) {
        if (is_one_of(word.data[0], "*#@") || (word.data[0] >= 'A' && word.data[0] <= 'Z'))
            word = span_after(word, 1);
        for (size_t i = 0; count < 9 && i < word.length; i++) {
            const unsigned bit = (unsigned)(word.data[i] - '1');
            if (word.data[i] == '-' && word.length > 2)
                continue;
            if (bit >= 9 || marks.cells[count] >> bit)
                return false;
            marks.cells[count] |= (uint16_t)(1U << bit);
            digits++;
        }
        if (count == 9 || !marks.cells[count])
            return false;
        words[count] = word;
    }
    if (count != 9 || digits == 9)
        return false;
    split_start(split, STYLE_APART);
    split->marks = marks;
    for (size_t i = 0; i < 9; i++)
        symbols_add_word(&split->symbols, words[i]);
    return true;
}

/* What a line is made of. */
struct makeup {
    size_t upper, lower, digits; /* characters */
    size_t plain;                /* cells that are numbers or blanks */
    size_t letters;              /* that could be values */
    size_t empty;                /* fields */
    size_t uneven_words;         /* of quite another length than the first */
};

static struct makeup makeup_of(struct span line, const struct symbols *symbols)
{
    struct makeup is = {0};
    for (size_t i = 0; i < line.length; i++) {
        is.upper += line.data[i] >= 'A' && line.data[i] <= 'Z' && line.data[i] != 'X';
        is.lower += line.data[i] >= 'a' && line.data[i] <= 'z' && line.data[i] != 'x';
        is.digits += is_digit(line.data[i]);
    }
    for (size_t i = 0; i < symbols_stored(symbols); i++) {
        const symbol s = symbols->items[i];
        is.empty += s == SYMBOL_EMPTY;
        is.plain += s < SYMBOL_LETTER || blank_of(s);
        is.letters += is_letter_symbol(s) && (size_t)(s - SYMBOL_LETTER) <= symbols->count;
    }
    size_t first = is.upper + is.lower ? take_word(&line, CHAR_PARTS_CELLS).length : 0;
    if (first == 1 && is.upper + is.lower == 1) /* a row's label */
        first = take_word(&line, CHAR_PARTS_CELLS).length;
    for (size_t length; first && (length = take_word(&line, CHAR_PARTS_CELLS).length);)
        is.uneven_words += length > first + 1 || first > length + 1;
    return is;
}

/* Tells cells, even with a slip among them, from the words of a title. */
static bool split_is_plausible(struct span line, const struct line_split *split)
{
    const size_t count = symbols_stored(&split->symbols);
    const struct makeup is = makeup_of(line, &split->symbols);
    if (is.plain == count || count < MIN_SIZE)
        return is.plain == count;

    /* A blank that is not one of ours still makes a row, which then gets its error. */
    const size_t odd_blanks = span_count(line, 'o') + span_count(line, 'O');
    if (count >= 9 && is.plain + odd_blanks == count && odd_blanks == is.upper + is.lower)
        return true;

    /* Letters are values if they keep to one case, and do not stand about like words. */
    const bool packed = split->style == STYLE_PACKED,
               uneven = is.uneven_words > (count > 14 && !split->symbols.bad[0]),
               wordy = packed && (uneven || (is.lower && !is.plain) || (count <= 9 && is.digits));
    const size_t cells = is.plain + ((is.upper && is.lower) || wordy ? 0 : is.letters);
    if (split->style == STYLE_FIELDS)
        return is.upper + is.lower <= 2 || has_failed_formula(line) ||
               cells - is.empty >= 2 * (count - cells);
    const bool pencil_marks = !packed && count == 9 && is.digits > count && !is.upper && !is.lower;
    return pencil_marks || cells == count ||
           (4 * (count > 9 && !is.lower ? cells : is.plain) >= 3 * count &&
            !(packed && ((is.upper && is.lower) || (uneven && is.upper + is.lower > 1))));
}

static bool is_date(struct span line)
{
    line = span_trim(line, " \t");
    const size_t first = line.length == 10 && is_digit(line.data[2]) ? 4 : 2;
    if (line.length != 10 || !is_one_of(line.data[first], "-./") ||
        line.data[first] != line.data[first + 3])
        return false;
    return span_count(line, line.data[first]) == 2 &&
           (span_starts(span_after(line, first == 4 ? 0 : 6), "20") ||
            span_starts(span_after(line, first == 4 ? 0 : 6), "19"));
}

static enum line_kind split_cells(struct span line, struct line_split *split)
{
    split_start(split, STYLE_APART);
    line = without_remark(line);
    if (is_date(line))
        return LINE_OF_TEXT;
    const char delimiter = field_delimiter(line);
    if (delimiter) {
        split_fields(line, delimiter, split);
    } else if (is_border(line)) {
        return LINE_OF_BORDER;
    } else if (!split_by_position(line, split)) {
        split_start(split, STYLE_APART);
        split_words(line, split);
    }
    if (split->symbols.count == 0)
        return LINE_OF_BORDER;
    return split_is_plausible(line, split) ? LINE_OF_CELLS : LINE_OF_TEXT;
}

enum line_kind split_line(struct span line, struct line_split *split)
{
    const enum line_kind kind = split_cells(line, split);
    const bool of_another_size = kind == LINE_OF_CELLS && split->symbols.count != 9 &&
                                 split->style != STYLE_PACKED && !split->symbols.bad[0] &&
                                 !memchr(line.data, '#', line.length);
    return !of_another_size && split_marks(line, split) ? LINE_OF_CELLS : kind;
}
