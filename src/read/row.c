#include "read/row.h"

#define BARS "|!"
#define GAPS " \t,;\"'/" BARS

enum { MAX_SEGMENTS = 64 };

static struct span without_remark(struct span line)
{
    const char *remark = memchr(line.data, '#', line.length);
    if (!remark)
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
            used = UINT8_MAX;
        else if (c != ' ')
            used |= blank_of(symbol_of_char(c));
    }
    return used & (used - 1);
}

/* The comma, semicolon or tab that parts a spreadsheet's fields, or 0. */
static char sheet_delimiter(struct span line)
{
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        if (span_count(line, *delimiter) + 1 < MIN_SIZE)
            continue;
        size_t filled = 0, longest = 0;
        bool spaced = false;
        for (struct span rest = line; rest.data;) {
            const struct span field = span_trim(span_cut(&rest, *delimiter), " \"'");
            filled += field.length > 0;
            longest = MAX(longest, symbol_of_word(field) == SYMBOL_BAD ? field.length : 1);
            spaced |= memchr(field.data, ' ', field.length) != NULL;
        }
        /* Else the delimiters only pad or group a row that is written in another way. */
        const bool padding = longest >= 3 && (filled == 1 || line.length >= filled * longest);
        if (!padding && !(spaced && *delimiter == '\t'))
            return *delimiter;
    }
    return 0;
}

static void split_sheet(struct span line, char delimiter, struct row *row)
{
    row->style = STYLE_FIELDS;
    while (line.data)
        symbols_add_word(&row->symbols, span_trim(span_cut(&line, delimiter), " \t\"'"));
}

/* The stretches of a line between its bars. */
struct segments {
    size_t count, width;
    bool framed; /* it has bars at both ends too */
    struct span items[MAX_SEGMENTS];
};

static void find_segments(struct span line, struct segments *segments)
{
    struct span *items = segments->items;
    size_t count = 0;
    const char *start = line.data;
    for (const char *at = start; at < span_end(line) && count + 1 < MAX_SEGMENTS; at++)
        if (is_one_of(*at, BARS)) {
            if (at > start || count == 0)
                items[count++] = span_between(start, at);
            start = at + 1;
        }
    items[count++] = span_between(start, span_end(line));

    /* White space before the first bar is an indent, unless it is as wide as a box. */
    const size_t lead = items[0].length;
    const bool blank_box = count > 1 && lead >= 3 && (count == 2 || lead + 1 == items[1].length);
    segments->framed = count > 1 && span_trim(items[0], " \t").length == 0 && !blank_box;
    if (segments->framed) {
        count -= span_trim(items[count - 1], " \t").length == 0;
        memmove(items, items + 1, --count * sizeof *items);
    }
    segments->count = count;
    segments->width = segments->framed || count > 2 ? items[count > 1].length
                                                    : lead + (lead > 3 && lead % 2 == 0);
}

/* How far apart the cells of a box are; 0 if no drawing of a grid has such segments. */
static size_t pitch_of(const struct segments *segments)
{
    const size_t width = segments->width, count = segments->count;
    if (width >= count && (width <= 4 || width == count))
        return 1;
    if (count >= 3 && (width == 3 * count + 1 || width == 3 * count + 4))
        return 3;
    bool spaced = false; /* nine wide is " 1  2  3 " or " 1 2 3 4 " */
    for (size_t i = !segments->framed; i < count; i++)
        for (size_t k = 3; k <= 5 && k < segments->items[i].length; k += 2)
            spaced |= segments->items[i].data[k] != ' ';
    return width == 9 && count == 3 && !spaced ? 3 : 2 * (width % 2);
}

/* Without a frame, a line may lack its first space and its last ones, or be indented. */
static bool read_segment(const struct segments *segments, size_t index, size_t pitch,
                         struct row *row)
{
    const size_t width = segments->width;
    struct span text = segments->items[index];
    const bool first = !segments->framed && index == 0,
               last = !segments->framed && index + 1 == segments->count;
    while (first && text.length > width && is_one_of(text.data[0], " \t"))
        text = span_after(text, 1);
    while (last && text.length > width && span_ends(text, " "))
        text.length--;
    char box[MAX_SEGMENTS];
    if (width >= sizeof box || text.length > width || (!last && text.length + first < width))
        return false;
    memset(box, ' ', sizeof box);
    memcpy(box + (first ? width - text.length : 0), text.data, text.length);
    if (width % pitch && box[width - 1] != ' ')
        return false;
    for (const char *slot = box; slot + pitch <= box + width; slot += pitch) {
        const struct span word = span_trim((struct span){slot, pitch}, " ");
        if ((pitch > 1 && *slot != ' ') || symbol_of_word(word) == SYMBOL_BAD)
            return false;
        symbols_add_word(&row->symbols, word);
    }
    return true;
}

/* Between bars a space may be a blank, so cells are found by where they stand. */
static bool split_by_position(struct span line, struct row *row)
{
    struct segments segments;
    find_segments(line, &segments);
    const bool one_each =
        segments.count >= 6 || (segments.count == MIN_SIZE && segments.width <= 3);
    const size_t pitch = pitch_of(&segments);
    if (segments.count < 2 || (!one_each && pitch == 0))
        return false;
    for (size_t i = 0; i < segments.count; i++) {
        if (one_each)
            symbols_add_word(&row->symbols, span_trim(segments.items[i], " \t"));
        else if (!read_segment(&segments, i, pitch, row))
            return false;
    }
    blanks used = 0;
    for (size_t i = 0; i < MIN(row->symbols.count, MAX_CELLS); i++)
        used |= blank_of(row->symbols.items[i]);
    row->style = one_each ? STYLE_FIELDS : STYLE_APART;
    row->box_columns = one_each ? 0 : (unsigned)(segments.width / pitch);
    const bool hex = row->symbols.count == 16 && used == (BLANK_EMPTY | BLANK_ZERO);
    return !row->symbols.stranger[0] && (used == BLANK_EMPTY || hex);
}

