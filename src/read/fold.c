#include "read/fold.h"

#include "base/escape.h"
#include "read/chars.h"

enum { KEEP = -1, DROP = 0 };

/* How people draw grids, what they leave in an empty cell, and Unicode's many spaces. */
static const struct {
    uint32_t first, last;
    char ascii;
} drawn[] = {
    {0x2502, 0x2502, '|'},  {0x2503, 0x2503, '!'},  {0x2506, 0x2507, '|'}, {0x250a, 0x250b, '|'},
    {0x254e, 0x254f, '|'},  {0x2551, 0x2551, '!'},  {0x2500, 0x257f, '+'}, {0x00a6, 0x00a6, '|'},
    {0x00b7, 0x00b7, '.'},  {0x2022, 0x2022, '.'},  {0x25a1, 0x25a1, '.'}, {0x30fb, 0x30fb, '.'},
    {0x00d7, 0x00d7, 'x'},  {0x2010, 0x2015, '-'},  {0x2212, 0x2212, '-'}, {0x2018, 0x2019, '\''},
    {0x201c, 0x201d, '"'},  {0x200b, 0x200f, DROP}, {0x00a0, 0x00a0, ' '}, {0x2000, 0x200a, ' '},
    {0x202f, 0x202f, ' '},  {0x205f, 0x205f, ' '},  {0x3000, 0x3000, ' '}, {0x2024, 0x2024, '.'},
    {0xfeff, 0xfeff, DROP}, {'\f', '\f', ' '}, /* parts pages */
    {0x1a, 0x1a, ' '},                         /* ends a DOS file */
};

/* The zero of each script in Unicode 14.0, which has the other nine digits after it. */
static const uint32_t zeros[] = {
    0x0660,  0x06f0,  0x07c0,  0x0966,  0x09e6,  0x0a66,  0x0ae6,  0x0b66,  0x0be6,  0x0c66,
    0x0ce6,  0x0d66,  0x0de6,  0x0e50,  0x0ed0,  0x0f20,  0x1040,  0x1090,  0x17e0,  0x1810,
    0x1946,  0x19d0,  0x1a80,  0x1a90,  0x1b50,  0x1bb0,  0x1c40,  0x1c50,  0xa620,  0xa8d0,
    0xa900,  0xa9d0,  0xa9f0,  0xaa50,  0xabf0,  0xff10,  0x104a0, 0x10d30, 0x11066, 0x110f0,
    0x11136, 0x111d0, 0x112f0, 0x11450, 0x114d0, 0x11650, 0x116c0, 0x11730, 0x118e0, 0x11950,
    0x11c50, 0x11d50, 0x11da0, 0x16a60, 0x16ac0, 0x16b50, 0x1d7ce, 0x1d7d8, 0x1d7e2, 0x1d7ec,
    0x1d7f6, 0x1e140, 0x1e2f0, 0x1e950, 0x1fbf0};

/* A raised digit is left as it is, since it is a footnote or a pencil mark, and no clue. */
static int equivalent_of(uint32_t code)
{
    enum { FULL_WIDTH = 0xff01, CIRCLED_ONE = 0x2460 };
    if (code - FULL_WIDTH <= '~' - '!')
        return (int)('!' + code - FULL_WIDTH);
    if (code - CIRCLED_ONE < 9)
        return (int)('1' + code - CIRCLED_ONE);
    for (size_t i = 0; i < COUNT_OF(zeros) && zeros[i] <= code; i++)
        if (code - zeros[i] <= 9)
            return (int)('0' + code - zeros[i]);
    return KEEP;
}

static int ascii_for(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        if (code >= drawn[i].first && code <= drawn[i].last)
            return drawn[i].ascii;
    return equivalent_of(code);
}

struct span fold_to_ascii(char *text, size_t length)
{
    if (!needs_folding((struct span){text, length}))
        return (struct span){text, length};
    char *out = text;
    for (struct span rest = {text, length}; rest.length;) {
        const char *start = rest.data;
        int ascii = KEEP;
        if (char_is(*start, CHAR_NOT_ASCII))
            ascii = ascii_for(utf8_next(&rest));
        else
            rest = span_after(rest, 1);
        if (ascii > 0)
            *out++ = (char)ascii;
        while (ascii == KEEP && start < rest.data)
            *out++ = *start++;
    }
    return span_between(text, out);
}

struct span folded_copy(struct span text, struct records *records)
{
    const struct span copy = is_ascii(text) ? (struct span){0} : records_keep(records, text);
    return copy.data ? fold_to_ascii((char *)copy.data, copy.length) : text;
}
