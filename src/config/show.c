/* Settings in libconfig's syntax. */
#include <limits.h>

#include "config/config.h"
#include "config/quantity.h"

static void show_string(struct span string, struct text *out)
{
    text_add_char(out, '"');
    for (const char *c = string.data; c < span_end(string); c++)
        text_format(out, is_one_of(*c, "\"\\") ? "\\%c" : (uint8_t)*c < ' ' ? "\\x%02x" : "%c", *c);
    text_add_char(out, '"');
}

static void show_list(struct span items, struct text *out)
{
    text_add_char(out, '[');
    while (items.length) {
        show_string(span_cut(&items, '\n'), out);
        text_add(out, items.length ? ", " : "");
    }
    text_add_char(out, ']');
}

static void show_value(const struct setting *setting, const void *values, struct text *out)
{
    const enum literal literal = setting->type->literal;
    struct text value = {0};
    uint64_t number;
    setting->type->show(setting, (const char *)values + setting->offset, &value);
    const bool small = literal == LITERAL_NUMBER &&
                       quantity_parse(text_string(&value), no_units, &number) && number <= INT_MAX;
    if (literal == LITERAL_LIST)
        show_list(text_span(&value), out);
    else if (literal == LITERAL_BOOL || small)
        text_add_span(out, text_span(&value));
    else
        show_string(text_span(&value), out);
    out->failed |= value.failed;
    text_free(&value);
}

static void show_profile(const struct settings_table *table, const struct profile *profile,
                         struct text *out)
{
    for (const struct setting *row = table->rows; row < table->rows + table->count; row++) {
        if (profile->name && row->scope != SCOPE_PROFILE)
            continue;
        text_format(out, "%s%s = ", profile->name ? "        " : "", row->name);
        show_value(row, profile->values, out);
        text_add(out, ";\n");
    }
}

void config_show(const struct config *config, struct text *out)
{
    show_profile(config->table, &config->base, out);
    if (config->profile_count == 0)
        return;
    text_add(out, "profiles = {\n");
    for (size_t i = 0; i < config->profile_count; i++) {
        text_format(out, "    %s = {\n", config->profiles[i].name);
        show_profile(config->table, &config->profiles[i], out);
        text_add(out, "    };\n");
    }
    text_add(out, "};\n");
}
