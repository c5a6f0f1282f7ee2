/* The settings in force: defaults, then a libconfig file with its profiles, then flags. */
#pragma once

#include "config/settings.h"

/* What the command line gave. It is kept, so that a reload can apply it again. */
struct config_sources {
    const char *file; /* may be NULL */
    const char *flags[SETTING_COUNT];
};

struct profile {
    char *name;
    struct settings settings;
};

struct config {
    struct settings settings;
    size_t profile_count;
    struct profile *profiles;
};

/* On failure, leaves nothing to free, and says in `error` where the fault is and what it is. */
bool config_load(struct config *config, const struct config_sources *sources, struct text *error);
void config_free(struct config *config);
/* The settings for a file, by its path within the inbox. */
const struct settings *config_for_path(const struct config *config, const char *path);
/* As a file that reads back to the same settings. */
void config_show(const struct config *config, struct text *out);
/* Adds "--max-solutions" for "max_solutions". */
void flag_of_setting(enum setting_id id, struct text *out);
