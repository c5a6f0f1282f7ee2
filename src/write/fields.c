/* The formats for programs, `csv`, `jsonl` and `json`: the same fields in two syntaxes. */
#include "write/fields.h"

#include "base/escape.h"
#include "write/put.h"
#include "write/source.h"

/* Being inlined with a constant `json`, each function below becomes plain copying. */
#define KEY(name) (json ? ",\"" name "\":" : ",")
#define NOTHING (json ? "null" : "")
#define QUOTE (json ? "\"" : "")

#define COMMON_FIELDS \
    "index,line,id,puzzle,solution,status,message,solutions,complete,guesses,seconds"
#define VARIANT_FIELDS "rules,source"
#define RENAMED "input_"

enum { MOST_BYTES = 2 * MAX_CELLS + FIXED_BYTES };

/* Returns where to go on, with room reserved anew; NULL if memory has run out. */
ALWAYS_INLINE char *put_text(bool json, struct text *out, char *end, struct span text)
{
    if (!text.data)
        return put(end, NOTHING);
    text_extend_to(out, end);
    (json ? escape_json : escape_csv)(out, text);
    return text_reserve(out, MOST_BYTES);
}

ALWAYS_INLINE char *put_grid(bool json, char *end, const struct record *record,
                             const uint8_t *cells)
{
    return cells ? put(put_cells(put(end, QUOTE), record, cells), QUOTE) : put(end, NOTHING);
}

ALWAYS_INLINE char *put_search(bool json, char *end, const struct record *record)
{
    end = put_number(put(end, KEY("solutions")), record->result.solutions);
    end = put(end, KEY("complete"));
    end = record->result.complete ? put(end, "true") : put(end, "false");
    end = put_number(put(end, KEY("guesses")), record->result.guesses);
    return put_seconds(put(end, KEY("seconds")), record->result.time);
}

static char *put_decimal(char *end, uint64_t number, unsigned decimals)
{
    uint64_t unit = 1;
    for (unsigned i = 0; i < decimals; i++)
        unit *= 10;
    end = put(put_number(end, number / unit), decimals ? "." : "");
    while (unit /= 10)
        *end++ = (char)('0' + number / unit % 10);
    return end;
}

static void write_built(bool json, struct text *built, struct text *out)
{
    if (built->length)
        (json ? escape_json : escape_csv)(out, text_span(built));
    else
        text_add(out, NOTHING);
    out->failed |= built->failed;
    text_free(built);
}

static void write_value(bool json, const struct record *record, struct value value,
                        struct text *out)
{
    char *end = text_reserve(out, MOST_BYTES);
    if (!end)
        return;
    switch (value.kind) {
    case VALUE_NONE:
        end = put(end, NOTHING);
        break;
    case VALUE_BOOL:
        end = put(end, value.flag ? "true" : "false");
        break;
    case VALUE_NUMBER:
        end = put_decimal(end, value.number, value.decimals);
        break;
    case VALUE_WORD:
        end = put(put(put(end, QUOTE), value.word), QUOTE);
        break;
    case VALUE_GRID:
        end = put_grid(json, end, record, value.cells);
        break;
    case VALUE_TEXT:
        end = put_text(json, out, end, value.text);
        break;
    case VALUE_SOURCE: {
        struct text source = {0};
        write_source(&record->puzzle, record->origin.omitted, &source);
        write_built(json, &source, out);
        return;
    }
    case VALUE_JSON:
        text_add_span(out, value.text);
        return;
    }
    if (end)
        text_extend_to(out, end);
}

static void write_key(bool json, const char *name, struct text *out)
{
    char *end = text_reserve(out, FIXED_BYTES);
    if (end)
        text_extend_to(out, json ? put(put(put(end, ",\""), name), "\":") : put(end, ","));
}

/* The task's own. Without a record, it writes their names. */
static void write_declared(bool json, const struct schema *schema, const struct record *record,
                           struct text *out)
{
    for (const struct field *field = schema->fields; field && field->name; field++) {
        if (field->json_only && !json)
            continue;
        write_key(json, field->name, out);
        if (record)
            write_value(json, record, field->of(record), out);
        else
            text_add(out, field->name);
    }
}

