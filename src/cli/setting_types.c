#include "cli/setting_types.h"

#include <sys/random.h>

#include "config/quantity.h"
#include "grid/added_rules.h"
#include "grid/rating.h"
#include "read/input/decoder.h"
#include "solve/lanes/kernel.h"
#include "write/print_options.h"

static bool parse_kernel(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    *(const struct kernel **)value = strcmp(text, "auto") == 0 ? NULL : kernel_find(text);
    return kernel_find(text) != NULL;
}

static void show_kernel(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    const struct kernel *kernel = *(const struct kernel *const *)value;
    text_add(out, kernel ? kernel->name : "auto");
}

static void describe_kernel(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, kernel_find("avx512") ? "auto, portable, avx2 or avx512"
                  : kernel_find("avx2") ? "auto, portable or avx2"
                                        : "auto or portable");
}

const struct setting_type type_kernel = {"NAME",       LITERAL_STRING, true,
                                         parse_kernel, show_kernel,    describe_kernel};

static bool parse_box(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    struct shape *box = value;
    uint64_t rows, columns;
    *box = (struct shape){0};
    if (pair_parse(text, 'x', &rows, &columns) && rows <= MAX_SIZE && columns <= MAX_SIZE)
        *box = shape_of_box((unsigned)rows, (unsigned)columns);
    return box->size || strcmp(text, "auto") == 0;
}

static void show_box(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    const struct shape *box = value;
    if (box->size)
        text_format(out, "%ux%u", box->box_rows, box->box_columns);
    else
        text_add(out, "auto");
}

static void describe_box(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, "auto, or rows x columns such as 3x2, up to 25 cells");
}

const struct setting_type type_box = {"RxC",     LITERAL_STRING, false,
                                      parse_box, show_box,       describe_box};

static bool parse_page_size(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    return page_size_parse(text, value);
}

static void show_page_size(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    page_size_show(*(const struct extent *)value, out);
}

static void describe_page_size(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, "a3, a4, a5, letter, legal, or a size such as 6x9in or 148x210mm, with sides "
                  "from 100mm to 1200mm");
}

const struct setting_type type_page_size = {"SIZE",          LITERAL_STRING, false,
                                            parse_page_size, show_page_size, describe_page_size};

static bool parse_per_page(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    const bool number = strlen(text) == 1 && is_one_of(text[0], "1246");
    *(unsigned *)value = number ? (unsigned)(text[0] - '0') : 0;
    return number || strcmp(text, "auto") == 0;
}

static void show_per_page(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    if (*(const unsigned *)value)
        text_format(out, "%u", *(const unsigned *)value);
    else
        text_add(out, "auto");
}

static void describe_per_page(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, "auto, 1, 2, 4 or 6");
}

const struct setting_type type_per_page = {"N",           LITERAL_NUMBER,   true, parse_per_page,
                                           show_per_page, describe_per_page};

static bool parse_rating(const struct setting *setting, const char *text, void *value)
{
    (void)setting;
    *(uint8_t *)value = 0;
    return strcmp(text, "none") == 0 || rating_parse(span_of(text), value);
}

static void show_rating(const struct setting *setting, const void *value, struct text *out)
{
    (void)setting;
    const unsigned tenths = *(const uint8_t *)value;
    if (tenths)
        text_format(out, "%u.%u", tenths / 10, tenths % 10);
    else
        text_add(out, "none");
}

static void describe_rating(const struct setting *setting, struct text *out)
{
    (void)setting;
    text_add(out, "none, or a rating from 1.0 to 20.0");
}

const struct setting_type type_rating = {"RATING",     LITERAL_NUMBER, false,
                                         parse_rating, show_rating,    describe_rating};

static bool parse_seed(const struct setting *setting, const char *text, void *value)
{
    struct seed *seed = value;
    seed->drawn = strcmp(text, "random") == 0;
    return seed->drawn ? getrandom(&seed->value, sizeof seed->value, 0) == sizeof seed->value
                       : type_number.parse(setting, text, &seed->value);
}

static void show_seed(const struct setting *setting, const void *value, struct text *out)
{
    const struct seed *seed = value;
    if (seed->drawn)
        text_add(out, "random");
    else
        type_number.show(setting, &seed->value, out);
}

static void describe_seed(const struct setting *setting, struct text *out)
{
    type_number.describe(setting, out);
    text_add(out, ", or random");
}

const struct setting_type type_seed = {"N",        LITERAL_NUMBER, false,
                                       parse_seed, show_seed,      describe_seed};

static bool parse_rules(const struct setting *setting MAYBE_UNUSED, const char *text, void *value)
{
    struct span unknown;
    return added_rules_parse(span_of(text), value, &unknown);
}

static void show_rules(const struct setting *setting MAYBE_UNUSED, const void *value,
                       struct text *out)
{
    added_rules_format(*(const added_rules *)value, out);
}

static void describe_rules(const struct setting *setting MAYBE_UNUSED, struct text *out)
{
    text_add(out, "classic");
    for (const char *const *name = added_rule_names; *name; name++)
        text_format(out, "%s%s", name[1] ? ", " : " or ", *name);
}

const struct setting_type type_rules = {"NAMES",     LITERAL_STRING, true,
                                        parse_rules, show_rules,     describe_rules};

static bool parse_name(const struct setting *setting, const char *text, void *value)
{
    if (!*text || strlen(text) >= setting->size)
        return false;
    return memccpy(value, strcmp(text, setting->unlimited) == 0 ? "" : text, '\0', setting->size);
}

static void show_name(const struct setting *setting, const void *value, struct text *out)
{
    text_add(out, *(const char *)value ? value : setting->unlimited);
}

static void describe_name(const struct setting *setting, struct text *out)
{
    text_format(out, "%s, or a name of up to %zu bytes", setting->unlimited, setting->size - 1);
}

const struct setting_type type_name = {"NAME",     LITERAL_STRING, false,
                                       parse_name, show_name,      describe_name};

static bool parse_encoding(const struct setting *setting, const char *text, void *value)
{
    return (strcmp(text, setting->unlimited) == 0 || encoding_is_known(text)) &&
           parse_name(setting, text, value);
}

static void describe_encoding(const struct setting *setting, struct text *out)
{
    text_format(out, "%s, or a name that `iconv -l` lists", setting->unlimited);
}

const struct setting_type type_encoding = {"NAME",         LITERAL_STRING, false,
                                           parse_encoding, show_name,      describe_encoding};
