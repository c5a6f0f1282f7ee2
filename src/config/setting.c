/* The types of setting that any program might have. */
#include "config/setting.h"

#include "config/quantity.h"

void flag_of_setting(const struct setting *setting, struct text *out)
{
    text_add(out, "--");
    for (const char *c = setting->name; *c; c++)
        text_add_char(out, (char)(*c == '_' ? '-' : *c));
}

bool choice_parse(const char *const *choices, const char *text, unsigned *choice)
{
    for (unsigned i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) {
            *choice = i;
            return true;
        }
    return false;
}

/* ---- Switches ---- */

bool switch_parse(const char *text, bool *on)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    unsigned word;
    if (!choice_parse(words, text, &word))
        return false;
    *on = word % 2;
    return true;
}

static bool parse_switch(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    return switch_parse(text, value);
}

static void show_switch(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    text_add(out, *(const bool *)value ? "true" : "false");
}

static void describe_switch(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, "true or false");
}

const struct setting_type type_switch = {"",           LITERAL_BOOL, false,
                                         parse_switch, show_switch,  describe_switch};

/* ---- Amounts ---- */

static const struct unit *units_of(const struct setting *setting)
{
    return setting->type == &type_size       ? size_units
           : setting->type == &type_duration ? duration_units
                                             : no_units;
}

static bool parse_amount(const struct setting *setting, const char *text, void *value)
{
    uint64_t amount = setting->most;
    const bool unlimited = setting->unlimited && strcmp(text, setting->unlimited) == 0;
    if ((!unlimited && !quantity_parse(text, units_of(setting), &amount)) ||
        amount < setting->least || amount > setting->most)
        return false;
    *(uint64_t *)value = amount;
    return true;
}

static void show_amount(const struct setting *setting, const void *value, struct text *out)
{
    const uint64_t amount = *(const uint64_t *)value;
    if (setting->unlimited && amount == setting->most)
        text_add(out, setting->unlimited);
    else
        quantity_show(amount, units_of(setting), out);
}

static void describe_amount(const struct setting *setting, struct text *out)
{
    text_add(out, setting->type == &type_size       ? "a size in B, K, M, G or T"
                  : setting->type == &type_duration ? "a time in us, ms, s, m, h or d"
                                                    : "a whole number");
    if (setting->most < 1ULL << 60) {
        text_add(out, " from ");
        quantity_show(setting->least, units_of(setting), out);
        text_add(out, " to ");
        quantity_show(setting->most, units_of(setting), out);
    } else if (setting->least) {
        text_add(out, " above 0");
    }
    if (setting->unlimited)
        text_format(out, ", or %s", setting->unlimited);
}

const struct setting_type type_number = {"N",          LITERAL_NUMBER, false,
                                         parse_amount, show_amount,    describe_amount};
const struct setting_type type_size = {"SIZE",       LITERAL_STRING, false,
                                       parse_amount, show_amount,    describe_amount};
const struct setting_type type_duration = {"TIME",       LITERAL_STRING, false,
                                           parse_amount, show_amount,    describe_amount};

/* ---- Text ---- */

static bool parse_text(const struct setting *setting, const char *text, void *value)
{
    return strlen(text) >= setting->least && memccpy(value, text, '\0', setting->size);
}

static void show_text(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    text_add(out, value);
}

static void describe_text(const struct setting *setting, struct text *out)
{
    if (setting->type == &type_path)
        text_add(out, "a path");
    else
        text_format(out, "%s of under %zu bytes", setting->type == &type_list ? "a list" : "text",
                    setting->size);
}

const struct setting_type type_path = {"DIR",      LITERAL_STRING, false,
                                       parse_text, show_text,      describe_text};
const struct setting_type type_text = {"TEXT",     LITERAL_STRING, false,
                                       parse_text, show_text,      describe_text};
const struct setting_type type_list = {"ITEM",     LITERAL_LIST, false,
                                       parse_text, show_text,    describe_text};

/* ---- Choices ---- */

/* NULL after the last. */
static const char *choice_name(const struct setting *setting, size_t i)
{
    const void *choice = ((const void *const *)setting->choices)[i];
    return choice && setting->type == &type_row ? *(const char *const *)choice : choice;
}

static bool parse_choice(const struct setting *setting, const char *text, void *value)
{
    return choice_parse(setting->choices, text, value);
}

static void show_choice(const struct setting *setting, const void *value, struct text *out)
{
    text_add(out, choice_name(setting, *(const unsigned *)value));
}

static bool parse_row(const struct setting *setting, const char *text, void *value)
{
    for (size_t i = 0; choice_name(setting, i); i++)
        if (strcmp(text, choice_name(setting, i)) == 0)
            return memcpy(value, (const void *const *)setting->choices + i, sizeof(void *));
    return false;
}

static void show_row(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    const char *const *row;
    memcpy(&row, value, sizeof row);
    text_add(out, *row);
}

static void describe_choices(const struct setting *setting, struct text *out)
{
    for (size_t i = 0; choice_name(setting, i); i++) {
        text_add(out, i == 0 ? "" : choice_name(setting, i + 1) ? ", " : " or ");
        text_add(out, choice_name(setting, i));
    }
}

const struct setting_type type_choice = {"NAME",       LITERAL_STRING, true,
                                         parse_choice, show_choice,    describe_choices};
const struct setting_type type_row = {"NAME",    LITERAL_STRING, true,
                                      parse_row, show_row,       describe_choices};