/* A kept column is renamed if it has a field's name, or the name that another has been given. */
static bool is_taken(const struct report *report, const struct kept *kept, struct span name)
{
    bool taken = report->outline.several_files && span_equals(name, span_of("file"));
    taken |= report->outline.has_parts && span_equals(name, span_of("part"));
    taken |= report->outline.columns_vary && span_equals(name, span_of(OTHER_COLUMNS));
    for (struct span rest = span_of(COMMON_FIELDS "," VARIANT_FIELDS); rest.data;)
        taken |= span_equals(name, span_cut(&rest, ','));
    for (const struct field *field = report->schema->fields; field && field->name; field++)
        taken |= span_equals(name, span_of(field->name));
    if (taken || !span_starts(name, RENAMED))
        return taken;
    name = span_after(name, strlen(RENAMED));
    struct kept_column other;
    for (size_t at = 0; kept_next(kept, &at, &other);)
        if (span_equals(other.name, name))
            return is_taken(report, kept, name);
    return false;
}

void name_kept_column(const struct report *report, const struct kept *kept,
                      struct kept_column column, struct text *out)
{
    const bool is_ours = (column.use == KEPT_AS_PUZZLE && span_is(column.name, "puzzle")) ||
                         (column.use == KEPT_AS_ID && span_is(column.name, "id"));
    text_add(out, !is_ours && is_taken(report, kept, column.name) ? RENAMED : "");
    text_add_span(out, column.name);
}

void gather_other_columns(const struct kept *header, const struct kept *own, struct text *out)
{
    bool has_any = false;
    struct kept_column column;
    for (size_t at = 0, header_at = 0; kept_next(own, &at, &column);) {
        if (kept_follow(header, &header_at, column.name).name.data || !column.value.length)
            continue;
        text_add_char(out, has_any ? ',' : '{');
        escape_json(out, column.name);
        text_add_char(out, ':');
        (column.is_json ? text_add_span : escape_json)(out, column.value);
        has_any = true;
    }
    if (has_any)
        text_add_char(out, '}');
}

static void write_kept_name(bool json, const struct report *report, const struct kept *kept,
                            struct span name, struct text *out)
{
    struct text renamed = {0};
    if (is_taken(report, kept, name)) {
        name_kept_column(report, kept, (struct kept_column){.name = name}, &renamed);
        name = text_span(&renamed);
    }
    (json ? escape_json : escape_csv)(out, name);
    text_add(out, json ? ":" : "");
    out->failed |= renamed.failed;
    text_free(&renamed);
}

/* In jsonl a record has its own; in csv, those of the header. Without a record, it writes that. */
static void write_kept(bool json, const struct report *report, const struct record *record,
                       struct text *out)
{
    const struct kept *own = record ? record->origin.kept : NULL,
                      *shown = json && own ? own : report->outline.kept;
    struct kept_column column;
    for (size_t at = 0, own_at = 0; kept_next(shown, &at, &column);) {
        text_add_char(out, ',');
        if (json || !record)
            write_kept_name(json, report, shown, column.name, out);
        if (!record)
            continue;
        column = kept_follow(own, &own_at, column.name);
        const enum value_kind kind = json && column.is_json ? VALUE_JSON : VALUE_TEXT;
        write_value(json, record, (struct value){kind, .text = column.value}, out);
    }
}

/* Values that were not foreseen make the row longer than the header, rather than being lost. */
static void write_other_columns(const struct outline *outline, const struct record *record,
                                struct text *out)
{
    struct text others = {0};
    gather_other_columns(outline->kept, record->origin.kept, &others);
    if (others.length || outline->columns_vary)
        text_add_char(out, ',');
    write_built(false, &others, out);
}

static void write_part(bool json, const struct record *record, struct text *out)
{
    struct text part = {0};
    if (record->origin.part)
        part_describe(record->origin.part, &part);
    write_key(json, "part", out);
    write_built(json, &part, out);
}

