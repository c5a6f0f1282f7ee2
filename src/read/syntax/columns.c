#include "read/syntax/columns.h"

#include "read/cells.h"
#include "read/chars.h"
#include "read/fold.h"
#include "read/names.h"
#include "read/notation.h"
#include "read/rule_columns.h"
#include "read/value.h"

const char *closing_quote(struct span text)
{
    const char *end = span_end(text);
    for (const char *at = text.data; (at = memchr(at, '"', (size_t)(end - at))); at += 2)
        if (at + 1 == end || at[1] != '"')
            return at;
    return NULL;
}

struct span cut_field(struct span *rest, char delimiter)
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

struct span field_at(struct span row, char delimiter, int column)
{
    for (; row.data && column > 0; column--)
        cut_field(&row, delimiter);
    return row.data && column == 0 ? cut_field(&row, delimiter) : (struct span){0};
}

enum quoting measure_row(struct span text, char delimiter, const char **row_end)
{
    const char *at = text.data, *end = *row_end = span_end(text);
    for (bool field_start = true; at < end && !char_is(*at, CHAR_LINE_END); at++) {
        if (*at == '"' && field_start) {
            at = closing_quote(span_between(at + 1, end));
            if (!at)
                return QUOTES_OPEN;
            if (at + 1 < end && at[1] != delimiter && !is_one_of(at[1], " \r\n")) {
                *row_end = at;
                return QUOTES_BROKEN;
            }
        }
        field_start = *at == delimiter || (field_start && *at == ' ');
    }
    *row_end = at;
    return QUOTES_CLOSED;
}

/* Its digits, read as one number: 11 for "R1C1". -1 if it has none. */
static long number_in(struct span name)
{
    long number = -1;
    for (size_t i = 0; i < name.length && number < 1000000; i++)
        if (is_digit(name.data[i]))
            number = 10 * MAX(number, 0) + name.data[i] - '0';
    return number;
}

/* A column for each cell has names that count up, as no row of a puzzle does for so long. */
static void end_numbered_run(struct columns *columns, int first, int end)
{
    if (end - first != 81 && end - first != 256)
        return;
    const enum role role = columns->cells ? ROLE_ANSWER : ROLE_PUZZLE;
    if (columns->of[role] == NO_COLUMN && (!columns->cells || columns->cells == end - first)) {
        columns->cells = end - first;
        columns->of[role] = first;
        columns->answer_in_cells = role == ROLE_ANSWER;
    }
}

struct columns columns_parted_by(struct span line, char delimiter,
                                 const struct read_options *options)
{
    struct columns columns = {line, delimiter, .doubtful = true};
    for (size_t role = 0; role < ROLE_NONE; role++)
        columns.of[role] = NO_COLUMN;
    uint8_t ranks[ROLE_NONE];
    int column = 0, run_start = 0;
    for (long last = -1; line.data; column++) {
        const struct span name = column_name(cut_field(&line, delimiter));
        const long number = number_in(name);
        if (number <= last || last < 0) {
            end_numbered_run(&columns, run_start, column);
            run_start = column;
        }
        last = number;
        columns.named += name.length > 0;
        const struct meaning meaning = meaning_of(name, options);
        const enum role role = meaning.role;
        if (role == ROLE_NONE || (role == ROLE_PUZZLE && columns.cells))
            continue;
        const bool first = columns.of[role] == NO_COLUMN;
        /* Our own results have the number of solutions too. */
        columns.two_answers |= role == ROLE_ANSWER && !first && !span_is(name, "solutions");
        if (first || meaning.rank < ranks[role]) {
            columns.of[role] = column;
            ranks[role] = meaning.rank;
            columns.doubtful = role == ROLE_PUZZLE ? meaning.doubtful : columns.doubtful;
        }
    }
    end_numbered_run(&columns, run_start, column);
    return columns;
}

static int sense_of(const struct columns *columns)
{
    enum { MANY = 1000 };
    return (columns->of[ROLE_PUZZLE] != NO_COLUMN) * 2 * MANY +
           (columns->of[ROLE_ANSWER] != NO_COLUMN) * MANY + MIN(columns->named, MANY - 1);
}