static enum row_style style_of_words(struct span line)
{
    size_t words = 0, shortest = SIZE_MAX, longest = 0, cells = 0;
    for (struct span word; (word = span_word(&line, GAPS)).length; words++) {
        shortest = MIN(shortest, word.length);
        longest = MAX(longest, word.length);
        cells += symbol_of_word(word) != SYMBOL_BAD;
    }
    if (words < MIN_SIZE || (words < 7 && 2 * cells <= words))
        return STYLE_PACKED;
    const bool groups = shortest >= 2 && longest > 2 && longest <= shortest + 1;
    return groups && cells < words ? STYLE_PACKED : STYLE_APART;
}

static void split_words(struct span line, struct row *row)
{
    row->style = style_of_words(line);
    size_t at_heavy_bar = 0, at_bar = 0, at_gap = 0;
    for (const char *gap = line.data;;) {
        const struct span word = span_word(&line, GAPS);
        if (word.length == 0)
            break;
        const struct span before = span_between(gap, word.data);
        const size_t count = row->symbols.count;
        if (!at_heavy_bar && (span_has(before, "!") || span_has(before, "||")))
            at_heavy_bar = count;
        if (!at_bar && span_has(before, "|"))
            at_bar = count;
        if (!at_gap && row->style == STYLE_PACKED)
            at_gap = count;
        (row->style == STYLE_PACKED ? symbols_add_packed : symbols_add_word)(&row->symbols, word);
        gap = span_end(word);
    }
    row->box_columns = (unsigned)(at_heavy_bar > 1 ? at_heavy_bar : at_bar ? at_bar : at_gap);
}

/* What a line is made of. */
struct makeup {
    size_t upper, lower, digits; /* characters */
    size_t plain, letters,
        empty;           /* cells: numbers and blanks, letters that could be values, empty fields */
    size_t uneven_words; /* of quite another length than the first */
};

static struct makeup makeup_of(struct span line, const struct symbols *symbols)
{
    struct makeup is = {0};
    for (size_t i = 0; i < line.length; i++) {
        is.upper += line.data[i] >= 'A' && line.data[i] <= 'Z' && line.data[i] != 'X';
        is.lower += line.data[i] >= 'a' && line.data[i] <= 'z' && line.data[i] != 'x';
        is.digits += is_digit(line.data[i]);
    }
    for (size_t i = 0; i < MIN(symbols->count, MAX_CELLS); i++) {
        const symbol s = symbols->items[i];
        is.empty += s == SYMBOL_EMPTY;
        is.plain += s < SYMBOL_LETTER || blank_of(s);
        is.letters += is_letter_symbol(s) && (size_t)(s - SYMBOL_LETTER) <= symbols->count;
    }
    const size_t first = is.letters ? span_word(&line, GAPS).length : 0;
    for (size_t length; first && (length = span_word(&line, GAPS).length);)
        is.uneven_words += length > first + 1 || first > length + 1;
    return is;
}

bool row_is_plausible(struct span line, const struct row *row)
{
    const size_t count = MIN(row->symbols.count, MAX_CELLS);
    const struct makeup is = makeup_of(line, &row->symbols);
    if (is.plain == count || count < MIN_SIZE)
        return is.plain == count;

    /* A blank that is not one of ours still makes a row, which then gets its error. */
    const size_t odd_blanks = span_count(line, '?') + span_count(line, 'o') + span_count(line, 'O');
    if (count >= 9 && is.plain + odd_blanks == count)
        return true;

    /* Letters are values if they keep to one case, and do not stand about like words. */
    const bool packed = row->style == STYLE_PACKED,
               wordy = packed && (is.uneven_words > (count > 14) || (is.lower && !is.plain) ||
                                  (count <= 9 && is.digits));
    const size_t cells = is.plain + ((is.upper && is.lower) || wordy ? 0 : is.letters);
    if (row->style == STYLE_FIELDS)
        return is.upper + is.lower <= 2 || cells - is.empty >= 2 * (count - cells);
    const bool pencil_marks = !packed && count == 9 && is.digits > count && !is.upper && !is.lower;
    return pencil_marks || cells == count ||
           (4 * (count > 9 && !is.lower ? cells : is.plain) >= 3 * count &&
            !(packed && is.upper && is.lower));
}

bool row_is_oversize(const struct row *row)
{
    const size_t count = row->symbols.count;
    bool large_value = false;
    for (size_t i = 0; i < MIN(count, MAX_CELLS); i++)
        large_value |= row->symbols.items[i] > 9 && row->symbols.items[i] < SYMBOL_LETTER;
    return count > MAX_SIZE && count <= LONGEST_ROW && large_value;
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

static void row_clear(struct row *row)
{
    symbols_clear(&row->symbols);
    row->box_columns = 0;
}

enum row_kind row_split(struct span line, struct row *row)
{
    line = without_remark(line);
    row_clear(row);
    if (is_date(line))
        return ROW_OF_TEXT;
    const char delimiter = sheet_delimiter(line);
    if (delimiter) {
        split_sheet(line, delimiter, row);
    } else if (is_border(line)) {
        return ROW_OF_BORDER;
    } else if (!split_by_position(line, row)) {
        row_clear(row);
        split_words(line, row);
    }
    if (row->symbols.count == 0)
        return ROW_OF_BORDER;
    return row_is_plausible(line, row) ? ROW_OF_CELLS : ROW_OF_TEXT;
}