/* The fields that every task has, which are spelt out for speed. */
ALWAYS_INLINE void write_common(bool json, const struct report *report, const struct record *record,
                                struct text *out)
{
    char *end = text_reserve(out, MOST_BYTES);
    if (!end)
        return;
    end = put_number(put(end, json ? "{\"index\":" : ""), record->origin.index);
    end = put_number(put(end, KEY("line")), record->origin.line);
    if (!(end = put_text(json, out, put(end, KEY("id")), record->origin.id)))
        return;
    end = put_grid(json, put(end, KEY("puzzle")), record, record->puzzle.cells);
    end = put_grid(json, put(end, KEY("solution")), record,
                   shows_solution(report, record) ? record->result.solution : NULL);
    end = put(put_status(put(put(end, KEY("status")), QUOTE), record->result.status), QUOTE);
    const char *message = message_of(report, record);
    end = put_text(json, out, put(end, KEY("message")),
                   message ? span_of(message) : (struct span){0});
    if (end)
        text_extend_to(out, put_search(json, end, record));
}

ALWAYS_INLINE void write_variant(bool json, const struct record *record, struct text *out)
{
    if (!needs_source(record)) {
        text_add(out, json ? ",\"rules\":null,\"source\":null" : ",,");
        return;
    }
    struct text names = {0};
    puzzle_name_rules(&record->puzzle, &names);
    write_key(json, "rules", out);
    write_built(json, &names, out);
    write_key(json, "source", out);
    write_value(json, record, (struct value){.kind = VALUE_SOURCE}, out);
}

ALWAYS_INLINE void write_record(bool json, const struct report *report, const struct piece *piece,
                                const struct record *record, struct text *out)
{
    write_common(json, report, record, out);
    if (report->schema->fields)
        write_declared(json, report->schema, record, out);
    if (report->outline.several_files) {
        write_key(json, "file", out);
        write_value(json, record, (struct value){VALUE_TEXT, .text = span_of(piece->file)}, out);
    }
    if (report->outline.has_parts)
        write_part(json, record, out);
    write_variant(json, record, out);
    if (report->outline.kept)
        write_kept(json, report, record, out);
    if (!json && (record->origin.kept || report->outline.columns_vary))
        write_other_columns(&report->outline, record, out);
    text_add(out, json ? "}" : "\r\n");
}

static void write_header(const struct report *report, struct text *out)
{
    text_add(out, COMMON_FIELDS);
    write_declared(false, report->schema, NULL, out);
    text_add(out, report->outline.several_files ? ",file" : "");
    text_add(out, report->outline.has_parts ? ",part" : "");
    text_add(out, "," VARIANT_FIELDS);
    write_kept(false, report, NULL, out);
    text_add(out, report->outline.columns_vary ? "," OTHER_COLUMNS : "");
    text_add(out, "\r\n");
}

static void write_csv(const struct report *report, const struct piece *piece, size_t from,
                      size_t to, struct text *out)
{
    for (size_t i = from; i < to; i++)
        write_record(false, report, piece, &piece->records.items[i], out);
}

static void write_objects(const struct report *report, const struct piece *piece, size_t from,
                          size_t to, struct text *out)
{
    const bool in_array = report->format->opening;
    for (size_t i = from; i < to; i++) {
        if (in_array)
            text_add(out, ",\n");
        write_record(true, report, piece, &piece->records.items[i], out);
        if (!in_array)
            text_add_char(out, '\n');
    }
}

static void close_array(const struct report *report, const struct tally *tally, struct text *out)
{
    (void)report, (void)tally;
    text_add(out, "\n]\n");
}

const struct format format_csv = {
    .name = "csv", .extension = "csv", .begin = write_header, .records = write_csv};
const struct format format_jsonl = {
    .name = "jsonl", .extension = "jsonl", .records = write_objects};
const struct format format_json = {.name = "json",
                                   .extension = "json",
                                   .opening = '[',
                                   .records = write_objects,
                                   .end = close_array};
