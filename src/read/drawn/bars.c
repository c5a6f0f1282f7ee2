#include "read/drawn/bars.h"

#define BARS "|!"

enum { MAX_SEGMENTS = 64 };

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
    if (count >= 3 && width == 4 * count - 1)
        return 4;
    bool spaced = false; /* nine wide is " 1  2  3 " or " 1 2 3 4 " */
    for (size_t i = !segments->framed; i < count; i++)
        for (size_t k = 3; k <= 5 && k < segments->items[i].length; k += 2)
            spaced |= segments->items[i].data[k] != ' ';
    return width == 9 && count == 3 && !spaced ? 3 : 2 * (width % 2);
}

/* Without a frame, a line may lack its first space and its last ones, or be indented. */
static bool read_segment(const struct segments *segments, size_t index, size_t pitch,
                         struct line_split *split)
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
    for (const char *slot = box; slot + pitch <= box + width + (pitch == 4); slot += pitch) {
        const struct span word = span_trim((struct span){slot, pitch}, " ");
        if ((pitch > 1 && *slot != ' ') || symbol_of_word(word) == SYMBOL_BAD)
            return false;
        symbols_add_word(&split->symbols, word);
    }
    return true;
}

bool split_by_position(struct span line, struct line_split *split)
{
    if (!memchr(line.data, '|', line.length) && !memchr(line.data, '!', line.length))
        return false;
    struct segments segments;
    find_segments(line, &segments);
    const bool one_each =
        segments.count >= 6 || (segments.count == MIN_SIZE && segments.width <= 3);
    const size_t pitch = pitch_of(&segments);
    if (segments.count < 2 || (!one_each && pitch == 0))
        return false;
    for (size_t i = 0; i < segments.count; i++) {
        if (one_each)
            symbols_add_word(&split->symbols, span_trim(segments.items[i], " \t"));
        else if (!read_segment(&segments, i, pitch, split))
            return false;
    }
    blanks used = 0;
    for (size_t i = 0; i < symbols_stored(&split->symbols); i++)
        used |= blank_of(split->symbols.items[i]);
    split->style = one_each ? STYLE_FIELDS : STYLE_APART;
    split->box_columns = one_each ? 0 : (unsigned)((segments.width + (pitch == 4)) / pitch);
    const bool hex = split->symbols.count == 16 && used == (BLANK_EMPTY | BLANK_ZERO);
    return !split->symbols.bad[0] && (used == BLANK_EMPTY || hex);
}
