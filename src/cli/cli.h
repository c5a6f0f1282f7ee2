/* The command line: what was asked for, and the verbs that do it. */
#pragma once

#include "config/config.h"

enum exit_status { EXIT_GOOD, EXIT_NO_SOLUTION, EXIT_TROUBLE };

/* Flags that belong to a command, as against settings. */
enum flag_id {
    FLAG_CONFIG,
    FLAG_OUTPUT,
    FLAG_ONCE,
    FLAG_JSON,
    FLAG_LIST,
    FLAG_SHARD,
    FLAG_ALL,
    FLAG_HOW_MANY,
    FLAG_LEVEL,
    FLAG_SYMMETRY,
    FLAG_HELP,
    FLAG_COUNT
};

struct flag {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in the help; NULL for a flag that takes none */
    const char *help;
};

struct invocation;

struct command {
    const char *name, *operands, *summary, *example;
    enum exit_status (*run)(struct invocation *invocation);
    const char *task;         /* the setting that it implies, or NULL */
    unsigned flags;           /* a bit for each flag_id */
    enum setting_scope scope; /* the least of the settings that its help shows */
    int most_operands;
    bool takes_spool; /* as its operand */
};

struct invocation {
    const struct command *command;
    struct config_sources sources;
    struct config config;
    const char *flags[FLAG_COUNT]; /* NULL if not given */
    char **operands;
    size_t operand_count;
};

/* Both end with an entry that has no name. */
extern const struct command commands[];
extern const struct flag flags[];

/* `words[0]` is the command's name. False, having said why, on a usage error. */
bool parse_arguments(struct invocation *invocation, int count, char **words);
void help_overview(struct text *out);
void help_command(const struct command *command, struct text *out);

enum exit_status run_solve(struct invocation *invocation);
enum exit_status run_compare(struct invocation *invocation);
enum exit_status run_generate(struct invocation *invocation);
enum exit_status run_watch(struct invocation *invocation);
enum exit_status run_status(struct invocation *invocation);
enum exit_status run_config(struct invocation *invocation);

/* Writes to standard output, and frees the text. */
enum exit_status print(struct text *text);
