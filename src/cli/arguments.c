/* Flags come from two tables: the settings, and the commands' own. */
#include <errno.h>
#include <getopt.h>

#include "base/log.h"
#include "base/spelling.h"
#include "cli/cli.h"

enum {
    FIRST_FLAG = 256,
    FIRST_SETTING = FIRST_FLAG + FLAG_COUNT,
    FIRST_NEGATION = FIRST_SETTING + MAX_SETTINGS,
    NAME_BYTES = 32
};

struct getopt_tables {
    struct option options[FLAG_COUNT + 2 * MAX_SETTINGS + 1];
    char letters[2 * FLAG_COUNT + 2];
    char names[MAX_SETTINGS][NAME_BYTES]; /* each starts with "no-" */
};

static const struct option *find_option(const struct getopt_tables *tables, const char *name)
{
    for (const struct option *option = tables->options; option->name; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static void fill_tables(const struct command *command, struct getopt_tables *tables)
{
    struct option *option = tables->options;
    char *letter = stpcpy(tables->letters, ":");
    for (enum flag_id id = 0; id < FLAG_COUNT; id++) {
        if (!(command->flags >> id & 1))
            continue;
        *option++ =
            (struct option){flags[id].name, flags[id].value ? required_argument : no_argument, NULL,
                            FIRST_FLAG + (int)id};
        if (flags[id].letter) {
            *letter++ = flags[id].letter;
            letter = stpcpy(letter, flags[id].value ? ":" : "");
        }
    }
    for (size_t row = 0; row < settings_table.count; row++) {
        const struct setting *setting = &settings_table.rows[row];
        char *name = stpcpy(tables->names[row], "no-");
        for (size_t i = 0; setting->name[i]; i++)
            name[i] = (char)(setting->name[i] == '_' ? '-' : setting->name[i]);
        if (find_option(tables, name)) /* the command has its own flag of that name */
            continue;
        const bool is_switch = setting->type == &type_switch;
        *option++ = (struct option){name, is_switch ? optional_argument : required_argument, NULL,
                                    FIRST_SETTING + (int)row};
        if (is_switch)
            *option++ =
                (struct option){tables->names[row], no_argument, NULL, FIRST_NEGATION + (int)row};
    }
}

/* False if memory has run out. */
static bool take_setting(struct invocation *invocation, size_t row)
{
    const struct setting *setting = &settings_table.rows[row];
    const char *value = optarg ? optarg : "true";
    struct text *list = &invocation->lists[row];
    if (setting->type->literal == LITERAL_LIST) {
        text_format(list, *value ? "%s\n" : "%s", value);
        value = text_string(list);
    }
    invocation->sources.flags[row] = value;
    return !list->failed;
}

static bool take_option(struct invocation *invocation, int code)
{
    for (enum flag_id id = 0; id < FLAG_COUNT; id++)
        if (code == flags[id].letter || code == FIRST_FLAG + (int)id)
            invocation->flags[id] = optarg ? optarg : "";
    if (code >= FIRST_NEGATION)
        invocation->sources.flags[code - FIRST_NEGATION] = "false";
    else if (code >= FIRST_SETTING)
        return take_setting(invocation, (size_t)(code - FIRST_SETTING));
    return true;
}

static void refuse_flag(const struct command *command, const struct getopt_tables *tables,
                        const char *word, bool lacks_value)
{
    const char letter[] = {'-', (char)optopt, '\0'};
    const bool is_letter_flag = optopt > 0 && optopt < FIRST_FLAG;
    struct span rest = span_trim(span_of(word), "-");
    struct spelling spelling = {.typed = span_cut(&rest, '=')};
    for (const struct option *option = tables->options; !optopt && option->name; option++)
        spelling_offer(&spelling, option->name);
    if (spelling.nearest)
        say(LOG_ERR, "%s is not a flag of this command; did you mean --%s?", word,
            spelling.nearest);
    else
        say(LOG_ERR, "%s %s; try 'sudokud %s --help'", is_letter_flag ? letter : word,
            lacks_value ? "needs a value" : "is not a flag of this command", command->name);
}

bool parse_arguments(struct invocation *invocation, int count, char **words)
{
    const struct command *command = &invocation->command;
    const char **settings = invocation->sources.flags;
    struct getopt_tables tables = {0};
    fill_tables(command, &tables);
    /* `solve` does whichever task the configuration names. */
    if (command->task && command->task != &task_solve)
        settings[setting_number(&settings_table, "task")] = command->task->name;
    for (int code;
         (code = getopt_long(count, words, tables.letters, tables.options, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            refuse_flag(command, &tables, words[optind - 1], code == ':');
            return false;
        }
        if (!take_option(invocation, code)) {
            say(LOG_ERR, "cannot start: %s", strerror(ENOMEM));
            return false;
        }
    }
    if (count - optind > command->most_operands) {
        say(LOG_ERR, "unexpected '%s'; usage: sudokud %s %s",
            words[optind + command->most_operands], command->name, command->operands);
        return false;
    }
    invocation->operands = words + optind;
    invocation->operand_count = (size_t)(count - optind);
    invocation->sources.table = &settings_table;
    invocation->sources.file = invocation->flags[FLAG_CONFIG];
    if (command->takes_spool && invocation->operand_count)
        settings[setting_number(&settings_table, "spool")] = invocation->operands[0];
    return true;
}
