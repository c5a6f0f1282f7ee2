#include "cli/setting_types.h"

#include "config/quantity.h"
#include "grid/shape.h"
#include "solve/lanes/kernel.h"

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
