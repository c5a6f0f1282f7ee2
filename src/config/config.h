/*
 * The settings in force: defaults, then a libconfig file with its profiles, then flags. What the
 * settings mean is not known here; the caller brings their table.
 */
#pragma once

#include "config/setting.h"

enum { MAX_SETTINGS = 64 };

/* Where a value came from; a later one beats an earlier. */
enum __attribute__((packed)) precedence { FROM_DEFAULT, FROM_FILE, FROM_PROFILE, FROM_FLAG };

struct profile {
    char *name;   /* NULL for the settings outside any profile */
    void *values; /* the struct of all settings */
    enum precedence precedence[MAX_SETTINGS];
};

struct settings_table {
    const struct setting *rows;
    size_t count;
    size_t values_bytes;
    /* Settles what depends on several settings. False, having added why, if they conflict. */
    bool (*resolve)(struct profile *profile, struct text *error);
};

/* What the command line gave. It is kept, so that a reload can apply it again. */
struct config_sources {
    const struct settings_table *table;
    const char *file;                /* may be NULL */
    const char *flags[MAX_SETTINGS]; /* by row; NULL if not given */
};

struct config {
    const struct settings_table *table;
    struct profile base;
    size_t profile_count;
    struct profile *profiles;
};

/* The row of that name, or `table->count` if there is none. */
size_t setting_number(const struct settings_table *table, const char *name);

/* On failure, leaves nothing to free, and says in `error` where the fault is and what it is. */
bool config_load(struct config *config, const struct config_sources *sources, struct text *error);
void config_free(struct config *config);
/* The settings for a file, by its path within the inbox. Letter case only breaks a tie. */
const struct profile *config_for_path(const struct config *config, const char *path);
/* As a file that reads back to the same settings. */
void config_show(const struct config *config, struct text *out);
