#include "read/input/dates.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Letters in quotes or brackets, or after one of \ _ *, stand for no part of the value. But a
 * unit alone in brackets, as in [h]:mm, is one that does not wrap round. */
static enum shown_as shown_by(const char *code)
{
    for (; *code; code++) {
        if (*code == '[' && code[1 + strspn(code + 1, "hmsHMS")] == ']')
            return SHOWN_AS_DURATION;
        if (*code == '"' || *code == '[')
            code = strchrnul(code + 1, *code == '"' ? '"' : ']');
        else if (is_one_of(*code, "\\_*"))
            code++;
        else if (is_one_of(*code, "ymdhsYMDHS"))
            return SHOWN_AS_DATE;
        if (!*code)
            break;
    }
    return SHOWN_AS_NUMBER;
}

static bool start_style(void *context, const char *name, const char **attributes)
{
    struct dates *dates = context;
    const size_t id = strtoul(attribute_of(attributes, "numFmtId"), NULL, 10) % MOST_STYLES;
    if (same_name(name, "numFmt"))
        dates->by_format[id] = shown_by(attribute_of(attributes, "formatCode"));
    else if (same_name(name, "xf") && dates->styles < MOST_STYLES)
        dates->by_style[dates->styles++] = dates->by_format[id];
    return same_name(name, "styleSheet") || same_name(name, "numFmts") ||
           same_name(name, "cellXfs");
}

void dates_read_styles(struct dates *dates, struct package *package, const char *part)
{
    for (size_t id = 14; id <= 47; id++) /* the formats that ECMA-376 builds in */
        dates->by_format[id] = id <= 22 || id >= 45 ? SHOWN_AS_DATE : SHOWN_AS_NUMBER;
    dates->by_format[46] = SHOWN_AS_DURATION;
    package_read(package, part, &(struct part_handlers){start_style, NULL}, dates);
}

void dates_spell(const struct dates *dates, size_t style, struct text *number)
{
    enum { DAY = 24 * 60 * 60, DAYS_FROM_1900 = 25569, DAYS_FROM_1904 = 24107, LAST_DAY = 2958465 };
    if (style >= dates->styles || dates->by_style[style] == SHOWN_AS_NUMBER)
        return;
    /* strtod() would want the decimal comma of a program that has set such a locale. */
    struct span fraction = text_span(number);
    const struct span whole = span_cut(&fraction, '.');
    double days = 0, unit = 1;
    for (size_t i = 0; i < whole.length; i++)
        days = is_digit(whole.data[i]) ? 10 * days + (whole.data[i] - '0') : NAN;
    for (size_t i = 0; i < fraction.length; i++)
        days = is_digit(fraction.data[i]) ? days + (unit /= 10) * (fraction.data[i] - '0') : NAN;
    if (!whole.length || !(days <= LAST_DAY))
        return;
    if (days < 1 || dates->by_style[style] == SHOWN_AS_DURATION) {
        const long long elapsed = llround(days * DAY);
        number->length = 0;
        text_format(number, "%02lld:%02lld:%02lld", elapsed / 3600, elapsed / 60 % 60,
                    elapsed % 60);
        return;
    }
    const int epoch = dates->from_1904 ? DAYS_FROM_1904 : DAYS_FROM_1900;
    const time_t seconds = (time_t)llround((days - epoch) * DAY);
    struct tm parts;
    char spelled[32];
    if (!gmtime_r(&seconds, &parts) || !strftime(spelled, sizeof spelled, "%F %T", &parts))
        return;
    number->length = 0;
    text_add_span(number, seconds % DAY ? span_of(spelled) : (struct span){spelled, 10});
}