struct columns columns_of(struct span line, const struct read_options *options)
{
    struct columns best = columns_parted_by(line, ',', options);
    for (const char *delimiter = ";\t|"; *delimiter; delimiter++) {
        if (!memchr(line.data, *delimiter, line.length))
            continue;
        const struct columns columns = columns_parted_by(line, *delimiter, options);
        if (sense_of(&columns) > sense_of(&best))
            best = columns;
    }
    return best;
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

/* A column that the row ends before is kept as null. */
static const struct kept *keep_fields(const struct columns *columns, struct span row,
                                      struct parser *parser)
{
    struct text kept = {0};
    row = records_keep(parser->out, row);
    for (struct span names = columns->header; names.data;) {
        const struct span name = column_name(cut_field(&names, columns->delimiter)),
                          value = row.data ? unquote(cut_field(&row, columns->delimiter)) : row;
        if (name.length)
            kept_add(&kept, name, value);
    }
    const struct kept *all = kept_finish(&kept, parser->out);
    if (keeps_all_columns(parser->options))
        return all;
    for (struct span names = span_of(parser->options->keep_columns); names.data;) {
        const struct span name = next_kept_name(&names);
        kept_add(&kept, name, kept_value(all, name));
    }
    return kept_finish(&kept, parser->out);
}

/* Takes a run of fields that hold a cell each, as one text with its delimiters. */
static struct span cut_cells(struct span *rest, char delimiter, int count)
{
    const char *start = rest->data, *end = start;
    for (; count > 0 && rest->data; count--)
        end = span_end(cut_field(rest, delimiter));
    return span_between(start, end);
}

static void cells_to_puzzle(struct span cells, char delimiter, struct record *record,
                            struct parser *parser)
{
    struct symbols symbols;
    symbols_clear(&symbols);
    if (!is_ascii(cells))
        cells = fold_to_ascii((char *)cells.data, cells.length);
    while (cells.data)
        symbols_add_word(&symbols, span_trim(span_cut(&cells, delimiter), " \"'"));
    symbols_to_puzzle(&symbols, &(struct drawing){.box = parser->options->box}, record,
                      parser->out);
}

static struct span title_in(const struct columns *columns, struct span row, struct records *records)
{
    for (struct span names = columns->header; names.data && row.data;) {
        const struct span field = cut_field(&row, columns->delimiter);
        if (span_is(column_name(cut_field(&names, columns->delimiter)), "title"))
            return unquote(records_keep(records, field));
    }
    return (struct span){0};
}

void parse_row(struct parser *parser, const struct passage *passage)
{
    const struct columns *columns = passage->context;
    struct record *record = records_add(parser->out, passage->line, columns->form);
    if (parser->options->keep_columns[0])
        record->origin.kept = keep_fields(columns, passage->text, parser);
    if (parser->options->titles_are_ids)
        record->origin.id = title_in(columns, passage->text, parser->out);
    struct span rules = {0};
    if (columns->of[ROLE_RULES] != NO_COLUMN)
        rules = records_keep(parser->out, passage->text);
    struct span field[ROLE_NONE] = {0}, rest = passage->text;
    int last = 0;
    for (size_t role = 0; role < COUNT_OF(columns->of); role++)
        last = MAX(last, columns->of[role]);
    for (int column = 0; column <= last && rest.data; column++) {
        enum role role = 0;
        while (role < ROLE_NONE && columns->of[role] != column)
            role++;
        if ((role == ROLE_PUZZLE && columns->cells) ||
            (role == ROLE_ANSWER && columns->answer_in_cells)) {
            field[role] = cut_cells(&rest, columns->delimiter, columns->cells);
            column += columns->cells - 1;
        } else if (role == ROLE_NONE) {
            cut_field(&rest, columns->delimiter);
        } else {
            field[role] = unquote(cut_field(&rest, columns->delimiter));
        }
    }
    if (field[ROLE_ID].length)
        record->origin.id = field[ROLE_ID];
    if (columns->of[ROLE_ANSWER] != NO_COLUMN)
        value_to_answer(field[ROLE_ANSWER].data ? field[ROLE_ANSWER] : span_of(""), record);
    const struct notation *notation =
        field[ROLE_SOURCE].length ? readable_notation_of(field[ROLE_SOURCE]) : NULL;
    if (notation)
        notation->parse(field[ROLE_SOURCE], record, parser->out);
    else if (!field[ROLE_PUZZLE].data)
        record_reject(record, passage->line, "the row ends before the puzzle column");
    else if (columns->cells)
        cells_to_puzzle(field[ROLE_PUZZLE], columns->delimiter, record, parser);
    else if (field[ROLE_PUZZLE].length == 0)
        record_reject(record, passage->line, "the puzzle column is empty");
    else
        value_to_puzzle(field[ROLE_PUZZLE], parser->options->box, record, parser->out);
    for (struct span names = columns->header; rules.data && names.data;) {
        const struct span name = column_name(cut_field(&names, columns->delimiter)),
                          value = unquote(cut_field(&rules, columns->delimiter));
        if (meaning_of(name, parser->options).role == ROLE_RULES)
            apply_rule_column(record, name, value, parser->out);
    }
}
