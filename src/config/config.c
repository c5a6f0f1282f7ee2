#include "config/config.h"

#include <fcntl.h>
#include <libconfig.h>
#include <limits.h>
#include <stdlib.h>

#include "base/io.h"
#include "config/mend.h"

enum { MAX_FILE_BYTES = 1 << 20 };

/* Each function below that fails has said why in `error`. */
struct loader {
    const struct settings_table *table;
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

size_t setting_number(const struct settings_table *table, const char *name)
{
    size_t number = 0;
    while (number < table->count && strcmp(table->rows[number].name, name) != 0)
        number++;
    return number;
}

static bool set(const struct loader *loader, struct profile *profile, size_t number,
                const char *text, enum precedence precedence)
{
    const struct setting *setting = &loader->table->rows[number];
    profile->precedence[number] = precedence;
    if (setting->type->parse(setting, text, (char *)profile->values + setting->offset)) {
        loader->error->length = 0; /* it had said where the value is */
        return true;
    }
    text_add(loader->error, "expected ");
    setting->type->describe(setting, loader->error);
    text_format(loader->error, ", not '%s'", text);
    return false;
}

static bool add_item(const config_setting_t *item, struct text *value)
{
    const char *string = config_setting_get_string(item); /* NULL for another type */
    if (string)
        text_format(value, "%s\n", string);
    return string != NULL;
}

/* Adds the entry's value as a flag would give it; false if its type is wrong. */
static bool add_value(const config_setting_t *entry, const struct setting *setting,
                      struct text *value)
{
    const int type = config_setting_type(entry);
    const enum literal literal = setting->type->literal;
    if (literal == LITERAL_LIST && (type == CONFIG_TYPE_ARRAY || type == CONFIG_TYPE_LIST)) {
        for (unsigned i = 0; i < (unsigned)config_setting_length(entry); i++)
            if (!add_item(config_setting_get_elem(entry, i), value))
                return false;
    } else if (literal == LITERAL_LIST) {
        return add_item(entry, value);
    } else if (literal == LITERAL_BOOL && type == CONFIG_TYPE_BOOL) {
        text_add(value, config_setting_get_bool(entry) ? "true" : "false");
    } else if (literal == LITERAL_NUMBER &&
               (type == CONFIG_TYPE_INT || type == CONFIG_TYPE_INT64)) {
        text_format(value, "%lld", config_setting_get_int64(entry));
    } else if (literal == LITERAL_NUMBER && type == CONFIG_TYPE_FLOAT && !setting->most) {
        text_format(value, "%g", config_setting_get_float(entry));
    } else {
        const bool always_small = literal == LITERAL_NUMBER && setting->most &&
                                  setting->most <= INT_MAX && !setting->unlimited;
        if (type != CONFIG_TYPE_STRING || literal == LITERAL_BOOL || always_small)
            return false;
        text_add(value, config_setting_get_string(entry));
    }
    return true;
}

static bool apply_entry(const struct loader *loader, const config_setting_t *entry,
                        struct profile *profile, enum precedence precedence)
{
    static const char *const manners[] = {
        [LITERAL_STRING] = ", in quotes",
        [LITERAL_BOOL] = ", without quotes",
        [LITERAL_NUMBER] = ", without quotes",
        [LITERAL_LIST] = ", as in [\"a\", \"b\"]",
    };
    const size_t number = setting_number(loader->table, config_setting_name(entry));
    if (number == loader->table->count)
        return refuse(loader, entry, "there is no such setting");
    const struct setting *setting = &loader->table->rows[number];
    if (precedence == FROM_PROFILE && setting->scope != SCOPE_PROFILE)
        return refuse(loader, entry, "a profile cannot set this");

    struct text value = {0};
    bool good = add_value(entry, setting, &value);
    const char *text = text_string(&value);
    if (value.failed) {
        good = refuse(loader, entry, "out of memory");
    } else if (good) {
        point_at(loader, entry);
        good = set(loader, profile, number, text, precedence);
    } else {
        refuse(loader, entry, "wrong type; expected ");
        setting->type->describe(setting, loader->error);
        text_add(loader->error, manners[setting->type->literal]);
    }
    text_free(&value);
    return good;
}

static bool apply_group(const struct loader *loader, const config_setting_t *group,
                        struct profile *profile, enum precedence precedence)
{
    for (unsigned i = 0; i < (unsigned)config_setting_length(group); i++) {
        const config_setting_t *entry = config_setting_get_elem(group, i);
        const bool profiles =
            precedence == FROM_FILE && strcmp(config_setting_name(entry), "profiles") == 0;
        if (!profiles && !apply_entry(loader, entry, profile, precedence))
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
        *profile = config->base;
        profile->name = strdup(config_setting_name(group));
        profile->values = malloc(loader->table->values_bytes);
        if (!profile->name || !profile->values)
            return refuse(loader, group, "out of memory");
        memcpy(profile->values, config->base.values, loader->table->values_bytes);
        if (!config_setting_is_group(group))
            return refuse(loader, group, "expected a group of settings, in braces");
        if (!apply_group(loader, group, profile, FROM_PROFILE))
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
        good = apply_group(loader, config_root_setting(&tree), &config->base, FROM_FILE) &&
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

static bool apply_defaults(const struct loader *loader, struct profile *base)
{
    const struct settings_table *table = loader->table;
    if (!(base->values = calloc(1, table->values_bytes))) {
        text_add(loader->error, "out of memory");
        return false;
    }
    for (size_t number = 0; number < table->count; number++)
        if (!set(loader, base, number, table->rows[number].initial, FROM_DEFAULT))
            abort();
    return true;
}

static bool apply_flags(const struct loader *loader, const char *const *flags,
                        struct profile *profile)
{
    for (size_t number = 0; number < loader->table->count; number++) {
        if (!flags[number])
            continue;
        flag_of_setting(&loader->table->rows[number], loader->error);
        text_add(loader->error, ": ");
        if (!set(loader, profile, number, flags[number], FROM_FLAG))
            return false;
    }
    if (profile->name)
        text_format(loader->error, "%s: profile %s: ", loader->file, profile->name);
    if (!loader->table->resolve(profile, loader->error))
        return false;
    loader->error->length = 0;
    return true;
}

bool config_load(struct config *config, const struct config_sources *sources, struct text *error)
{
    const struct loader loader = {sources->table, sources->file, error};
    *config = (struct config){.table = sources->table};
    bool good = apply_defaults(&loader, &config->base) &&
                (!sources->file || apply_file(&loader, config)) &&
                apply_flags(&loader, sources->flags, &config->base);
    for (size_t i = 0; good && i < config->profile_count; i++)
        good = apply_flags(&loader, sources->flags, &config->profiles[i]);
    if (!good)
        config_free(config);
    return good;
}

void config_free(struct config *config)
{
    for (size_t i = 0; i < config->profile_count; i++) {
        free(config->profiles[i].name);
        free(config->profiles[i].values);
    }
    free(config->profiles);
    free(config->base.values);
    *config = (struct config){0};
}

const struct profile *config_for_path(const struct config *config, const char *path)
{
    const struct profile *found = &config->base;
    const struct span folder = span_between(path, strchrnul(path, '/'));
    for (size_t i = 0; *span_end(folder) && i < config->profile_count; i++) {
        const char *name = config->profiles[i].name;
        if (span_is(folder, name) && (!found->name || span_starts(folder, name)))
            found = &config->profiles[i];
    }
    return found;
}
