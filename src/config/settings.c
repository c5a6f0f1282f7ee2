#include "config/settings.h"

#include "config/quantity.h"

#define HOUR (3600 * SECOND)
#define FIELD(name) #name, .offset = offsetof(struct settings, name)

const struct setting setting_table[SETTING_COUNT] = {
    [SETTING_SPOOL] = {FIELD(spool), .type = TYPE_PATH, .scope = SCOPE_DAEMON, .initial = "./spool",
                       .least = 1, .help = "The folder that holds inbox, outbox, done and failed"},
    [SETTING_INBOX] = {FIELD(inbox), .type = TYPE_PATH, .scope = SCOPE_DAEMON, .initial = "",
                       .help = "Another inbox, on the same mount as the spool"},
    [SETTING_OUTBOX] = {FIELD(outbox), .type = TYPE_PATH, .scope = SCOPE_DAEMON, .initial = "",
                        .help = "Another outbox, on any file system"},
    [SETTING_THREADS] = {FIELD(threads), .type = TYPE_NUMBER, .scope = SCOPE_GLOBAL, .initial = "0",
                         .most = MAX_CPUS,
                         .help = "Threads that work at once; 0 is every CPU allowed"},
    [SETTING_KERNEL] = {FIELD(kernel), .type = TYPE_KERNEL, .scope = SCOPE_GLOBAL,
                        .initial = "auto", .help = "Forces one build of the 9x9 engine"},
    [SETTING_SETTLE] = {FIELD(settle), .type = TYPE_DURATION, .scope = SCOPE_DAEMON,
                        .initial = "100ms", .most = 24 * HOUR,
                        .help = "Quiet time before a file written in place is taken"},
    [SETTING_RESCAN] = {FIELD(rescan), .type = TYPE_DURATION, .scope = SCOPE_DAEMON,
                        .initial = "5s", .least = MILLISECOND, .most = 24 * HOUR,
                        .help = "Period of the scan that catches what inotify misses"},
    [SETTING_DURABLE] = {FIELD(durable), .type = TYPE_SWITCH, .scope = SCOPE_DAEMON,
                         .initial = "true", .help = "Sync to disk before publishing"},
    [SETTING_KEEP_INPUTS] = {FIELD(keep_inputs), .type = TYPE_SWITCH, .scope = SCOPE_DAEMON,
                             .initial = "true",
                             .help = "False deletes an input once its result is safe"},
    [SETTING_MAX_FILE_SIZE] = {FIELD(max_file_size), .type = TYPE_SIZE, .scope = SCOPE_GLOBAL,
                               .initial = "64G", .least = 1, .most = 1ULL << 60,
                               .help = "The largest input, after decompression"},
    [SETTING_TASK] = {FIELD(task), .type = TYPE_CHOICE, .scope = SCOPE_PROFILE, .initial = "solve",
                      .choices = task_names, .help = "What to do with each puzzle"},
    [SETTING_METHOD] = {FIELD(method), .type = TYPE_CHOICE, .scope = SCOPE_PROFILE,
                        .initial = "auto", .choices = method_names,
                        .help = "The fast engines, or a textbook method"},
    [SETTING_MAX_SOLUTIONS] = {FIELD(max_solutions), .type = TYPE_NUMBER, .scope = SCOPE_PROFILE,
                               .initial = "2", .least = 1, .most = ALL_SOLUTIONS,
                               .unlimited = "all",
                               .help = "1 finds one, 2 proves uniqueness, more counts"},
    [SETTING_TIMEOUT] = {FIELD(timeout), .type = TYPE_DURATION, .scope = SCOPE_PROFILE,
                         .initial = "60s", .least = 1, .most = FOREVER, .unlimited = "none",
                         .help = "The time allowed for one puzzle"},
    [SETTING_FORMAT] = {FIELD(format), .type = TYPE_CHOICE, .scope = SCOPE_PROFILE,
                        .initial = "auto", .choices = format_names,
                        .help = "The format of results; auto follows the input"},
    [SETTING_BOX] = {FIELD(box), .type = TYPE_BOX, .scope = SCOPE_PROFILE, .initial = "auto",
                     .help = "The shape of the boxes, where a grid does not draw them"},
    [SETTING_SEED] = {FIELD(seed), .type = TYPE_NUMBER, .scope = SCOPE_PROFILE, .initial = "1",
                      .most = UINT64_MAX, .help = "The start of random choices"},
};

static const struct unit *units_of(const struct setting *setting)
{
    return setting->type == TYPE_SIZE       ? size_units
           : setting->type == TYPE_DURATION ? duration_units
                                            : no_units;
}

static bool parse_amount(const struct setting *setting, const char *text, uint64_t *amount)
{
    uint64_t value = setting->most;
    const bool unlimited = setting->unlimited && strcmp(text, setting->unlimited) == 0;
    if ((!unlimited && !quantity_parse(text, units_of(setting), &value)) ||
        value < setting->least || value > setting->most)
        return false;
    *amount = value;
    return true;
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

bool switch_parse(const char *text, bool *on)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    unsigned word;
    if (!choice_parse(words, text, &word))
        return false;
    *on = word % 2;
    return true;
}

static bool parse_box(const char *text, struct shape *box)
{
    uint64_t rows, columns;
    *box = (struct shape){0};
    if (pair_parse(text, 'x', &rows, &columns) && rows <= MAX_SIZE && columns <= MAX_SIZE)
        *box = shape_of_box((unsigned)rows, (unsigned)columns);
    return box->size || strcmp(text, "auto") == 0;
}

