#include "cli/cli.h"

#include <string.h>

enum { HELP_COLUMN = 27 };

static void pad_line(struct text *out, size_t line_start)
{
    const size_t width = out->length - line_start;
    text_format(out, "%*s", width < HELP_COLUMN ? (int)(HELP_COLUMN - width) : 1, "");
}

void help_overview(struct text *out)
{
    text_add(out, "Usage: sudokud COMMAND [FLAG...] [FILE...]\n\nSolves Sudoku files, from the "
                  "command line or as they land in a folder.\n\nCommands:\n");
    struct command command;
    for (size_t number = 0; command_at(number, &command); number++)
        text_format(out, "  %-12s%s\n", command.name, command.summary);
    text_add(
        out,
        "\nNo FILE, or -, is standard input. 'sudokud COMMAND --help' lists a command's flags,\n"
        "and 'sudokud --version' names the version and the kernel in use.\n\n"
        "Exit status: 0 if every puzzle has a solution; 1 if one is unsolvable, invalid, wrong\n"
        "or timed out; 2 for an unreadable record, a usage error or a failure of the system.\n\n"
        "Example:\n  sudokud solve input.txt -o output.txt\n");
}

static void help_flag(const struct flag *flag, struct text *out)
{
    const size_t start = out->length;
    text_format(out, flag->letter ? "  -%c, " : "  ", flag->letter);
    text_format(out, "--%s %s", flag->name, flag->value ? flag->value : "");
    pad_line(out, start);
    text_format(out, "%s\n", flag->help);
    if (flag->choices)
        text_format(out, "%*s(%s)\n", HELP_COLUMN, "", flag->choices);
}

static void help_setting(const struct setting *setting, struct text *out)
{
    const size_t start = out->length;
    const bool shows_default = *setting->initial && setting->type->literal != LITERAL_LIST;
    text_add(out, "  ");
    flag_of_setting(setting, out);
    text_format(out, " %s", setting->type->placeholder);
    pad_line(out, start);
    text_format(out, shows_default ? "%s [%s]\n" : "%s\n", setting->help, setting->initial);
    const bool has_unshown_word =
        setting->unlimited && strcmp(setting->unlimited, setting->initial) != 0;
    if (setting->type->lists_choices || has_unshown_word) {
        text_format(out, "%*s(", HELP_COLUMN, "");
        setting->type->describe(setting, out);
        text_add(out, ")\n");
    }
}

void help_command(const struct command *command, struct text *out)
{
    text_format(out, "Usage: sudokud %s [FLAG...]%s%s\n\n%s.\n\nFlags:\n", command->name,
                *command->operands ? " " : "", command->operands, command->summary);
    for (enum flag_id id = 0; id < FLAG_COUNT; id++)
        if (command->flags >> id & 1)
            help_flag(&flags[id], out);
    text_add(out, "\nSettings, with their defaults:\n");
    for (size_t row = 0; row < settings_table.count; row++)
        if (setting_acts_on(&settings_table.rows[row], command, NULL))
            help_setting(&settings_table.rows[row], out);
    text_format(out, "\nExample:\n  %s\n", command->example);
}
