#include "read/notation/lzstring.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/escape.h"

enum { CODE_BYTE, CODE_UNIT, CODE_END, FIRST_ENTRY };

/* Each entry of the dictionary is a stretch of the output. */
struct entry {
    uint32_t start, length;
};

struct unpacker {
    struct span rest;
    unsigned sextet, bits_left;
    bool dry; /* the payload has run out */
    uint16_t *units;
    struct entry *entries;
    uint32_t length, count;
};

static int hex_value(char c)
{
    return is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10;
}

/* -1 at the end. */
static int take_sextet(struct span *rest)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!rest->length)
        return -1;
    const char *at = rest->data;
    const bool escaped =
        rest->length >= 3 && at[0] == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
    const int c = escaped ? hex_value(at[1]) * 16 + hex_value(at[2]) : at[0];
    *rest = span_after(*rest, escaped ? 3 : 1);
    const char *found = memchr(alphabet, c == ' ' ? '+' : c, sizeof alphabet - 1);
    return found ? (int)(found - alphabet) : -1;
}

/* A character gives its bits from the highest; a number takes them from its lowest. */
static uint32_t take_bits(struct unpacker *unpacker, unsigned width)
{
    uint32_t number = 0;
    for (unsigned bit = 0; bit < width; bit++) {
        if (!unpacker->bits_left) {
            const int sextet = take_sextet(&unpacker->rest);
            unpacker->dry |= sextet < 0;
            unpacker->sextet = (unsigned)sextet;
            unpacker->bits_left = 6;
        }
        number |= (unpacker->sextet >> --unpacker->bits_left & 1) << bit;
    }
    return number;
}

/* A code is as wide as the number of the entry that is about to be made. */
static enum unpacking expand(struct unpacker *unpacker, size_t most)
{
    struct entry last = {0};
    for (;;) {
        uint32_t code = take_bits(unpacker, 32U - (unsigned)__builtin_clz(unpacker->count));
        const uint32_t unit = code < CODE_END ? take_bits(unpacker, code == CODE_BYTE ? 8 : 16) : 0;
        if (unpacker->dry || code > unpacker->count - !last.length)
            return UNPACKING_DAMAGED;
        if (code == CODE_END)
            return UNPACKED;
        if (code < CODE_END) {
            unpacker->units[unpacker->length] = (uint16_t)unit;
            code = unpacker->count++;
            unpacker->entries[code] = (struct entry){unpacker->length, 1};
        }
        if (last.length)
            unpacker->entries[unpacker->count++] = (struct entry){last.start, last.length + 1};
        const struct entry entry = unpacker->entries[code];
        if (entry.length > most - unpacker->length)
            return UNPACKING_TOO_LONG;
        last = (struct entry){unpacker->length, entry.length};
        for (uint32_t i = 0; i < entry.length; i++) /* the two may overlap */
            unpacker->units[unpacker->length++] = unpacker->units[entry.start + i];
    }
}

static void add_utf16(struct text *out, const uint16_t *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t code = units[i];
        if (code >> 10 == 0xd800 >> 10 && i + 1 < count && units[i + 1] >> 10 == 0xdc00 >> 10)
            code = 0x10000 + ((code & 0x3ff) << 10 | (units[++i] & 0x3ffU));
        utf8_add(out, code >> 11 == 0xd800 >> 11 ? 0xfffd : code);
    }
}

enum unpacking lzstring_unpack(struct span payload, size_t most, struct text *out)
{
    /* A code takes three bits or more, gives at least one unit, and makes up to two entries. */
    const size_t most_entries = FIRST_ENTRY + 2 * (MIN(2 * payload.length, most) + 2);
    struct unpacker unpacker = {.rest = payload,
                                .units = malloc((most + 1) * sizeof *unpacker.units),
                                .entries = malloc(most_entries * sizeof *unpacker.entries),
                                .count = FIRST_ENTRY};
    enum unpacking outcome =
        unpacker.units && unpacker.entries ? expand(&unpacker, most) : UNPACKING_NO_MEMORY;
    const size_t before = out->length;
    if (outcome == UNPACKED) {
        add_utf16(out, unpacker.units, unpacker.length);
        outcome = out->failed                   ? UNPACKING_NO_MEMORY
                  : out->length - before > most ? UNPACKING_TOO_LONG
                                                : UNPACKED;
    }
    free(unpacker.units);
    free(unpacker.entries);
    return outcome;
}
