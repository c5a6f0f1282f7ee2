#include <unistd.h>

#include "base/log.h"
#include "base/spelling.h"
#include "cli/cli.h"
#include "sudokud.h"

static enum exit_status run_version(struct invocation *invocation)
{
    struct text text = {0};
    text_format(&text, "sudokud " SUDOKUD_VERSION " (kernel %s)\n",
                invocation->settings->job.work.solve.kernel->name);
    return print(&text);
}

static bool find_command(const char *name, struct command *command)
{
    for (size_t number = 0; command_at(number, command); number++)
        if (strcmp(command->name, name) == 0)
            return true;
    *command = (struct command){"--version",         "",          "Name the version",
                                "sudokud --version", run_version, .flags = 1U << FLAG_CONFIG,
                                .settings = "kernel"};
    return strcmp(name, command->name) == 0;
}

static void refuse_command(const char *word)
{
    struct spelling spelling = {.typed = span_of(word)};
    struct command command;
    for (size_t number = 0; command_at(number, &command); number++)
        spelling_offer(&spelling, command.name);
    spelling_offer(&spelling, "--version");
    if (spelling.nearest)
        say(LOG_ERR, "'%s' is not a command; did you mean 'sudokud %s'?", word, spelling.nearest);
    else if (word[0] != '-' && (strchr(word, '.') || access(word, F_OK) == 0))
        say(LOG_ERR, "'%s' is not a command; did you mean 'sudokud solve %s'?", word, word);
    else
        say(LOG_ERR, "'%s' is not a command; try 'sudokud --help'", word);
}

/* `name` may be NULL, or that of no command. */
static enum exit_status show_help(const char *name)
{
    struct text text = {0};
    struct command command;
    if (name && find_command(name, &command))
        help_command(&command, &text);
    else
        help_overview(&text);
    return print(&text);
}

static void warn_of_idle_flags(const struct invocation *invocation)
{
    const struct command *command = &invocation->command;
    const struct task *task = invocation->settings->job.task;
    for (size_t row = 0; row < settings_table.count; row++) {
        const struct setting *setting = &settings_table.rows[row];
        const bool names_task = command->task && strcmp(setting->name, "task") == 0;
        if (!invocation->sources.flags[row] || names_task ||
            setting_acts_on(setting, command, task))
            continue;
        struct text flag = {0};
        flag_of_setting(setting, &flag);
        say(LOG_WARNING, "%s has no effect on %s", text_string(&flag),
            command->task ? task->name : command->name);
        text_free(&flag);
    }
}

static enum exit_status run(struct invocation *invocation)
{
    struct text error = {0};
    const bool configured = config_load(&invocation->config, &invocation->sources, &error);
    if (!configured)
        say(LOG_ERR, "%s", error.failed ? "out of memory" : text_string(&error));
    text_free(&error);
    if (!configured)
        return EXIT_TROUBLE;
    invocation->settings = settings_of(&invocation->config.base);
    warn_of_idle_flags(invocation);
    const enum exit_status status = invocation->command.run(invocation);
    config_free(&invocation->config);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        say(LOG_ERR, "a command is needed, as in 'sudokud solve input.txt'; try 'sudokud --help'");
        return EXIT_TROUBLE;
    }
    if (is_named_in("--help -h help", argv[1]))
        return (int)show_help(argv[2]);
    struct invocation invocation = {0};
    if (!find_command(argv[1], &invocation.command)) {
        refuse_command(argv[1]);
        return EXIT_TROUBLE;
    }
    enum exit_status status = EXIT_TROUBLE;
    if (parse_arguments(&invocation, argc - 1, argv + 1))
        status = invocation.flags[FLAG_HELP] ? show_help(argv[1]) : run(&invocation);
    for (size_t row = 0; row < settings_table.count; row++)
        text_free(&invocation.lists[row]);
    return (int)status;
}
