#include "write/print_options.h"

#include <math.h>
#include <stdlib.h>

#include "draw/book.h"

#define INCH 72.0

const char *const answers_names[] = {"small", "full", "none", NULL};
const char *const captions_names[] = {"auto", "book", "report", NULL};

static const struct paper {
    const char *name;
    struct extent size;
} papers[] = {
    {"a4", {210 * MILLIMETRE, 297 * MILLIMETRE}}, {"a5", {148 * MILLIMETRE, 210 * MILLIMETRE}},
    {"a3", {297 * MILLIMETRE, 420 * MILLIMETRE}}, {"letter", {8.5 * INCH, 11 * INCH}},
    {"legal", {8.5 * INCH, 14 * INCH}},
};

static const struct length_unit {
    const char *name;
    double points;
} units[] = {{"in", INCH}, {"mm", MILLIMETRE}, {"cm", 10 * MILLIMETRE}, {"pt", 1}};

static bool is_close(double a, double b)
{
    return fabs(a - b) < 0.01;
}

static bool parse_side(struct span number, double unit, double *side)
{
    char digits[16] = "", *end;
    number = span_trim(number, " ");
    if (number.length >= sizeof digits || span_trim(number, "0123456789.").length)
        return false;
    memcpy(digits, number.data, number.length);
    *side = strtod(digits, &end) * unit;
    return !*end && *side > LEAST_PAGE_SIDE - 0.01 && *side < GREATEST_PAGE_SIDE + 0.01;
}

bool page_size_parse(const char *text, struct extent *size)
{
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (span_is(span_of(text), papers[i].name)) {
            *size = papers[i].size;
            return true;
        }
    struct span height = span_of(text);
    const struct span width = span_cut(&height, 'x');
    for (size_t i = 0; height.data && i < COUNT_OF(units); i++)
        if (span_ends(height, units[i].name)) {
            height.length -= strlen(units[i].name);
            return parse_side(width, units[i].points, &size->width) &&
                   parse_side(height, units[i].points, &size->height);
        }
    return false;
}

void page_size_show(struct extent size, struct text *out)
{
    for (size_t i = 0; i < COUNT_OF(papers); i++)
        if (is_close(size.width, papers[i].size.width) &&
            is_close(size.height, papers[i].size.height)) {
            text_add(out, papers[i].name);
            return;
        }
    const bool inches = is_close(remainder(size.width, INCH / 8), 0) &&
                        is_close(remainder(size.height, INCH / 8), 0);
    const struct length_unit *unit = &units[inches ? 0 : 1];
    text_format(out, "%gx%g%s", size.width / unit->points, size.height / unit->points, unit->name);
}
