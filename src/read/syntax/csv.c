#include "read/syntax/csv.h"

#include "read/chars.h"

/* The quote that closes a field whose contents start the text, or NULL. */
static const char *closing_quote(struct span text)
{
    const char *end = span_end(text);
    for (const char *at = text.data; (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at + 1 == end || at[1] != '"')
            return at;
    return NULL;
}

struct span csv_cut(struct span *rest, char delimiter)
{
    while (span_starts(*rest, " "))
        *rest = span_after(*rest, 1);
    const char *start = rest->data,
               *quote = span_starts(*rest, "\"") ? closing_quote(span_after(*rest, 1)) : NULL;
    *rest = span_between(quote ? quote : start, span_end(*rest));
    struct span field = span_between(start, span_end(span_cut(rest, delimiter)));
    while (span_ends(field, " "))
        field.length--;
    return field;
}

struct span csv_unquote(struct span field)
{
    if (field.length < 2 || field.data[0] != '"' || field.data[field.length - 1] != '"')
        return field;
    char *text = (char *)field.data + 1, *out = memchr(text, '"', field.length - 1);
    for (const char *in = out; in < span_end(field) - 1; in += *in == '"' ? 2 : 1)
        *out++ = *in;
    return span_between(text, out);
}

enum csv_quotes csv_measure_row(struct span text, char delimiter, const char **row_end)
{
    const char *at = text.data, *end = *row_end = span_end(text);
    for (bool field_start = true; at < end && !char_is(*at, CHAR_LINE_END); at++) {
        if (*at == '"' && field_start) {
            at = closing_quote(span_between(at + 1, end));
            if (!at)
                return CSV_QUOTES_OPEN;
            if (at + 1 < end && at[1] != delimiter && !is_one_of(at[1], " \r\n")) {
                *row_end = at;
                return CSV_QUOTES_BROKEN;
            }
        }
        field_start = *at == delimiter || (field_start && *at == ' ');
    }
    *row_end = at;
    return CSV_QUOTES_CLOSED;
}
