#include "read/answer.h"

#include "read/chars.h"
#include "read/notation/prose.h"
#include "read/packed.h"
#include "read/words.h"

/* ---- The part of a reply that counts ---- */

enum tag_kind { TAG_OTHER, TAG_THINK, TAG_THINK_END, TAG_ANSWER, TAG_ANSWER_END };

struct tag {
    enum tag_kind kind;
    struct span text; /* with its angle brackets */
};

/* The tag at the start of `rest`, which is a '<'. */
static struct tag tag_at(struct span rest)
{
    const bool ends = span_starts(rest, "</");
    const struct span inside = span_after(rest, 1 + ends);
    struct span after = skip_chars(inside, CHAR_LETTER);
    const struct span name = span_between(inside.data, after.data);
    if (span_starts(after, " ")) /* it has attributes */
        while (after.length && !is_one_of(after.data[0], "<>\n"))
            after = span_after(after, 1);
    if (!span_starts(after, ">"))
        return (struct tag){TAG_OTHER, {rest.data, 1}};
    const struct span text = span_between(rest.data, after.data + 1);
    if (span_is(name, "think") || span_is(name, "thinking"))
        return (struct tag){ends ? TAG_THINK_END : TAG_THINK, text};
    if (span_is(name, "answer"))
        return (struct tag){ends ? TAG_ANSWER_END : TAG_ANSWER, text};
    return (struct tag){TAG_OTHER, text};
}

/* The first tag that means something here. With none, an empty one at the end. */
static struct tag next_tag(struct span rest)
{
    for (const char *at; (at = memchr(rest.data, '<', rest.length));) {
        const struct tag tag = tag_at(span_between(at, span_end(rest)));
        if (tag.kind != TAG_OTHER)
            return tag;
        rest = span_between(span_end(tag.text), span_end(rest));
    }
    return (struct tag){TAG_OTHER, {span_end(rest), 0}};
}

/*
 * Leaves out the thinking, and then all but the last <answer>. A reply that was cut short has a
 * tag that never ends. One whose prompt began the thinking has an end with no beginning.
 */
static void copy_what_counts(struct span reply, struct text *out)
{
    bool thinking = false, has_thought = false, in_answer = false, answered = false;
    while (reply.length) {
        const struct tag tag = next_tag(reply);
        if (!thinking && !answered) {
            text_add_span(out, span_between(reply.data, tag.text.data));
            text_add_char(out, '\n');
        }
        reply = span_between(span_end(tag.text), span_end(reply));
        const bool starts_answer = tag.kind == TAG_ANSWER && !thinking;
        if (starts_answer || (tag.kind == TAG_THINK_END && !has_thought)) {
            out->length = 0;
            in_answer = starts_answer;
            answered = false;
        }
        answered |= tag.kind == TAG_ANSWER_END && in_answer && !thinking;
        thinking = tag.kind == TAG_THINK || (thinking && tag.kind != TAG_THINK_END);
        has_thought |= thinking;
    }
}

static bool is_value_char(char c)
{
    return char_is(c, CHAR_DIGIT | CHAR_LETTER);
}

/* A '*' or '_' that stands alone is a blank cell. Any other is taken for Markdown's emphasis. */
static void copy_without_emphasis(struct span text, struct text *out)
{
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        const char before = (char)(i > 0 ? text.data[i - 1] : '\0');
        const char after = (char)(i + 1 < text.length ? text.data[i + 1] : '\0');
        const bool alone =
            before != c && after != c && !is_value_char(before) && !is_value_char(after);
        if (alone || !is_one_of(c, "*_"))
            text_add_char(out, c);
    }
}

/* ---- The grid in that part ---- */

static bool explain_malformed(struct record *record, const struct symbols *symbols)
{
    const unsigned cells = shape_cells(record->puzzle.shape);
    if (symbols->count == 0)
        record_explain(record, "the answer is empty");
    else if (symbols->bad[0])
        record_explain(record, "the answer has '%s', which is not a cell", symbols->bad);
    else if (symbols->count != cells)
        record_explain(record, "the answer has %zu cells, expected %u", symbols->count, cells);
    return symbols->bad[0] || symbols->count != cells;
}

