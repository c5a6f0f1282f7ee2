#include "read/tree/skim.h"

#include <endian.h>

#include "read/options.h"
#include "read/packed.h"
#include "read/symbols.h"
#include "read/tree/tree.h"

static bool may_be_cell(struct span word)
{
    return symbol_of_word(word) != SYMBOL_BAD || !is_ascii(word) || span_starts(word, "np.");
}

/* A list or an object, and not a heading such as "[Puzzle]" or "(2 of 5)". */
static bool opens_data(struct span text)
{
    if (text.length == 0 || !char_is(text.data[0], CHAR_OPENER))
        return false;
    struct span rest = skip_chars(span_after(text, 1), CHAR_SPACE);
    if (rest.length == 0 || char_is(rest.data[0], CHAR_OPENER | CHAR_QUOTE) ||
        is_one_of(rest.data[0], "#/|"))
        return true;
    if (char_is(rest.data[0], CHAR_CLOSER))
        return false; /* perhaps an empty cell */
    const struct span first = take_word(&rest, CHAR_PARTS_TOKENS);
    if (span_starts(rest, ":") || span_starts(rest, "="))
        return text.data[0] == (rest.data[0] == ':' ? '{' : '(') &&
               is_letter(first.data[0]) | (rest.data[0] == ':');
    if (span_starts(rest, "(") || span_has(first, ".."))
        return span_starts(first, "np.") || (span_starts(first, "1..") && span_starts(rest, ","));
    if (span_starts(rest, ",]"))
        return false; /* R labels a row so */
    return rest.length && is_one_of(rest.data[0], " \t,") && may_be_cell(first) &&
           may_be_cell(take_word(&rest, CHAR_PARTS_TOKENS));
}

/* Skips a name such as "np.array", "array2d" or "vec!". */
static struct span after_name(struct span text)
{
    text = skip_chars(text, CHAR_SPACE | CHAR_NOT_ASCII);
    const bool named = text.length && is_letter(text.data[0]);
    while (named && text.length &&
           (char_is(text.data[0], CHAR_LETTER | CHAR_DIGIT) || is_one_of(text.data[0], "._!")))
        text = span_after(text, 1);
    return text;
}

const char *literal_start(struct span line)
{
    if (opens_data(after_name(line)))
        return after_name(line).data;
    const char *equals = memchr(line.data, '=', line.length);
    if (!equals)
        equals = memmem(line.data, line.length, ": [", 3);
    if (!equals || is_comment(skip_chars(line, CHAR_SPACE)))
        return NULL;
    struct span value = skip_chars(span_between(equals + 1, span_end(line)), CHAR_SPACE);
    if (span_starts(value, "new "))
        while (value.length && value.data[0] != '{')
            value = span_after(value, 1);
    return opens_data(after_name(value)) ? after_name(value).data : NULL;
}

bool is_bare_puzzle(struct token token, struct span rest)
{
    return token.kind == TOKEN_WORD && token.text.length == CLASSIC_CELLS &&
           is_packed_puzzle(token.text.data) && !span_starts(span_after(rest, CLASSIC_CELLS), ",");
}

/* Of 16 characters, those that may be a quote, a bracket, an escape, a comment or a line's end. */
static chars16 find_punctuation(const char *at)
{
    const chars16 c = *(const chars16 *)at, lower = c | 0x20;
    return (chars16)(((chars16)(lower - '{') <= '}' - '{') | ((chars16)(c - '"') <= ')' - '"') |
                     (c == '/') | (c <= '\r'));
}

/* JSON that closes on its line, as in JSON Lines, needs no look at what is between its quotes and
 * brackets. False for all else, which skim_tokens() must settle. */
static bool skim_json_line(struct span text, struct skim *skim)
{
    typedef uint64_t words __attribute__((vector_size(16)));
    unsigned depth = 0, openers = 0;
    bool quoted = false;
    const char *escaped = NULL, *end = span_end(text);
    for (const char *block = text.data; block < end; block += sizeof(chars16)) {
        const words found = (words)find_punctuation(block);
        UNROLLED (half, 2)
            for (uint64_t bits = le64toh(found[half]) & 0x0101010101010101; bits;
                 bits &= bits - 1) {
                const char *at = block + 8 * half + __builtin_ctzll(bits) / 8;
                if (at >= end || char_is(*at, CHAR_LINE_END))
                    return false;
                if (*at == '"') {
                    quoted ^= at != escaped;
                } else if (quoted) {
                    escaped = *at == '\\' && at != escaped ? at + 1 : escaped;
                } else if (char_is(*at, CHAR_OPENER) && depth++ < MAX_NESTING) {
                    openers++;
                } else if (!char_is(*at, CHAR_CLOSER)) {
                    return false;
                } else if (--depth == 0) {
                    *skim =
                        (struct skim){.text = span_between(text.data, at + 1), .openers = openers};
                    return true;
                }
            }
    }
    return false;
}

static struct skim skim_tokens(struct span text, bool limited, bool final)
{
    struct span rest = text;
    const bool json = span_starts(rest, "{\"");
    uint64_t objects = 0; /* a bit for each open bracket, the innermost lowest */
    unsigned depth = 0;
    struct skim skim = {0};
    bool line_start = false, several_lines = false, value_due = true;
    for (struct token token; rest.length; rest = span_after(rest, token.text.length)) {
        token = token_at(rest, final);
        if (token.kind == TOKEN_CUT ||
            (line_start && !final && rest.length == 1 && *rest.data == '{'))
            break;
        if ((line_start && !value_due && span_starts(rest, "{\"")) ||
            (token.kind == TOKEN_BROKEN_STRING && json && !several_lines))
            return (struct skim){.outcome = SKIM_CUT_LINE};
        if (line_start && is_bare_puzzle(token, rest))
            return (struct skim){.outcome = SKIM_UNCLOSED};
        line_start = token.kind == TOKEN_LINE_END;
        if (line_start || token.kind == TOKEN_SPACE) {
            several_lines |= line_start || token.text.length > 1;
            continue;
        }
        if (token.kind == TOKEN_OPENER) {
            skim.openers++;
            objects = objects << 1 | (*rest.data == '{');
            if (++depth > MAX_NESTING)
                return (struct skim){.outcome = SKIM_TOO_LARGE};
        } else if (token.kind == TOKEN_CLOSER) {
            objects >>= 1;
            if (--depth == 0) {
                skim.text = span_between(text.data, rest.data + 1);
                skim.line_ends = several_lines ? count_line_ends(skim.text) : 0;
                return skim;
            }
        }
        value_due = token.kind == TOKEN_KEY_END ||
                    ((token.kind == TOKEN_OPENER || token.kind == TOKEN_SEPARATOR) &&
                     !(json && objects & 1));
    }
    skim.outcome = limited ? SKIM_TOO_LARGE : final ? SKIM_UNCLOSED : SKIM_NEEDS_MORE;
    return skim;
}

struct skim skim_value(struct span text, bool final)
{
    struct skim skim;
    const bool limited = text.length > MAX_RECORD_BYTES;
    text.length = MIN(text.length, MAX_RECORD_BYTES);
    return skim_json_line(text, &skim) ? skim : skim_tokens(text, limited, final && !limited);
}
