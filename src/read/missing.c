#include "read/missing.h"

#include "base/escape.h"
#include "read/chat.h"

enum role missing_role(const struct roles *roles, const struct read_options *options)
{
    enum role role = 0;
    while (role < ROLE_NONE && (!options->column[role][0] || roles->at[role]))
        role++;
    return role;
}

void add_names_to_message(struct record *record, const struct tree_node *entry)
{
    enum { LONGEST_LIST = 2000 };
    struct text list = {0};
    EACH_CHILD (field, entry) {
        if (field->key.length == 0 || list.length > LONGEST_LIST)
            continue;
        text_add(&list, list.length ? ", " : "");
        struct span rest = field->key;
        while (rest.length && field->key.length - rest.length < MAX_NAME_BYTES)
            utf8_next(&rest);
        escape_plain(&list, span_between(field->key.data, rest.data));
        text_add(&list, list.length > LONGEST_LIST ? " and more" : "");
    }
    if (record->result.message)
        record_explain(record, "%s %s", record->result.message,
                       list.length ? text_string(&list) : "no named columns");
    record->result.lost_message |= list.failed;
    text_free(&list);
}

void reject_missing_role(struct record *record, enum role role, const struct tree_node *entry,
                         const struct read_options *options)
{
    static const char *const settings[] = {[ROLE_PUZZLE] = "puzzle_column",
                                           [ROLE_ANSWER] = "answer_column",
                                           [ROLE_REFERENCE] = "solution_column",
                                           [ROLE_ID] = "id_column",
                                           [ROLE_NONE] = NULL};
    record_reject(record, record->origin.line, "%s names '%s', but the input has", settings[role],
                  options->column[role]);
    add_names_to_message(record, entry ? entry : &silence);
    record->origin.flaw = role == ROLE_PUZZLE ? FLAW_NO_PUZZLE_COLUMN : FLAW_OTHER;
}
