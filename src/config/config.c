#include "config/config.h"

#include <fcntl.h>
#include <libconfig.h>
#include <stdio.h>

#include "base/io.h"
#include "config/mend.h"

enum { MAX_FILE_BYTES = 1 << 20 };

/* Each function below that fails has said why in `error`. */
struct loader {
    const char *file;
    struct text *error;
};

static void point_at(const struct loader *loader, const config_setting_t *entry)
{
    text_format(loader->error, "%s:%u: %s: ", loader->file, config_setting_source_line(entry),
                config_setting_name(entry));
}

static bool refuse(const struct loader *loader, const config_setting_t *entry, const char *why)
{
    point_at(loader, entry);
    text_add(loader->error, why);
    return false;
}

/* The entry's value as a flag would give it; NULL if its type is wrong. */
static const char *value_of(const config_setting_t *entry, const struct setting *setting,
                            char digits[24])
{
    const int type = config_setting_type(entry);
    if (setting->type == TYPE_SWITCH)
        return type != CONFIG_TYPE_BOOL ? NULL : config_setting_get_bool(entry) ? "true" : "false";
    if (setting->type == TYPE_NUMBER && (type == CONFIG_TYPE_INT || type == CONFIG_TYPE_INT64)) {
        (void)snprintf(digits, 24, "%lld", config_setting_get_int64(entry));
        return digits;
    }
    const bool always_small = setting->type == TYPE_NUMBER && setting->most <= INT_MAX;
    return type == CONFIG_TYPE_STRING && !always_small ? config_setting_get_string(entry) : NULL;
}

static bool apply_entry(const struct loader *loader, const config_setting_t *entry,
                        struct settings *settings, enum precedence origin)
{
    enum setting_id id = 0;
    while (id < SETTING_COUNT && strcmp(setting_table[id].name, config_setting_name(entry)) != 0)
        id++;
    if (id == SETTING_COUNT)
        return refuse(loader, entry, "there is no such setting");
    const struct setting *setting = &setting_table[id];
    if (origin == FROM_PROFILE && setting->scope != SCOPE_PROFILE)
        return refuse(loader, entry, "a profile cannot set this");

    char digits[24];
    const char *value = value_of(entry, setting, digits);
    point_at(loader, entry);
    if (!value) {
        text_add(loader->error, "wrong type; expected ");
        setting_describe(setting, loader->error);
        text_add(loader->error, setting->type == TYPE_NUMBER || setting->type == TYPE_SWITCH
                                    ? ", without quotes"
                                    : ", in quotes");
        return false;
    }
    if (!settings_set(settings, id, value, origin, loader->error))
        return false;
    loader->error->length = 0;
    return true;
}

static bool apply_group(const struct loader *loader, const config_setting_t *group,
                        struct settings *settings, enum precedence origin)
{
    for (unsigned i = 0; i < (unsigned)config_setting_length(group); i++) {
        const config_setting_t *entry = config_setting_get_elem(group, i);
        const bool profiles =
            origin == FROM_FILE && strcmp(config_setting_name(entry), "profiles") == 0;
        if (!profiles && !apply_entry(loader, entry, settings, origin))
            return false;
    }
    return true;
}

static bool apply_profiles(const struct loader *loader, const config_setting_t *profiles,
                           struct config *config)
{
    if (!config_setting_is_group(profiles))
        return refuse(loader, profiles, "expected a group, as in profiles = { name = { ... }; };");
    const unsigned count = (unsigned)config_setting_length(profiles);
    if (count && !(config->profiles = calloc(count, sizeof *config->profiles)))
        return refuse(loader, profiles, "out of memory");
    for (unsigned i = 0; i < count; i++) {
        const config_setting_t *group = config_setting_get_elem(profiles, i);
        struct profile *profile = &config->profiles[config->profile_count++];
        *profile = (struct profile){strdup(config_setting_name(group)), config->settings};
        if (!profile->name)
            return refuse(loader, group, "out of memory");
        if (!config_setting_is_group(group))
            return refuse(loader, group, "expected a group of settings, in braces");
        if (!apply_group(loader, group, &profile->settings, FROM_PROFILE))
            return false;
    }
    return true;
}

