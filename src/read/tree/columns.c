#include "read/tree/columns.h"

#include "read/input/documents.h"
#include "read/tree/items.h"

struct held_value {
    struct held_value *next;
    uint64_t line;
    uint32_t key_length, text_length;
    char bytes[]; /* the key, and then the text */
};

static struct span key_of(const struct held_value *value)
{
    return (struct span){value->bytes, value->key_length};
}

static struct span text_of(const struct held_value *value)
{
    return (struct span){value->bytes + value->key_length, value->text_length};
}

void columns_add(struct columns *columns, const struct column *column, struct span key,
                 struct span text, struct scanner *scanner)
{
    if (!columns->count || columns->items[columns->count - 1].serial != column->serial)
        columns->items[columns->count++] = *column;
    struct column *held = &columns->items[columns->count - 1];
    const size_t bytes = sizeof(struct held_value) + key.length + text.length;
    struct held_value *value = arena_take_aligned(&columns->memory, bytes);
    scanner->out->finished.failed |= !value;
    if (!value)
        return;
    *value = (struct held_value){NULL, scanner->cursor.line, (uint32_t)key.length,
                                 (uint32_t)text.length};
    memcpy(mempcpy(value->bytes, key.data, key.length), text.data, text.length);
    *(held->last ? &held->last->next : &held->first) = value;
    held->last = value;
    held->count++;
    held->holding = MAX(held->holding, column->holding);
    columns->bytes += bytes;
    fault_if_heavy(&scanner->documents->fault, columns->bytes);
}

static enum role role_of(const struct column *column, const struct read_options *options)
{
    return role_of_name(span_of(column->name), options);
}

/* How fit it is to give the puzzles; 0 if not at all. */
static unsigned claim_to_lead(const struct column *column, const struct read_options *options)
{
    const enum role role = role_of(column, options);
    if (!column->count || column->holding == HOLDS_NOTHING)
        return 0;
    if (role == ROLE_PUZZLE)
        return 3;
    if (role != ROLE_NONE && role != ROLE_SOURCE)
        return 0;
    return column->holding == HOLDS_FULL_GRID ? 1 : 2;
}

bool columns_hold_puzzles(const struct columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i].holding > HOLDS_FULL_GRID)
            return true;
    return false;
}

bool columns_start_with(const struct columns *columns, struct span key)
{
    for (const struct column *column = columns->items; column < columns->items + columns->count;
         column++)
        if (column->holding > HOLDS_FULL_GRID && column->first && key.length &&
            span_equals(key_of(column->first), key))
            return true;
    return false;
}

static bool have_same_rows(const struct column *a, const struct column *b)
{
    const struct held_value *x = a->first, *y = b->first;
    for (; a->count == b->count && x && span_equals(key_of(x), key_of(y)); x = x->next)
        y = y->next;
    return !x && !y;
}

/* Under names that say nothing, "easy" and "hard" are two lists of puzzles, and no two columns. */
static void choose_lead(struct columns *columns, const struct read_options *options)
{
    unsigned best = 0;
    columns->lead = NULL;
    for (struct column *column = columns->items; column < columns->items + columns->count; column++)
        if (claim_to_lead(column, options) > best)
            best = claim_to_lead(columns->lead = column, options);
    for (struct column *column = columns->items; column < columns->items + columns->count; column++)
        column->in_rows =
            column == columns->lead ||
            (best && !columns->overflowed && (best != 2 || claim_to_lead(column, options) != 2) &&
             have_same_rows(column, columns->lead));
    columns->had_lead |= best > 0;
}

/* NULL if the puzzles have no other column beside them. */
static struct field_names *lend_names(const struct columns *columns, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    struct field_names *names =
        records_take(out, sizeof *names + columns->count * sizeof *names->items);
    if (!names)
        return NULL;
    names->count = 0;
    for (size_t i = 0; i < columns->count; i++)
        if (columns->items[i].in_rows)
            names->items[names->count++] = records_keep(out, span_of(columns->items[i].name));
    return names->count > 1 || scanner->options->column[ROLE_PUZZLE][0] ? names : NULL;
}

/* As a list of the next element of each column, or as the one element if there are no names. */
static void release_row(struct columns *columns, const struct field_names *names, struct text *row,
                        struct scanner *scanner)
{
    const uint64_t line = columns->lead->first->line;
    row->length = 0;
    for (struct column *column = columns->items; column < columns->items + columns->count; column++)
        if (column->in_rows) {
            text_add(row, !names ? "" : row->length ? "," : "[");
            text_add_span(row, text_of(column->first));
            column->first = column->first->next;
            column->count--;
        }
    text_add(row, names ? "]" : "");
    struct records *out = &scanner->out->finished;
    const struct span text = records_keep(out, text_span(row));
    if (!(out->failed |= row->failed))
        reading_add(scanner->out, (struct passage){names ? parse_entry : parse_value, text, line,
                                                   .context = names});
}

/* Puzzles that have gone out without their answers must not pass for graded ones. */
static void reject_leftovers(const struct columns *columns, struct scanner *scanner)
{
    for (size_t i = 0; i < columns->count && columns->had_lead; i++) {
        const struct column *column = &columns->items[i];
        const enum role role = role_of(column, scanner->options);
        if (!column->count || !column->holding || (role != ROLE_ANSWER && role != ROLE_REFERENCE))
            continue;
        scanner_reject(scanner, column->first->line, FORM_OBJECT,
                       columns->overflowed
                           ? "JSON by columns is limited to 64 MiB; write an object for each puzzle"
                           : "this column of answers does not have the rows that the puzzles have");
        scanner->stopped = columns->overflowed;
        return;
    }
}

bool columns_release(struct columns *columns, bool regardless, struct scanner *scanner)
{
    struct text row = {0};
    if (!columns->lead)
        choose_lead(columns, scanner->options);
    while (columns->lead && !scanner->out->finished.failed) {
        const struct field_names *names = lend_names(columns, scanner);
        while (columns->lead->count && (regardless || reading_room(scanner->out)))
            release_row(columns, names, &row, scanner);
        if (columns->lead->count)
            break;
        choose_lead(columns, scanner->options);
    }
    text_free(&row);
    if (columns->lead && !regardless)
        return false;
    reject_leftovers(columns, scanner);
    arena_free(&columns->memory);
    columns->memory = (struct arena){0};
    columns->count = columns->bytes = 0;
    columns->lead = NULL;
    return true;
}
