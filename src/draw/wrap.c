#include "draw/wrap.h"

#include "base/escape.h"

enum { FIRST_IDEOGRAPH = 0x2e80 };

/* About those of DejaVu Sans, the widest of the usual fonts. */
static double width_of(uint32_t code)
{
    if (code >= 0x80)
        return code >= FIRST_IDEOGRAPH ? 1 : 0.65;
    if (is_one_of((char)code, " .,:;'()fijlrt"))
        return 0.35;
    return is_one_of((char)code, "mwMW") ? 0.95 : code >= 'A' && code <= 'Z' ? 0.72 : 0.63;
}

struct span wrap_line(struct span *rest, double width)
{
    const struct span all = *rest;
    const char *end = NULL; /* the last space that fits */
    for (struct span ahead = all; ahead.length;) {
        const char *here = ahead.data;
        const uint32_t code = utf8_next(&ahead);
        if (code == ' ' || code == '\n')
            end = here;
        width -= width_of(code);
        if (code == '\n' || (width < 0 && here > all.data)) {
            *rest = span_between(end ? end + 1 : here, span_end(all));
            return span_between(all.data, end ? end : here);
        }
    }
    *rest = span_after(all, all.length);
    return all;
}

unsigned count_lines(const char *text, double width)
{
    unsigned lines = 0;
    for (struct span rest = span_of(text); rest.length; lines++)
        wrap_line(&rest, width);
    return lines;
}
