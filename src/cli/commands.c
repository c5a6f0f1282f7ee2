/* The table of commands and their flags. */
#include "cli/cli.h"

#define HAS(flag) (1U << FLAG_##flag)
#define COMMON (HAS(CONFIG) | HAS(HELP))

const struct flag flags[FLAG_COUNT] = {
    [FLAG_CONFIG] = {"config", 'c', "FILE", .help = "Read settings from this file; flags beat it"},
    [FLAG_OUTPUT] = {"output", 'o', "FILE",
                     .help = "Write to this file instead of standard output"},
    [FLAG_ONCE] = {"once", 0, NULL, .help = "Answer what is in the inbox, then exit"},
    [FLAG_JSON] = {"json", 0, NULL, .help = "Write one JSON object"},
    [FLAG_STATUS_FORMAT] = {"format", 0, "NAME", "How to show it [text]",
                            "text, json, html or prometheus"},
    [FLAG_CHECK] = {"check", 0, NULL, .help = "Exit with 1 if the daemon is down or in trouble"},
    [FLAG_TO] = {"to", 0, "FOLDER",
                 .help = "Drop into this folder of the inbox, such as a profile's"},
    [FLAG_WAIT] = {"wait", 0, NULL, .help = "Print each result, and exit as solve would"},
    [FLAG_SHARD] = {"shard", 0, "K/N", .help = "Do only the K-th of N equal parts of the file"},
    [FLAG_HOW_MANY] = {"count", 0, "N", .help = "How many puzzles to make [1]"},
    [FLAG_LEVEL] = {"level", 0, "NAME", "How hard; several, with commas, share the count [any]",
                    "easy, medium, hard or evil"},
    [FLAG_SIZE] = {"size", 0, "N", "The side of the grid [9]", "4, 6, 8, 9, 10, 12, 14, 15 or 16"},
    [FLAG_CLUES] = {"clues", 0, "A-B", .help = "How many clues; without it, every clue is needed"},
    [FLAG_RATING] = {"rating", 0, "A-B", .help = "A range of ratings, such as 3.0-3.8"},
    [FLAG_TECHNIQUE] = {"technique", 0, "NAME",
                        .help = "A technique that is needed, such as x-wing"},
    [FLAG_HELP] = {"help", 'h', NULL, .help = "Show this help"},
};

static enum exit_status run_config(struct invocation *invocation)
{
    struct text text = {0};
    config_show(&invocation->config, &text);
    return print(&text);
}

/* Those that are no task. */
static const struct command commands[] = {
    {"generate", "", "Make puzzles that have one solution",
     "sudokud generate --count 12 --level hard --seed 7 -o sheet.html", run_generate,
     .flags = COMMON | HAS(OUTPUT) | HAS(HOW_MANY) | HAS(LEVEL) | HAS(SIZE) | HAS(CLUES) |
              HAS(RATING) | HAS(TECHNIQUE),
     .groups = GROUP_POOL | GROUP_WRITE, .settings = "kernel timeout seed symmetry box rules"},
    {"watch", "[DIR]", "Answer every file dropped into DIR/inbox, in DIR/outbox",
     "sudokud watch ./spool", run_watch, .flags = COMMON | HAS(ONCE), .every_setting = true,
     .most_operands = 1, .takes_spool = true},
    {"submit", "FILE...", "Drop copies of files into a spool's inbox",
     "sudokud submit --spool /var/lib/sudokud --wait input.txt", run_submit,
     .flags = COMMON | HAS(TO) | HAS(WAIT), .settings = "spool inbox outbox ignore",
     .most_operands = INT_MAX},
    {"cancel", "PATH", "Give up a file that is waiting or running in a spool",
     "sudokud cancel --spool /var/lib/sudokud count/endless.txt", run_cancel, .flags = COMMON,
     .settings = "spool inbox", .most_operands = 1},
    {"status", "[DIR]", "Show what a spool is doing", "sudokud status --json /var/lib/sudokud",
     run_status, .flags = COMMON | HAS(JSON) | HAS(STATUS_FORMAT) | HAS(CHECK),
     .settings = "spool inbox outbox ignore", .most_operands = 1, .takes_spool = true},
    {"config", "", "Check the configuration, and print the settings in force",
     "sudokud config --config sudokud.conf", run_config, .flags = COMMON, .every_setting = true},
};

bool command_at(size_t number, struct command *command)
{
    const struct task *const *task = tasks;
    for (; *task && number; number--)
        task++;
    if (*task)
        *command = (struct command){
            .name = (*task)->name,
            .operands = "[FILE...]",
            .summary = (*task)->summary,
            .example = (*task)->example,
            .run = run_task,
            .task = *task,
            .flags = COMMON | HAS(OUTPUT) | HAS(SHARD),
            .groups = GROUP_POOL | GROUP_READ | GROUP_WRITE,
            .settings = *task == &task_solve ? "task" : NULL,
            .most_operands = INT_MAX,
        };
    else if (number < COUNT_OF(commands))
        *command = commands[number];
    return *task || number < COUNT_OF(commands);
}

bool setting_acts_on(const struct setting *setting, const struct command *command,
                     const struct task *task)
{
    return command->every_setting || setting->group & command->groups ||
           is_named_in(command->settings, setting->name) ||
           (command->task && is_named_in((task ? task : command->task)->settings, setting->name));
}
