#include "config/quantity.h"

#include <inttypes.h>

#include "base/clock.h"

#define KIB UINT64_C(1024)

const struct unit no_units[] = {{"", 1}, {0}};

const struct unit size_units[] = {
    {"T", KIB << 30},   {"G", KIB << 20},   {"M", KIB << 10},   {"K", KIB},   {"B", 1},
    {"TiB", KIB << 30}, {"GiB", KIB << 20}, {"MiB", KIB << 10}, {"KiB", KIB}, {"", 1},
    {"TB", KIB << 30},  {"GB", KIB << 20},  {"MB", KIB << 10},  {"KB", KIB},  {0},
};

const struct unit duration_units[] = {
    {"h", 3600 * SECOND},
    {"s", SECOND},
    {"ms", MILLISECOND},
    {"us", MICROSECOND},
    {"ns", 1},
    {"m", 60 * SECOND},
    {"min", 60 * SECOND},
    {"d", 86400 * SECOND},
    {0},
};

/* Takes digits off the front; false if there are none, or too many. */
static bool take_digits(const char **text, uint64_t *value)
{
    const char *start = *text;
    for (*value = 0; is_digit(**text); ++*text)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, **text - '0', value))
            return false;
    return *text > start;
}

bool quantity_parse(const char *text, const struct unit *units, uint64_t *amount)
{
    uint64_t whole;
    if (!take_digits(&text, &whole))
        return false;
    if (whole == 0 && !*text) { /* nothing needs no unit */
        *amount = 0;
        return true;
    }
    double fraction = 0, place = 1;
    if (*text == '.' && units != no_units && is_digit(text[1]))
        while (is_digit(*++text))
            fraction += (*text - '0') * (place /= 10);
    const struct span name = span_trim(span_of(text), " ");
    for (; units->name; units++)
        if (span_is(name, units->name))
            return !__builtin_mul_overflow(whole, units->worth, amount) &&
                   !__builtin_add_overflow(
                       *amount, (uint64_t)(fraction * (double)(2 * units->worth) + 1) / 2, amount);
    return false;
}

void quantity_show(uint64_t amount, const struct unit *units, struct text *out)
{
    while (amount % units->worth)
        units++;
    text_format(out, "%" PRIu64 "%s", amount / units->worth, amount ? units->name : "");
}

bool pair_parse(const char *text, char separator, uint64_t *first, uint64_t *second)
{
    return take_digits(&text, first) && *text++ == separator && take_digits(&text, second) &&
           !*text;
}
