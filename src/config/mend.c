#include "config/mend.h"

#define DIGITS "0123456789"

/* libconfig does not end a comment at a CR, and refuses one that ends with the file. */
static void add_lines(struct span raw, struct text *out)
{
    for (size_t i = 0; i < raw.length; i++)
        if (!span_starts(span_after(raw, i), "\r\n"))
            text_add_char(out, (char)(raw.data[i] == '\r' ? '\n' : raw.data[i]));
    text_add_char(out, '\n');
}

/*
 * libconfig 1.7 reads 010 as eight. A number wraps at 32 bits unless it ends in L, and at 63 in any
 * case; the settings take so large a number as a string. Returns what follows the number.
 */
static const char *add_number(const char *text, struct text *out)
{
    const bool hex = strncasecmp(text, "0x", 2) == 0;
    while (text[0] == '0' && is_digit(text[1]))
        text++;
    const int length = (int)strspn(text, hex ? DIGITS "abcdefxABCDEFX" : DIGITS);
    if (length > (hex ? 17 : 18))
        text_format(out, "\"%.*s\"", length, text);
    else
        text_format(out, "%.*s%s", length, text, length > 9 ? "L" : "");
    return text + length + strspn(text + length, "L");
}

/* Skips a comment, a string or a name, whose digits are no number. NULL if it is never closed. */
static const char *skip(const char *text)
{
    if (text[0] == '#' || strncmp(text, "//", 2) == 0)
        return strchr(text, '\n');
    if (strncmp(text, "/*", 2) == 0)
        return (text = strstr(text + 2, "*/")) ? text + 2 : NULL;
    if (*text == '"') {
        for (text++; *text && *text != '"';)
            text += *text == '\\' ? 2 : 1; /* the file's last newline follows any backslash */
        return *text ? text + 1 : NULL;
    }
    const bool name = is_letter(*text) || is_one_of(*text, "*.");
    do
        text++;
    while (name && (is_letter(*text) || is_one_of(*text, DIGITS "_-*")));
    return text;
}

static const char *add_tokens(const char *text, struct text *out, unsigned *line)
{
    for (const char *end; *text; text = end) {
        if (*text == '@')
            return "@include is not supported"; /* given a folder, it would end the process */
        end = is_digit(*text) ? add_number(text, out) : skip(text);
        if (!end) /* libconfig would drop the rest of the file */
            return *text == '"' ? "this string is never closed" : "this comment is never closed";
        if (!is_digit(*text))
            text_add_span(out, span_between(text, end));
        *line += (unsigned)span_count(span_between(text, end), '\n');
    }
    return NULL;
}

const char *mend_config(struct span raw, struct text *mended, unsigned *line)
{
    *line = 1;
    if (memchr(raw.data, '\0', raw.length))
        return "the file has NUL bytes; save it as UTF-8";
    struct text lines = {0};
    add_lines(span_after(raw, span_starts(raw, "\xef\xbb\xbf") ? 3 : 0), &lines);
    const char *text = text_string(&lines);
    const char *fault = lines.failed ? NULL : add_tokens(text, mended, line);
    (void)text_string(mended); /* so that the caller's own call cannot fail */
    const bool failed = lines.failed || mended->failed;
    text_free(&lines);
    return failed ? "out of memory" : fault;
}