static bool apply_text(const struct loader *loader, const char *text, struct config *config)
{
    config_t tree;
    config_init(&tree);
    bool good = config_read_string(&tree, text) == CONFIG_TRUE;
    if (good) {
        const config_setting_t *profiles = config_lookup(&tree, "profiles");
        good = apply_group(loader, config_root_setting(&tree), &config->settings, FROM_FILE) &&
               (!profiles || apply_profiles(loader, profiles, config));
    } else {
        struct span rest = span_of(text), line = rest;
        for (int i = 0; i < config_error_line(&tree) && rest.data; i++)
            line = span_trim(span_cut(&rest, '\n'), " \t\r");
        text_format(loader->error, "%s:%d: %s in '%.*s'", loader->file, config_error_line(&tree),
                    config_error_text(&tree), (int)MIN(line.length, 80), line.data);
    }
    config_destroy(&tree);
    return good;
}

static bool apply_file(const struct loader *loader, struct config *config)
{
    struct text raw = {0}, mended = {0};
    unsigned line = 0;
    const int error = read_file(AT_FDCWD, loader->file, MAX_FILE_BYTES, &raw);
    const char *fault = error ? NULL : mend_config(text_span(&raw), &mended, &line);
    if (error)
        text_format(loader->error, "%s: %s", loader->file, strerror(error));
    else if (fault)
        text_format(loader->error, "%s:%u: %s", loader->file, line, fault);
    const bool good = !error && !fault && apply_text(loader, text_string(&mended), config);
    text_free(&raw);
    text_free(&mended);
    return good;
}

void flag_of_setting(enum setting_id id, struct text *out)
{
    text_add(out, "--");
    for (const char *c = setting_table[id].name; *c; c++)
        text_add_char(out, (char)(*c == '_' ? '-' : *c));
}

static bool apply_flags(const struct config_sources *sources, struct settings *settings,
                        struct text *error)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (!sources->flags[id])
            continue;
        flag_of_setting(id, error);
        text_add(error, ": ");
        if (!settings_set(settings, id, sources->flags[id], FROM_FLAG, error))
            return false;
        error->length = 0;
    }
    return true;
}

bool config_load(struct config *config, const struct config_sources *sources, struct text *error)
{
    config->profiles = NULL;
    config->profile_count = 0;
    settings_init(&config->settings);
    bool good = (!sources->file || apply_file(&(struct loader){sources->file, error}, config)) &&
                apply_flags(sources, &config->settings, error);
    for (size_t i = 0; good && i < config->profile_count; i++)
        good = apply_flags(sources, &config->profiles[i].settings, error);
    if (!good)
        config_free(config);
    return good;
}

void config_free(struct config *config)
{
    for (size_t i = 0; i < config->profile_count; i++)
        free(config->profiles[i].name);
    free(config->profiles);
    config->profiles = NULL;
    config->profile_count = 0;
}

const struct settings *config_for_path(const struct config *config, const char *path)
{
    for (size_t i = 0; i < config->profile_count; i++) {
        const char *name = config->profiles[i].name;
        if (span_starts(span_of(path), name) && path[strlen(name)] == '/')
            return &config->profiles[i].settings;
    }
    return &config->settings;
}

static void show_settings(const struct settings *settings, enum setting_scope least,
                          const char *indent, struct text *out)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        if (setting_table[id].scope < least)
            continue;
        text_format(out, "%s%s = ", indent, setting_table[id].name);
        settings_show(settings, id, out);
        text_add(out, ";\n");
    }
}

void config_show(const struct config *config, struct text *out)
{
    show_settings(&config->settings, SCOPE_DAEMON, "", out);
    if (config->profile_count == 0)
        return;
    text_add(out, "profiles = {\n");
    for (size_t i = 0; i < config->profile_count; i++) {
        text_format(out, "    %s = {\n", config->profiles[i].name);
        show_settings(&config->profiles[i].settings, SCOPE_PROFILE, "        ", out);
        text_add(out, "    };\n");
    }
    text_add(out, "};\n");
}
