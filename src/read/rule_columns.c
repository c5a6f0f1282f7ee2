#include "read/rule_columns.h"

#include "grid/added_rules.h"
#include "grid/omission.h"
#include "read/words.h"

/* Names may stand in a JSON or Python list. */
#define BETWEEN_NAMES ",;[]\"'"

static bool says_nothing(struct span value)
{
    return !value.length ||
           is_listed(value, "null,nan,false,0,no,[],{},none,classic,standard,normal");
}

/* Whether the puzzle itself has rules of that name. */
static bool has_rule(const struct puzzle *puzzle, struct span name, struct records *records)
{
    struct text names = {0};
    puzzle_name_rules(puzzle, &names);
    const bool found = is_listed(name, text_string(&names));
    records->failed |= names.failed;
    text_free(&names);
    return found;
}

static bool is_our_name(struct span name)
{
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        if (span_is(name, named_rules[kind].name))
            return true;
    return says_nothing(name) || is_listed(name, "jigsaw,latin-square,pencil-marks");
}

static bool is_our_names(struct span value)
{
    for (struct span name; (name = span_word(&value, BETWEEN_NAMES)).length;)
        if (!is_our_name(span_trim(name, " ")))
            return false;
    return true;
}

/* False for a rule such as `killer`, whose name does not say where its cages are. */
static bool add_rule(struct puzzle *puzzle, struct span name, struct records *records)
{
    added_rules added;
    struct span unknown;
    if (says_nothing(name) || has_rule(puzzle, name, records))
        return true;
    if (!added_rules_parse(name, &added, &unknown))
        return false;
    const char *obstacle = puzzle_add_rules(puzzle, added, &records->arena);
    records->failed |= obstacle == no_memory_for_rules;
    return !obstacle;
}

static void apply_names(struct record *record, struct span column, struct span names,
                        struct records *records)
{
    for (struct span name; (name = span_word(&names, BETWEEN_NAMES)).length;) {
        name = span_trim(name, " ");
        if (!add_rule(&record->puzzle, name, records))
            record_omit(record, records, OMITTED_RULE, "%.*s in '%.*s'", (int)name.length,
                        name.data, (int)column.length, column.data);
    }
}

/* A killer that was read with its cages may well have a column `cages` too. */
static bool restates_puzzle(const struct puzzle *puzzle, struct span column,
                            struct records *records)
{
    const struct span rule = span_is(column, "cages")              ? span_of("killer")
                             : is_listed(column, "regions,layout") ? span_of("jigsaw")
                                                                   : column;
    return has_rule(puzzle, rule, records);
}

void apply_rule_column(struct record *record, struct span name, struct span value,
                       struct records *records)
{
    value = span_trim(value, " \t\r\n");
    if (!is_pending(record) || says_nothing(value))
        return;
    const bool is_data = is_one_of(value.data[0], "[{");
    if (is_our_names(value))
        apply_names(record, name, value, records);
    else if (is_listed(name, "ruleset,rules,variant") && !is_data)
        record_omit(record, records, OMITTED_PROSE, "prose in '%.*s'", (int)name.length, name.data);
    else if (!restates_puzzle(&record->puzzle, name, records))
        record_omit(record, records, OMITTED_RULE, "what '%.*s' says", (int)name.length, name.data);
}