static bool parse(const struct setting *setting, const char *text, void *field)
{
    switch (setting->type) {
    case TYPE_PATH:
        return strlen(text) >= setting->least && memccpy(field, text, '\0', PATH_MAX);
    case TYPE_SWITCH:
        return switch_parse(text, field);
    case TYPE_CHOICE:
        return choice_parse(setting->choices, text, field);
    case TYPE_KERNEL:
        *(const struct kernel **)field = strcmp(text, "auto") == 0 ? NULL : kernel_find(text);
        return kernel_find(text) != NULL;
    case TYPE_BOX:
        return parse_box(text, field);
    default:
        return parse_amount(setting, text, field);
    }
}

bool settings_set(struct settings *settings, enum setting_id id, const char *value,
                  enum precedence origin, struct text *error)
{
    const struct setting *setting = &setting_table[id];
    settings->origin[id] = origin;
    if (parse(setting, value, (char *)settings + setting->offset))
        return true;
    text_add(error, "expected ");
    setting_describe(setting, error);
    text_format(error, ", not '%s'", value);
    return false;
}

void settings_init(struct settings *settings)
{
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        settings->origin[id] = FROM_DEFAULT;
        if (!parse(&setting_table[id], setting_table[id].initial,
                   (char *)settings + setting_table[id].offset))
            abort();
    }
}

void setting_describe(const struct setting *setting, struct text *out)
{
    static const char *const descriptions[] = {
        [TYPE_PATH] = "a path",
        [TYPE_SWITCH] = "true or false",
        [TYPE_NUMBER] = "a whole number",
        [TYPE_SIZE] = "a size in B, K, M, G or T",
        [TYPE_DURATION] = "a time in us, ms, s, m, h or d",
        [TYPE_CHOICE] = "",
        [TYPE_KERNEL] = "auto, portable or, on a processor that has it, avx2 or avx512",
        [TYPE_BOX] = "auto, or rows x columns such as 3x2, up to 25 cells",
    };
    text_add(out, descriptions[setting->type]);
    for (size_t i = 0; setting->choices && setting->choices[i]; i++)
        text_format(out, "%s%s",
                    i == 0                    ? ""
                    : setting->choices[i + 1] ? ", "
                                              : " or ",
                    setting->choices[i]);
    if (setting->most && setting->most < 1ULL << 60) {
        text_add(out, " from ");
        quantity_show(setting->least, units_of(setting), out);
        text_add(out, " to ");
        quantity_show(setting->most, units_of(setting), out);
    } else if (setting->most && setting->least) {
        text_add(out, " above 0");
    }
    if (setting->unlimited)
        text_format(out, ", or %s", setting->unlimited);
}

/* Counting means all solutions, unless a limit is given with the task or overrides it. */
static uint64_t limit_in_force(const struct settings *settings)
{
    const bool overridden =
        settings->origin[SETTING_MAX_SOLUTIONS] >= settings->origin[SETTING_TASK];
    return settings->task == TASK_COUNT && !overridden ? ALL_SOLUTIONS : settings->max_solutions;
}

static void show_string(const char *string, struct text *out)
{
    text_add_char(out, '"');
    for (; *string; string++)
        text_format(out,
                    is_one_of(*string, "\"\\") ? "\\%c"
                    : (uint8_t)*string < ' '   ? "\\x%02x"
                                               : "%c",
                    *string);
    text_add_char(out, '"');
}

static void show_amount(const struct setting *setting, uint64_t amount, struct text *out)
{
    const char *quote = setting->type == TYPE_NUMBER && amount <= INT_MAX ? "" : "\"";
    text_add(out, quote);
    if (setting->unlimited && amount == setting->most)
        text_add(out, setting->unlimited);
    else
        quantity_show(amount, units_of(setting), out);
    text_add(out, quote);
}

void settings_show(const struct settings *settings, enum setting_id id, struct text *out)
{
    const struct setting *setting = &setting_table[id];
    const void *field = (const char *)settings + setting->offset;
    if (setting->type == TYPE_PATH)
        show_string(field, out);
    else if (setting->type == TYPE_SWITCH)
        text_add(out, *(const bool *)field ? "true" : "false");
    else if (setting->type == TYPE_CHOICE)
        show_string(setting->choices[*(const unsigned *)field], out);
    else if (setting->type == TYPE_KERNEL)
        show_string(settings->kernel ? settings->kernel->name : "auto", out);
    else if (setting->type == TYPE_BOX && settings->box.size)
        text_format(out, "\"%ux%u\"", settings->box.box_rows, settings->box.box_columns);
    else if (setting->type == TYPE_BOX)
        show_string("auto", out);
    else
        show_amount(
            setting,
            id == SETTING_MAX_SOLUTIONS ? limit_in_force(settings) : *(const uint64_t *)field, out);
}

struct job_options settings_job_options(const struct settings *settings)
{
    return (struct job_options){
        .task = settings->task,
        .format = settings->format,
        .solve = {.kernel = settings->kernel ? settings->kernel : kernel_find("auto"),
                  .method = settings->method,
                  .limit = limit_in_force(settings),
                  .timeout = (nanos)settings->timeout,
                  .seed = settings->seed},
        .read = {.max_file_size = settings->max_file_size, .box = settings->box},
    };
}
