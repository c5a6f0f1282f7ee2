#include <errno.h>
#include <unistd.h>

#include "base/io.h"
#include "base/log.h"
#include "cli/cli.h"
#include "solve/general/sat.h"
#include "sudokud.h"

enum exit_status print(struct text *text)
{
    const int error = text->failed ? ENOMEM : write_all(STDOUT_FILENO, text_span(text));
    text_free(text);
    if (error)
        say(LOG_ERR, "standard output: %s", strerror(error));
    return error ? EXIT_TROUBLE : EXIT_GOOD;
}

enum exit_status run_config(struct invocation *invocation)
{
    struct text text = {0};
    config_show(&invocation->config, &text);
    return print(&text);
}

static enum exit_status run_version(struct invocation *invocation)
{
    struct text text = {0};
    text_format(&text, "sudokud " SUDOKUD_VERSION " (kernel %s, %s CaDiCaL)\n",
                settings_job_options(&invocation->config.settings).solve.kernel->name,
                sat_is_available() ? "with" : "without");
    return print(&text);
}

static const struct command *find_command(const char *name)
{
    static const struct command version = {"--version",        "",
                                           "Name the version", "sudokud --version",
                                           run_version,        .flags = 1U << FLAG_CONFIG,
                                           .scope = SCOPE_NONE};
    for (const struct command *command = commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return strcmp(name, version.name) == 0 ? &version : NULL;
}

static enum exit_status show_help(const struct command *command)
{
    struct text text = {0};
    if (command)
        help_command(command, &text);
    else
        help_overview(&text);
    return print(&text);
}

static enum exit_status run(struct invocation *invocation)
{
    struct text error = {0};
    const bool configured = config_load(&invocation->config, &invocation->sources, &error);
    if (!configured)
        say(LOG_ERR, "%s", text_string(&error));
    text_free(&error);
    const enum exit_status status =
        configured ? invocation->command->run(invocation) : EXIT_TROUBLE;
    config_free(&invocation->config);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        say(LOG_ERR, "a command is needed, as in 'sudokud solve input.txt'; try 'sudokud --help'");
        return EXIT_TROUBLE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0)
        return (int)show_help(argc > 2 ? find_command(argv[2]) : NULL);
    struct invocation invocation = {.command = find_command(argv[1])};
    if (!invocation.command) {
        say(LOG_ERR, "'%s' is not a command; try 'sudokud --help'", argv[1]);
        return EXIT_TROUBLE;
    }
    if (!parse_arguments(&invocation, argc - 1, argv + 1))
        return EXIT_TROUBLE;
    return (int)(invocation.flags[FLAG_HELP] ? show_help(invocation.command) : run(&invocation));
}
