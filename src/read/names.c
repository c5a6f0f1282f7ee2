#include "read/names.h"

#include "base/escape.h"

#define NAME(text)             \
    {                          \
        text, sizeof(text) - 1 \
    }

/* In order of rank. */
static const struct {
    struct span text;
    enum role role;
    bool doubtful;
} names[] = {
    {NAME("id"), ROLE_ID, false},
    {NAME("puzzle_id"), ROLE_ID, false},
    {NAME("puzzle"), ROLE_PUZZLE, false},
    {NAME("puzzles"), ROLE_PUZZLE, false},
    {NAME("quizzes"), ROLE_PUZZLE, false},
    {NAME("quiz"), ROLE_PUZZLE, false},
    {NAME("question"), ROLE_PUZZLE, false},
    {NAME("questions"), ROLE_PUZZLE, false},
    {NAME("board"), ROLE_PUZZLE, false},
    {NAME("grid"), ROLE_PUZZLE, false},
    {NAME("unsolved"), ROLE_PUZZLE, true},
    {NAME("sudoku"), ROLE_PUZZLE, true},
    {NAME("prediction"), ROLE_ANSWER, false},
    {NAME("predictions"), ROLE_ANSWER, false},
    {NAME("answer"), ROLE_ANSWER, false},
    {NAME("answers"), ROLE_ANSWER, false},
    {NAME("solution"), ROLE_ANSWER, false},
    {NAME("solutions"), ROLE_ANSWER, false},
    {NAME("solved"), ROLE_ANSWER, true},
    {NAME("source"), ROLE_SOURCE, true},
    {NAME("cages"), ROLE_RULES, true},
    {NAME("regions"), ROLE_RULES, true},
    {NAME("layout"), ROLE_RULES, true},
    {NAME("jigsaw"), ROLE_RULES, true},
    {NAME("diagonal"), ROLE_RULES, true},
    {NAME("constraints"), ROLE_RULES, true},
    {NAME("rules"), ROLE_RULES, true},
    {NAME("ruleset"), ROLE_RULES, true},
    {NAME("variant"), ROLE_RULES, true},
};

/* It is asked of every key of every object, where a call to strncasecmp() costs more than this. */
static bool is_known_name(struct span name, struct span known)
{
    if (name.length != known.length)
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] != known.data[i] && (name.data[i] | 0x20) != known.data[i])
            return false;
    return true;
}

struct meaning meaning_of(struct span name, const struct read_options *options)
{
    for (size_t role = 0; role < ROLE_NONE; role++)
        if (options->column[role][0] && span_is(name, options->column[role]))
            return (struct meaning){.role = (enum role)role};
#pragma GCC unroll 32 /* so that only names of the right length are tried */
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (is_known_name(name, names[i].text)) {
            const enum role role = names[i].role;
            if (options->column[role == ROLE_SOURCE ? ROLE_PUZZLE : role][0])
                break;
            return (struct meaning){role, (uint8_t)i, names[i].doubtful};
        }
    return (struct meaning){.role = ROLE_NONE};
}

const char *role_setting(enum role role)
{
    return role == ROLE_PUZZLE ? "puzzle_column" : role == ROLE_ID ? "id_column" : "answer_column";
}

enum role missing_role(const struct read_options *options, unsigned present)
{
    enum role role = 0;
    while (role < ROLE_NONE && (!options->column[role][0] || present >> role & 1))
        role++;
    return role;
}

void list_name(struct text *list, struct span name)
{
    enum { LONGEST_LIST = 2000 };
    if (name.length == 0 || list->length > LONGEST_LIST)
        return;
    text_add(list, list->length ? ", " : "");
    struct span rest = name;
    while (rest.length && name.length - rest.length < MAX_NAME_BYTES)
        utf8_next(&rest);
    escape_plain(list, span_between(name.data, rest.data));
    text_add(list, list->length > LONGEST_LIST ? " and more" : "");
}

void reject_missing(struct record *record, const char *setting, struct span name, struct text *list)
{
    record_reject(record, record->origin.line, "%s names '%.*s', but the input has", setting,
                  (int)name.length, name.data);
    if (record->result.message)
        record_explain(record, "%s %s", record->result.message,
                       list->length ? text_string(list) : "no named columns");
}