static bool is_prose(const struct symbols *symbols, unsigned size)
{
    if (symbols->bad[0] && symbols->count != (size_t)size * size)
        return true;
    for (size_t i = 0; size <= 9 && i < symbols_stored(symbols); i++)
        if (is_letter_symbol(symbols->items[i]))
            return true;
    return false;
}

/* Whether the text is the cells of one grid and nothing else. */
static bool is_bare_grid(struct span text, const struct puzzle *puzzle, struct symbols *symbols)
{
    symbols_clear(symbols);
    symbols_add_text(symbols, text);
    return symbols->count == shape_cells(puzzle->shape) && !symbols->bad[0];
}

static bool has_blank(const struct symbols *symbols, const struct puzzle *puzzle)
{
    for (size_t cell = 0; cell < symbols->count; cell++)
        if (symbol_value(symbols->items[cell], puzzle->alphabet, puzzle->shape.size) == 0)
            return true;
    return false;
}

/*
 * The last full grid, or else the last with blanks. Where there is none, `symbols` is left with
 * whatever the text has. Since `53**7` may be bold or have two blanks, both readings are tried.
 */
static bool find_grid(struct span plain, struct span marked, const struct puzzle *puzzle,
                      struct symbols *symbols)
{
    const unsigned size = puzzle->shape.size;
    if (is_bare_grid(plain, puzzle, symbols) && !has_blank(symbols, puzzle))
        return true;
    if (prose_last_full_grid(plain, puzzle, symbols) || is_bare_grid(plain, puzzle, symbols))
        return true;
    if (prose_last_grid(plain, size, symbols))
        return true;
    return plain.length < marked.length &&
           (is_bare_grid(marked, puzzle, symbols) || prose_last_grid(marked, size, symbols));
}

static bool read_symbols(struct record *record, struct span reply, struct symbols *symbols)
{
    const unsigned size = record->puzzle.shape.size;
    struct text marked = {0}, plain = {0};
    copy_what_counts(reply, &marked);
    copy_without_emphasis(text_span(&marked), &plain);
    const bool found = find_grid(text_span(&plain), text_span(&marked), &record->puzzle, symbols);
    record->result.lost_message |= marked.failed || plain.failed;
    text_free(&marked);
    text_free(&plain);
    if (found || !is_prose(symbols, size))
        return !explain_malformed(record, symbols);
    record_explain(record, "the answer holds no whole %ux%u grid", size, size);
    return false;
}

bool answer_read(struct record *record, struct span answer, uint8_t *cells)
{
    const struct puzzle *puzzle = &record->puzzle;
    const unsigned size = puzzle->shape.size;
    if (size == 9 && answer.length == CLASSIC_CELLS && is_packed_puzzle(answer.data)) {
        for (unsigned cell = 0; cell < CLASSIC_CELLS; cell++)
            cells[cell] = (uint8_t)(is_digit(answer.data[cell]) ? answer.data[cell] - '0' : 0);
        return true;
    }
    if (is_rounded_puzzle(answer)) {
        record_explain(
            record, "a spreadsheet has rounded the answer to a number; format that column as text");
        return false;
    }
    struct symbols symbols;
    if (!read_symbols(record, answer, &symbols))
        return false;
    for (unsigned cell = 0; cell < symbols.count; cell++) {
        const unsigned value = symbol_value(symbols.items[cell], puzzle->alphabet, size);
        if (value > size) {
            record_explain(record, "the answer's r%uc%u is not a value of a %ux%u grid",
                           cell / size + 1, cell % size + 1, size, size);
            return false;
        }
        cells[cell] = (uint8_t)value;
    }
    return true;
}

bool answer_read_quietly(struct record *record, struct span answer, uint8_t *cells)
{
    struct record stand_in = {.puzzle = record->puzzle};
    const bool readable = answer.length && answer_read(&stand_in, answer, cells);
    record->result.lost_message |= stand_in.result.lost_message;
    free(stand_in.result.message);
    return readable;
}
