#include "read/entry.h"

#include "read/chat.h"
#include "read/fold.h"
#include "read/notation/notation.h"
#include "read/notation/value.h"
#include "read/rule_columns.h"

static struct record *read_puzzle(const struct entry_reader *reader, const struct tree_node *entry,
                                  const struct roles *roles)
{
    const uint64_t line = entry->line;
    const struct tree_node *source = field_for(ROLE_SOURCE, entry, roles),
                           *puzzle = field_for(ROLE_PUZZLE, entry, roles);
    if (source && source->text.length && readable_notation_of(source->text))
        puzzle = source;
    const enum role missing = missing_role(roles, reader->options);
    if (puzzle && missing == ROLE_NONE)
        return read_value(puzzle, reader->options->box, reader->out);
    struct record *record = records_add(reader->out, line, FORM_LINE);
    if (missing != ROLE_NONE) {
        reject_missing_role(record, missing, entry, reader->options);
    } else if (entry->kind == NODE_OBJECT) {
        record_reject(record, line, "the object holds no puzzle; its keys are");
        add_names_to_message(record, entry);
    } else {
        record_reject(record, line, "the list holds no puzzle");
    }
    return record;
}

static void apply_rules(const struct entry_reader *reader, const struct tree_node *object,
                        struct record *record)
{
    EACH_CHILD (field, object) {
        const enum role role = role_of_name(field->key, reader->options);
        if (role == ROLE_RULES)
            apply_rule_column(record, field->key, text_of_value(field, reader->out), reader->out);
        else if (field->kind == NODE_OBJECT && role != ROLE_ANSWER && !is_fpuzzles_object(field))
            apply_rules(reader, field, record);
    }
}

/* A null is an answer too, and a wrong one. */
static struct span text_of_answer(const struct tree_node *field, struct records *records)
{
    if (!field)
        return (struct span){0};
    const struct span text = text_of_value(said_in(field), records);
    return text.data ? folded_copy(text, records) : span_of("");
}

static void keep_field(struct text *kept, struct span name, const struct tree_node *field,
                       const struct tree_node *answer, struct records *records)
{
    struct kept_column column = {.name = name};
    if (field) {
        column.value = text_of_value(field, records);
        column.is_json =
            is_container(field) || (field->kind == NODE_WORD && is_json_word(field->text));
        column.is_answer = field == answer;
    }
    kept_add_column(kept, column);
}

/* A field that only a whole row has. */
static void keep_place(struct text *kept, const struct tree_node *field, enum kept_use use)
{
    kept_add_column(kept, (struct kept_column){
                              .name = field->key,
                              .value = is_container(field) ? (struct span){0} : field->text,
                              .is_json = field->kind == NODE_WORD && is_json_word(field->text),
                              .use = use,
                          });
}

/* For "auto" and "all". The first leaves out what the result has in fields of its own. */
static void keep_unlisted(struct text *kept, const struct entry_reader *reader,
                          const struct tree_node *entry, const struct roles *roles,
                          const struct tree_node *answer, bool whole_row)
{
    const struct read_options *options = reader->options;
    const bool all = strcmp(options->keep_columns, "all") == 0;
    bool has_answer = false;
    EACH_CHILD (field, entry) {
        const uint32_t at = (uint32_t)(field - entry);
        const bool shown = at == roles->at[ROLE_PUZZLE] || at == roles->at[ROLE_ID] ||
                           is_ours(roles, at) ||
                           (options->carries_reference && at == roles->at[ROLE_REFERENCE]);
        if (field->key.length && (all || !shown))
            keep_field(kept, field->key, field, answer, reader->out);
        else if (whole_row && at == roles->at[ROLE_PUZZLE])
            keep_place(kept, field, KEPT_AS_PUZZLE);
        else if (whole_row && at == roles->at[ROLE_ID])
            keep_place(kept, field, KEPT_AS_ID);
        else if (whole_row && !field->key.length)
            keep_place(kept, field, KEPT_UNNAMED);
        has_answer |= field == answer;
    }
    /* `shuffle` cannot change an answer that lies deep in a column, so it gets one of its own. */
    if (options->carries_reference && answer && !has_answer &&
        roles->at[ROLE_ANSWER] != roles->at[ROLE_REFERENCE])
        keep_field(kept, span_of("prediction"), answer, answer, reader->out);
}

static const struct kept *keep_fields(const struct entry_reader *reader,
                                      const struct tree_node *entry, const struct roles *roles,
                                      const struct tree_node *answer, enum form form)
{
    const bool whole_row =
        form == FORM_TABLE && (reader->in_workbook || reader->options->keeps_whole_rows);
    struct text kept = {0};
    if (!lists_kept_columns(reader->options))
        keep_unlisted(&kept, reader, entry, roles, answer, whole_row);
    else
        for (struct span rest = span_of(reader->options->keep_columns); rest.data;) {
            const struct span name = next_kept_name(&rest);
            keep_field(&kept, name, find_field(entry, name), answer, reader->out);
        }
    return kept.length || kept.failed ? kept_finish(&kept, reader->out) : NULL;
}

/* A notation may have given the record an id already, which is `otherwise`. */
static struct span id_of(const struct entry_reader *reader, const struct tree_node *entry,
                         const struct roles *roles, struct span otherwise)
{
    const struct tree_node *id = field_for(ROLE_ID, entry, roles);
    if ((!id || is_empty(id) || node_is_null(id)) && reader->options->titles_are_ids)
        id = node_member(entry, "title");
    return id && !is_empty(id) ? text_of_value(unwrapped(id), reader->out) : otherwise;
}

void read_bare_value(const struct entry_reader *reader, const struct tree_node *value)
{
    struct record *record = read_value(value, reader->options->box, reader->out);
    const struct roles roles =
        value->kind == NODE_OBJECT ? roles_by_name(value, reader->options) : (struct roles){0};
    record->origin.id = id_of(reader, value, &roles, record->origin.id);
    const enum role missing = missing_role(&roles, reader->options);
    if (missing != ROLE_NONE)
        reject_missing_role(record, missing, value, reader->options);
}

struct record *read_entry(const struct entry_reader *reader, const struct tree_node *entry,
                          const struct roles *roles, enum form form)
{
    const struct read_options *options = reader->options;
    struct record *record = read_puzzle(reader, entry, roles);
    struct origin *origin = &record->origin;
    origin->form = form;

    origin->id = id_of(reader, entry, roles, origin->id);
    if (roles->at[ROLE_RULES])
        apply_rules(reader, entry, record);

    const struct tree_node *answer = field_for(ROLE_ANSWER, entry, roles),
                           *reference = field_for(ROLE_REFERENCE, entry, roles);
    if (options->grades) {
        answer = grading_choose(reader->grading, entry, roles, record, options, reader->out);
        reference = reference == answer ? NULL : reference;
    }
    /* A puzzle may have several solutions, but a model gets one try. */
    if (answer && role_of_name(answer->key, options) != ROLE_REFERENCE &&
        lists_full_grid(said_in(answer), record, reader->out)) {
        answer = NULL;
        if (options->grades)
            record_reject(record, origin->line,
                          "the answer is a list of several; name one with answer_column, such as "
                          "predictions.0");
    }
    origin->answer = text_of_answer(answer, reader->out);
    origin->reference = text_of_answer(reference, reader->out);
    if (options->keep_columns[0])
        origin->kept = keep_fields(reader, entry, roles, answer, form);
    return record;
}
