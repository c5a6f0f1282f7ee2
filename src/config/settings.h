/* Every setting is declared once, in the table that yields its flag, its key, its check and its
 * help. */
#pragma once

#include <limits.h>

#include "job/job.h"

enum setting_id {
    SETTING_SPOOL,
    SETTING_INBOX,
    SETTING_OUTBOX,
    SETTING_THREADS,
    SETTING_KERNEL,
    SETTING_SETTLE,
    SETTING_RESCAN,
    SETTING_DURABLE,
    SETTING_KEEP_INPUTS,
    SETTING_MAX_FILE_SIZE,
    SETTING_TASK,
    SETTING_METHOD,
    SETTING_MAX_SOLUTIONS,
    SETTING_TIMEOUT,
    SETTING_FORMAT,
    SETTING_BOX,
    SETTING_SEED,
    SETTING_COUNT,
};

/* Where a value came from; a later one beats an earlier. */
enum precedence { FROM_DEFAULT, FROM_FILE, FROM_PROFILE, FROM_FLAG };

struct settings {
    char spool[PATH_MAX], inbox[PATH_MAX],
        outbox[PATH_MAX];        /* the last two: "" for under the spool */
    const struct kernel *kernel; /* NULL for the fastest */
    uint64_t threads, max_file_size, max_solutions, seed;
    uint64_t settle, rescan, timeout; /* nanoseconds */
    bool durable, keep_inputs;
    unsigned task, method, format;
    struct shape box;
    enum precedence origin[SETTING_COUNT];
};

enum setting_type {
    TYPE_PATH,
    TYPE_SWITCH,
    TYPE_NUMBER,
    TYPE_SIZE,
    TYPE_DURATION,
    TYPE_CHOICE,
    TYPE_KERNEL,
    TYPE_BOX
};

enum setting_scope {
    SCOPE_DAEMON, /* means nothing to the other commands */
    SCOPE_GLOBAL,
    SCOPE_PROFILE, /* a profile may set it too */
    SCOPE_NONE,    /* above every setting */
};

struct setting {
    const char *name; /* the key; the flag has - for _ */
    enum setting_type type;
    enum setting_scope scope;
    size_t offset;
    const char *initial, *help;
    uint64_t least, most;
    const char *unlimited;      /* the word that stands for `most`, if there is one */
    const char *const *choices; /* with a NULL after the last */
};

extern const struct setting setting_table[SETTING_COUNT];

void settings_init(struct settings *settings);
/* Returns false, having added what was expected to `error`, if the value is not one of the
 * setting's. */
bool settings_set(struct settings *settings, enum setting_id id, const char *value,
                  enum precedence origin, struct text *error);
/* The value as libconfig writes it. */
void settings_show(const struct settings *settings, enum setting_id id, struct text *out);
/* What the setting takes, as in "a duration from 1ms to 24h". */
void setting_describe(const struct setting *setting, struct text *out);

/* Finds the text among names that end with a NULL. */
bool choice_parse(const char *const *choices, const char *text, unsigned *choice);
/* Takes true and false, and also yes, no, on, off, 1 and 0. */
bool switch_parse(const char *text, bool *on);

struct job_options settings_job_options(const struct settings *settings);
