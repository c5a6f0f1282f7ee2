/* The command line: what was asked for, and the commands that do it. */
#pragma once

#include "cli/settings.h"

enum exit_status { EXIT_GOOD, EXIT_NO_SOLUTION, EXIT_TROUBLE };

/* Flags that belong to a command, as against settings. */
enum flag_id {
    FLAG_CONFIG,
    FLAG_OUTPUT,
    FLAG_ONCE,
    FLAG_JSON,
    FLAG_STATUS_FORMAT,
    FLAG_CHECK,
    FLAG_TO,
    FLAG_WAIT,
    FLAG_SHARD,
    FLAG_HOW_MANY,
    FLAG_LEVEL,
    FLAG_SIZE,
    FLAG_CLUES,
    FLAG_RATING,
    FLAG_TECHNIQUE,
    FLAG_HELP,
    FLAG_COUNT
};

struct flag {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in the help; NULL for a flag that takes none */
    const char *help;
    const char *choices; /* as in "a, b or c"; may be NULL */
};

struct invocation;

struct command {
    const char *name, *operands, *summary, *example;
    enum exit_status (*run)(struct invocation *invocation);
    const struct task *task; /* that it does, unless `--task` names another; may be NULL */
    unsigned flags;          /* a bit for each flag_id */
    /* The settings that act on it, beside its task's: whole groups, and others by name. */
    unsigned groups;
    const char *settings;
    bool every_setting;
    int most_operands;
    bool takes_spool; /* as its operand */
};

struct invocation {
    struct command command;
    struct config_sources sources;
    struct config config;
    const struct settings *settings; /* those outside any profile */
    const char *flags[FLAG_COUNT];   /* NULL if not given */
    struct text lists[MAX_SETTINGS]; /* the values of repeated flags */
    char **operands;
    size_t operand_count;
};

extern const struct flag flags[FLAG_COUNT];

/* The commands are numbered from 0, and each task is one. False past the last. */
bool command_at(size_t number, struct command *command);
/* `task` is the one in force, or NULL for the command's own. */
bool setting_acts_on(const struct setting *setting, const struct command *command,
                     const struct task *task);

/* `words[0]` is the command's name. False, having said why, on a usage error. */
bool parse_arguments(struct invocation *invocation, int count, char **words);
void help_overview(struct text *out);
void help_command(const struct command *command, struct text *out);

enum exit_status run_task(struct invocation *invocation);
enum exit_status run_generate(struct invocation *invocation);
enum exit_status run_watch(struct invocation *invocation);
enum exit_status run_status(struct invocation *invocation);
enum exit_status run_submit(struct invocation *invocation);
enum exit_status run_cancel(struct invocation *invocation);

/* Writes to standard output, and frees the text. */
enum exit_status print(struct text *text);
