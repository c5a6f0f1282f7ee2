/* Flags come from two tables: the settings, and the commands' own. */
#include <getopt.h>

#include "base/log.h"
#include "cli/cli.h"

enum {
    FIRST_FLAG = 256,
    FIRST_SETTING = FIRST_FLAG + FLAG_COUNT,
    FIRST_NEGATION = FIRST_SETTING + SETTING_COUNT,
    NAME_BYTES = 32
};

struct syntax {
    struct option options[FLAG_COUNT + 2 * SETTING_COUNT + 1];
    char letters[2 * FLAG_COUNT + 2];
    char names[SETTING_COUNT][NAME_BYTES]; /* each starts with "no-" */
};

static void describe_syntax(const struct command *command, struct syntax *syntax)
{
    struct option *option = syntax->options;
    char *letter = stpcpy(syntax->letters, ":");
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
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        char *name = stpcpy(syntax->names[id], "no-");
        for (size_t i = 0; setting_table[id].name[i]; i++)
            name[i] = (char)(setting_table[id].name[i] == '_' ? '-' : setting_table[id].name[i]);
        const bool is_switch = setting_table[id].type == TYPE_SWITCH;
        *option++ = (struct option){name, is_switch ? optional_argument : required_argument, NULL,
                                    FIRST_SETTING + (int)id};
        if (is_switch)
            *option++ =
                (struct option){syntax->names[id], no_argument, NULL, FIRST_NEGATION + (int)id};
    }
}

/* --durable, --durable=false and --durable false are all understood. */
static const char *switch_value(int count, char **words)
{
    bool ignored;
    return optind < count && switch_parse(words[optind], &ignored) ? words[optind++] : "true";
}

static void take_option(struct invocation *invocation, int code, int count, char **words)
{
    for (enum flag_id id = 0; id < FLAG_COUNT; id++)
        if (code == flags[id].letter || code == FIRST_FLAG + (int)id)
            invocation->flags[id] = optarg ? optarg : "";
    if (code >= FIRST_NEGATION)
        invocation->sources.flags[code - FIRST_NEGATION] = "false";
    else if (code >= FIRST_SETTING)
        invocation->sources.flags[code - FIRST_SETTING] =
            optarg ? optarg : switch_value(count, words);
}

bool parse_arguments(struct invocation *invocation, int count, char **words)
{
    const struct command *command = invocation->command;
    struct syntax syntax = {0};
    describe_syntax(command, &syntax);
    invocation->sources.flags[SETTING_TASK] = command->task;
    for (int code;
         (code = getopt_long(count, words, syntax.letters, syntax.options, NULL)) != -1;) {
        if (code == '?' || code == ':') {
            const char letter[] = {'-', (char)optopt, '\0'};
            say(LOG_ERR, "%s %s; try 'sudokud %s --help'",
                optopt > 0 && optopt < FIRST_FLAG ? letter : words[optind - 1],
                code == ':' ? "needs a value" : "is not a flag of this command", command->name);
            return false;
        }
        take_option(invocation, code, count, words);
    }
    if (count - optind > command->most_operands) {
        say(LOG_ERR, "unexpected '%s'; usage: sudokud %s %s",
            words[optind + command->most_operands], command->name, command->operands);
        return false;
    }
    invocation->operands = words + optind;
    invocation->operand_count = (size_t)(count - optind);
    invocation->sources.file = invocation->flags[FLAG_CONFIG];
    if (command->takes_spool && invocation->operand_count)
        invocation->sources.flags[SETTING_SPOOL] = invocation->operands[0];
    return true;
}
