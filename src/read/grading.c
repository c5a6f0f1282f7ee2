#include "read/grading.h"

#include <stdio.h>

#include "base/escape.h"
#include "grid/clash.h"
#include "read/answer.h"
#include "read/chat.h"
#include "read/fold.h"
#include "read/notation/value.h"
#include "read/words.h"

/* A chat's reply is the last of a list, so it has no path that holds for every entry. */
static const char chat_reply[] = "the assistant's content";

/* As "doc.solution". It is "" for a field of a list, which has no name. */
static void write_path(const struct tree_node *parent, const struct tree_node *field,
                       char path[static MAX_NAME_BYTES])
{
    size_t length = 0;
    path[0] = '\0';
    while (parent != field && length < MAX_NAME_BYTES) {
        if (parent->kind == NODE_LIST) {
            (void)snprintf(path, MAX_NAME_BYTES, "%s", is_chat(parent) ? chat_reply : "");
            return;
        }
        for (parent++; parent + parent->size <= field;)
            parent += parent->size;
        length +=
            (size_t)snprintf(path + length, MAX_NAME_BYTES - length, "%s%.*s", length ? "." : "",
                             (int)parent->key.length, parent->key.data ? parent->key.data : "");
    }
}

static bool holds_full_grid(const struct tree_node *field, struct record *record,
                            struct records *records)
{
    const struct shape shape = record->puzzle.shape;
    const struct span text = text_of_value(said_in(field), records);
    uint8_t cells[MAX_CELLS];
    return text.length >= shape_cells(shape) &&
           answer_read_quietly(record, folded_copy(text, records), cells) && is_full(shape, cells);
}

bool lists_full_grid(const struct tree_node *list, struct record *record, struct records *records)
{
    EACH_CHILD (element, list)
        if (list->kind == NODE_LIST && is_pending(record) &&
            holds_full_grid(element, record, records))
            return true;
    return false;
}

/* A model that fails gives no full grid, so a name such as "filtered_resps" must be enough. */
static bool is_named_as_reply(const struct tree_node *field)
{
    struct span last = {0};
    for (struct span rest = field->key, word; (word = span_word(&rest, " _-.")).length;)
        last = word;
    last.length -= span_ends(last, "s");
    const bool is_count = field->text.length && field->text.length < SMALLEST_PUZZLE &&
                          (is_digit(field->text.data[0]) || is_listed(field->text, "true,false"));
    return !is_count &&
           (span_is(field->key, "model_answer") ||
            is_listed(last,
                      "resp,response,pred,prediction,reply,completion,output,generation,sampled"));
}

/* What it takes to look for a field that may be the real answer. */
struct rivalry {
    const struct tree_node *entry;
    const struct roles *roles;
    const struct read_options *options;
    struct records *records;
    struct record *record; /* NULL to go by names alone */
};

/* Another copy of the reference, by its name, is no rival. */
static const struct tree_node *find_rival(const struct rivalry *in, const struct tree_node *parent)
{
    EACH_CHILD (field, parent) {
        const uint32_t at = (uint32_t)(field - in->entry);
        if (at == in->roles->at[ROLE_PUZZLE] || at == in->roles->at[ROLE_REFERENCE] ||
            is_ours(in->roles, at))
            continue;
        if (is_named_as_reply(field))
            return field;
        struct span name = field->key;
        while (in->roles->last_of_ours && span_starts(name, "input_"))
            name = span_after(name, strlen("input_"));
        if (role_of_name(name, in->options) != ROLE_NONE)
            continue;
        const struct tree_node *rival = NULL;
        if (field->kind == NODE_OBJECT)
            rival = find_rival(in, field);
        else if (in->record && (holds_full_grid(field, in->record, in->records) ||
                                lists_full_grid(field, in->record, in->records)))
            rival = field;
        if (rival)
            return rival;
    }
    return NULL;
}

static void reject_for_rival(struct record *record, const char *rival)
{
    struct text shown = {0};
    escape_plain(&shown, span_of(rival));
    record_reject(
        record, record->origin.line,
        "'%s' looks like an answer beside the solution; say with answer_column which to grade",
        text_string(&shown));
    record->result.lost_message |= shown.failed;
    text_free(&shown);
}

/* Until it is settled, an answer takes the place of a reference, and a reference that of nothing.
 */
static void observe(struct grading *grading, const struct tree_node *entry,
                    const struct tree_node *answer, const struct tree_node *reference)
{
    grading->entries_to_see = answer ? 0 : grading->entries_to_see - 1;
    if (answer || (reference && !grading->column[0])) {
        write_path(entry, answer ? answer : reference, grading->column);
        grading->is_reference = !answer;
    }
    if (answer)
        grading->rival[0] = '\0';
}

const struct tree_node *grading_choose(struct grading *grading, const struct tree_node *entry,
                                       const struct roles *roles, struct record *record,
                                       const struct read_options *options, struct records *records)
{
    const struct tree_node *answer = field_for(ROLE_ANSWER, entry, roles),
                           *reference = field_for(ROLE_REFERENCE, entry, roles);
    const bool is_open = grading->entries_to_see > 0, asked = options->column[ROLE_ANSWER][0];
    struct rivalry rivalry = {entry, roles, options, .records = records};
    /* A data set's own `answer` is its reference, where a model's reply stands elsewhere. */
    if (answer && !asked &&
        (answer == reference ||
         (is_listed(answer->key, "answer,answers") && reference && find_rival(&rivalry, entry))))
        answer = NULL;
    rivalry.record = record;
    record->origin.answer_in_doubt = is_open && !answer;
    if (is_open)
        observe(grading, entry, answer, reference);
    if (asked || (answer && (!grading->column[0] || strcmp(grading->column, chat_reply) == 0)))
        return answer;
    if (grading->column[0] && !grading->is_reference) {
        const bool usual = answer && span_is(answer->key, grading->column);
        answer = usual ? answer : find_field(entry, span_of(grading->column));
        return answer ? answer : &silence;
    }
    if (!reference || !is_pending(record))
        return reference;
    char name[MAX_NAME_BYTES];
    const struct tree_node *rival =
        answer || grading->rival[0] ? answer : find_rival(&rivalry, entry);
    if (rival) {
        write_path(entry, rival, name);
        if (!name[0])
            strcpy(name, "another field");
        if (is_open)
            memcpy(grading->rival, name, sizeof name);
    }
    if (rival || grading->rival[0])
        reject_for_rival(record, rival ? name : grading->rival);
    return reference;
}

void grading_revise(const struct grading *grading, struct record *record)
{
    if (!is_pending(record) || !record->origin.answer_in_doubt)
        return;
    if (grading->rival[0] && record->origin.answer.data)
        reject_for_rival(record, grading->rival);
    else if (grading->column[0] && !grading->is_reference)
        record->origin.answer = span_of("");
}
