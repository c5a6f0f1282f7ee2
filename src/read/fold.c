#include "read/fold.h"

#include <unictype.h>
#include <uninorm.h>
#include <unistring/version.h>

#include "base/escape.h"
#include "base/loader.h"
#include "read/chars.h"

#define UNISTRING_FUNCTIONS(F) F(uc_decomposition) F(uc_decimal_value)
DEFINE_LIBRARY(unistring,
               _LIBUNISTRING_VERSION < 0x010100 ? "libunistring.so.2" : "libunistring.so.5",
               UNISTRING_FUNCTIONS);

enum { KEEP = -1, DROP = 0 };

/* What Unicode cannot know: how people draw grids, and what they leave in an empty cell. */
static const struct {
    uint32_t first, last;
    char ascii;
} drawn[] = {
    {0x2502, 0x2502, '|'},  {0x2503, 0x2503, '!'}, {0x2506, 0x2507, '|'},
    {0x250a, 0x250b, '|'},  {0x254e, 0x254f, '|'}, {0x2551, 0x2551, '!'},
    {0x2500, 0x257f, '+'},  {0x00a6, 0x00a6, '|'}, {0x00b7, 0x00b7, '.'},
    {0x2022, 0x2022, '.'},  {0x25a1, 0x25a1, '.'}, {0x30fb, 0x30fb, '.'},
    {0x00d7, 0x00d7, 'x'},  {0x2010, 0x2015, '-'}, {0x2212, 0x2212, '-'},
    {0x2018, 0x2019, '\''}, {0x201c, 0x201d, '"'}, {0x200b, 0x200f, DROP},
    {0xfeff, 0xfeff, DROP}, {'\f', '\f', ' '}, /* parts pages */
    {0x1a, 0x1a, ' '},                         /* ends a DOS file */
};

/* Unicode's own equivalents, as in NFKC. A raised digit is a footnote or a pencil mark, no clue. */
static int equivalent_of(uint32_t code)
{
    if (library_load(&unistring_library))
        return KEEP;
    const int digit = unistring.uc_decimal_value(code); /* of any script */
    if (digit >= 0)
        return '0' + digit;
    ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
    for (int kind; code >= 0x80; code = parts[0])
        if (unistring.uc_decomposition(code, &kind, parts) != 1 || kind == UC_DECOMP_SUPER ||
            kind == UC_DECOMP_SUB)
            return KEEP;
    return (int)code;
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
