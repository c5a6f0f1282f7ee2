#include "read/input/dates.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* Letters in quotes or brackets, or after one of \ _ *, stand for no part of the value. */
static bool code_shows_date(const char *code)
{
    for (; *code; code++) {
        if (*code == '"' || *code == '[')
            code = strchrnul(code + 1, *code == '"' ? '"' : ']');
        else if (is_one_of(*code, "\\_*"))
            code++;
        else if (is_one_of(*code, "ymdhsYMDHS"))
            return true;
        if (!*code)
            break;
    }
    return false;
}

static bool start_style(void *context, const char *name, const char **attributes)
{
    struct dates *dates = context;
    const size_t id = strtoul(attribute_of(attributes, "numFmtId"), NULL, 10) % MOST_STYLES;
    if (same_name(name, "numFmt"))
        dates->format_shows_date[id] = code_shows_date(attribute_of(attributes, "formatCode"));
    else if (same_name(name, "xf") && dates->styles < MOST_STYLES)
        dates->style_shows_date[dates->styles++] = dates->format_shows_date[id];
    return same_name(name, "styleSheet") || same_name(name, "numFmts") ||
           same_name(name, "cellXfs");
}

void dates_read_styles(struct dates *dates, struct package *package, const char *part)
{
    for (size_t id = 14; id <= 47; id++) /* the formats that ECMA-376 builds in */
        dates->format_shows_date[id] = id <= 22 || id >= 45;
    package_read(package, part, &(struct part_handlers){start_style, NULL}, dates);
}

void dates_spell(const struct dates *dates, size_t style, struct text *number)
{
    enum { DAY = 24 * 60 * 60, DAYS_FROM_1900 = 25569, DAYS_FROM_1904 = 24107, LAST_DAY = 2958465 };
    if (style >= dates->styles || !dates->style_shows_date[style])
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
    const int epoch = dates->from_1904 ? DAYS_FROM_1904 : DAYS_FROM_1900;
    const time_t seconds = (time_t)llround((days - epoch) * DAY);
    struct tm parts;
    char spelled[32];
    if (!gmtime_r(&seconds, &parts) || !strftime(spelled, sizeof spelled, "%F %T", &parts))
        return;
    const struct span date = {spelled, 10};
    number->length = 0;
    text_add_span(number, days < 1        ? span_of(span_end(date) + 1)
                          : seconds % DAY ? span_of(spelled)
                                          : date);
}
