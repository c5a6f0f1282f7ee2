#include "read/table.h"

#include "read/line.h"
#include "read/packed.h"

static const struct {
    const char *name;
    enum role role;
} names[] = {
    /* where a header has several for one role, the first of these wins */
    {"puzzle", ROLE_PUZZLE},  {"puzzles", ROLE_PUZZLE},  {"quizzes", ROLE_PUZZLE},
    {"quiz", ROLE_PUZZLE},    {"question", ROLE_PUZZLE}, {"questions", ROLE_PUZZLE},
    {"board", ROLE_PUZZLE},   {"grid", ROLE_PUZZLE},     {"answer", ROLE_ANSWER},
    {"answers", ROLE_ANSWER}, {"solution", ROLE_ANSWER}, {"solutions", ROLE_ANSWER},
    {"id", ROLE_ID},          {"puzzle_id", ROLE_ID},
};

size_t rank_of_name(struct span name)
{
    name = span_trim(name, " \t\"'");
    size_t rank = 0;
    while (rank < COUNT_OF(names) && !span_is(name, names[rank].name))
        rank++;
    return rank;
}

enum role role_of_name(struct span name)
{
    const size_t rank = rank_of_name(name);
    return rank < COUNT_OF(names) ? names[rank].role : ROLE_NONE;
}

/* The quote that closes a field whose contents start at `at`, or NULL. */
static const char *closing_quote(const char *at, const char *end)
{
    for (; (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at + 1 == end || at[1] != '"')
            return at;
    return NULL;
}

/* As span_cut(), but a field in quotes may hold the delimiter. The quotes are kept. */
static struct span cut_field(struct span *rest, char delimiter)
{
    const char *start = rest->data, *end = span_end(*rest);
    while (start < end && *start == ' ')
        start++;
    const char *quote = start < end && *start == '"' ? closing_quote(start + 1, end) : NULL;
    *rest = span_between(quote ? quote : start, end);
    struct span field = span_between(start, span_end(span_cut(rest, delimiter)));
    while (field.length && field.data[field.length - 1] == ' ')
        field.length--;
    return field;
}

bool table_read_header(struct span line, struct table *table)
{
    for (const char *delimiter = ",;\t|"; *delimiter; delimiter++) {
        *table = (struct table){*delimiter, {-1, -1, -1, -1}, 0};
        size_t best[ROLES] = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX};
        struct span rest = line;
        for (int column = 0; rest.data; column++) {
            const size_t rank = rank_of_name(cut_field(&rest, *delimiter));
            if (rank < COUNT_OF(names) && rank < best[names[rank].role]) {
                best[names[rank].role] = rank;
                table->column[names[rank].role] = table->last_needed = column;
            }
        }
        if (table->column[ROLE_PUZZLE] >= 0)
            return true;
    }
    return false;
}

enum quoting table_measure_row(const struct table *table, struct span text, size_t *length)
{
    const char *at = text.data, *end = span_end(text);
    for (bool field_start = true; at < end && *at != '\n' && *at != '\r'; at++) {
        if (*at == '"' && field_start) {
            at = closing_quote(at + 1, end);
            if (!at)
                return QUOTES_NEED_MORE;
            if (at + 1 < end && at[1] != table->delimiter && !is_one_of(at[1], " \r\n"))
                return QUOTES_BROKEN;
        }
        field_start = *at == table->delimiter || (field_start && *at == ' ');
    }
    *length = (size_t)(at - text.data);
    return QUOTES_CLOSED;
}

/* Takes off the quotes, in place. */
static struct span unquote(struct span field)
{
    if (field.length < 2 || field.data[0] != '"' || field.data[field.length - 1] != '"')
        return field;
    char *text = (char *)field.data + 1, *out = memchr(text, '"', field.length - 1);
    for (const char *in = out; in < span_end(field) - 1; in += *in == '"' ? 2 : 1)
        *out++ = *in;
    return span_between(text, out);
}

static void parse_puzzle(struct span field, struct shape box, struct record *record,
                         struct records *records)
{
    char *text = (char *)field.data;
    if (field.length == 81 && is_packed_puzzle(text, '.')) {
        take_packed_puzzle(record, text);
        return;
    }
    field.length = simplify_characters(text, field.length);
    field = span_trim(field, "=\"' "); /* how people keep a spreadsheet from reading a number */
    if (field.length == 0) {
        record_reject(record, record->origin.line, "the puzzle column is empty");
    } else if (is_rounded_puzzle(field)) {
        record_reject(record, record->origin.line, ROUNDED_PUZZLE);
    } else {
        struct symbols symbols;
        symbols_clear(&symbols);
        symbols_add_text(&symbols, field);
        symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, record, records);
    }
}

void table_parse_row(const struct table *table, char *row, size_t length, struct shape box,
                     struct record *record, struct records *records)
{
    struct span rest = {row, length}, puzzle = {0};
    if (table->column[ROLE_ANSWER] >= 0)
        record->origin.answer = span_of("");
    for (int column = 0; column <= table->last_needed && rest.data; column++) {
        const struct span field = cut_field(&rest, table->delimiter);
        if (column == table->column[ROLE_PUZZLE])
            puzzle = unquote(field);
        else if (column == table->column[ROLE_ANSWER])
            record->origin.answer = unquote(field);
        else if (column == table->column[ROLE_ID] && field.length)
            record->origin.id = unquote(field);
    }
    if (puzzle.data)
        parse_puzzle(puzzle, box, record, records);
    else
        record_reject(record, record->origin.line, "the row ends before the puzzle column");
}
