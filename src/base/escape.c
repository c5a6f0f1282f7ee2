#include "base/escape.h"

enum { REPLACEMENT = 0xfffd };

uint32_t utf8_next(struct span *rest)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)rest->data;
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    bool valid = bytes[0] >= 0xc0 && bytes[0] < 0xf8 && length <= rest->length;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; valid && i < length; i++) {
        valid = (bytes[i] & 0xc0) == 0x80;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    valid = valid && code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    *rest = span_after(*rest, valid ? length : 1);
    return valid ? code : bytes[0];
}

void utf8_add(struct text *out, uint32_t code)
{
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text_add_char(out, (char)(more ? 0xff80U >> more | code >> 6 * more : code));
    for (int i = more - 1; i >= 0; i--)
        text_add_char(out, (char)(0x80 | (code >> 6 * i & 0x3f)));
}

/* Includes the characters that break a line or turn its direction. */
static bool is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

/* True for the common id that needs no thought in any format. */
static bool is_simple(struct span raw)
{
    for (size_t i = 0; i < raw.length; i++)
        if (!is_digit(raw.data[i]) && !is_letter(raw.data[i]) && raw.data[i] != '_')
            return false;
    return true;
}

void escape_json(struct text *out, struct span raw)
{
    text_add_char(out, '"');
    while (raw.length) {
        const uint32_t code = utf8_next(&raw);
        if (code == '"' || code == '\\')
            text_add_char(out, '\\');
        if (is_control(code))
            text_format(out, "\\u%04x", code);
        else
            utf8_add(out, code);
    }
    text_add_char(out, '"');
}

/* Passes digits, with at most one of the points among them. False if there is no digit. */
static bool skip_digits(const char **at, const char *end, const char *points)
{
    bool any = false;
    for (; *at < end && (is_digit(**at) || is_one_of(**at, points)); ++*at) {
        any |= is_digit(**at);
        points = is_digit(**at) ? points : "";
    }
    return any;
}

/* As -0.5 or +1e-3. A spreadsheet takes it for a number, and never for a formula. */
static bool is_signed_number(struct span raw)
{
    const char *at = raw.data + 1, *end = span_end(raw);
    if (!is_one_of(raw.data[0], "+-") || !skip_digits(&at, end, ".,"))
        return false;
    if (at < end && is_one_of(*at, "eE")) {
        at += 1 + (at + 1 < end && is_one_of(at[1], "+-"));
        return skip_digits(&at, end, "") && at == end;
    }
    return at == end;
}

void escape_csv(struct text *out, struct span raw)
{
    if (is_simple(raw)) {
        text_add_span(out, raw);
        return;
    }
    const struct span visible = span_trim(raw, " \t\r\n");
    const bool formula =
        is_one_of(raw.data[0], "\t\r") ||
        (visible.length && is_one_of(visible.data[0], "=+-@") && !is_signed_number(visible));
    text_add(out, formula ? "\"'" : "\"");
    while (raw.length) {
        const uint32_t code = utf8_next(&raw);
        if (code == '"')
            text_add_char(out, '"');
        utf8_add(out, is_control(code) && code != '\n' && code != '\r' && code != '\t' ? REPLACEMENT
                                                                                       : code);
    }
    text_add_char(out, '"');
}

void escape_markup(struct text *out, struct span raw)
{
    while (raw.length) {
        const uint32_t code = utf8_next(&raw);
        if (code == '<' || code == '>' || code == '&')
            text_add(out, code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;");
        else
            utf8_add(out, is_control(code) && code != '\n' ? REPLACEMENT : code);
    }
}

void escape_plain(struct text *out, struct span raw)
{
    while (raw.length) {
        const uint32_t code = utf8_next(&raw);
        if (is_control(code))
            text_format(out, code < 0x100 ? "\\x%02x" : "\\u%04x", code);
        else
            utf8_add(out, code);
    }
}
