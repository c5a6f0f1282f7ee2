#include "lib/public.h"

#include <sys/random.h>

#include "config/setting.h"

enum { DEFAULT_TIMEOUT_MS = 60000 };

bool read_sized(void *known, size_t known_size, const void *given, size_t first_size)
{
    const size_t size = given ? *(const size_t *)given : 0;
    memset(known, 0, known_size);
    if (size < first_size)
        return false;
    memcpy(known, given, MIN(size, known_size));
    for (size_t i = known_size; i < size; i++)
        if (((const char *)given)[i])
            return false;
    return true;
}

bool read_rating(double rating, unsigned *tenths)
{
    if (!(rating >= 0 && rating <= 25))
        return false;
    *tenths = (unsigned)(rating * 100 + 5) / 10;
    return true;
}

static const char *read_names(const struct sudokud_options *given, struct call_options *options)
{
    unsigned method = METHOD_AUTO, symmetry = SYMMETRY_NONE;
    struct span unknown;
    if (given->method && !choice_parse(method_names, given->method, &method))
        return "there is no such method";
    if (given->symmetry && !choice_parse(symmetry_names, given->symmetry, &symmetry))
        return "there is no such symmetry";
    if (given->rules && !added_rules_parse(span_of(given->rules), &options->task.rules, &unknown))
        return "there is no such rule";
    options->task.solve.method = method;
    options->task.symmetry = symmetry;
    return NULL;
}

static const char *read_settings(const struct sudokud_options *given, struct sudokud_options *known,
                                 struct call_options *options)
{
    unsigned max_rating;
    if (!read_sized(known, sizeof *known, given, FIRST_OPTIONS_SIZE) && given)
        return "the options' size is wrong";
    if (!read_rating(known->max_rating, &max_rating))
        return "max_rating is no rating";
    const uint64_t timeout = known->timeout_ms ? known->timeout_ms : DEFAULT_TIMEOUT_MS;
    *options = (struct call_options){
        .task = {.solve = {.kernel = kernel_find("auto"),
                           .limit = known->max_solutions ? known->max_solutions : 2,
                           .timeout = timeout < FOREVER / MILLISECOND ? (nanos)timeout * MILLISECOND
                                                                      : FOREVER},
                 .all = known->all,
                 .max_rating = (uint8_t)max_rating,
                 .copies = known->copies},
        .read.box = shape_of_box(known->box_rows, known->box_columns),
        .cancel = known->cancel,
    };
    if (!options->read.box.size && (known->box_rows || known->box_columns))
        return "no grid has such boxes";
    return read_names(known, options);
}

const char *read_options(const struct sudokud_options *given, const struct task *task,
                         struct call_options *options)
{
    struct sudokud_options known;
    const char *fault = read_settings(given, &known, options);
    if (fault)
        return fault;
    options->read.grades = task->grades;
    if (task == &task_count && !known.max_solutions)
        options->task.solve.limit = ALL_SOLUTIONS;
    uint64_t *seed = &options->task.solve.seed;
    if (known.seed)
        *seed = *known.seed;
    else if (getrandom(seed, sizeof *seed, 0) != sizeof *seed)
        return "the system has no random seed to give";
    if (known.seed_used)
        *known.seed_used = *seed;
    return NULL;
}

const struct task *task_named(const char *name)
{
    const struct task *const *task = tasks;
    while (*task && (!name || strcmp((*task)->name, name) != 0))
        task++;
    return *task;
}

uint32_t rows_for_each_puzzle(const struct task *task, const struct call_options *options)
{
    return task->copies ? task->copies(&options->task) : 1;
}

uint32_t sudokud_rows_each(const char *task, const struct sudokud_options *options)
{
    const struct task *named = task_named(task);
    struct sudokud_options known;
    struct call_options call;
    return named && !read_settings(options, &known, &call) ? rows_for_each_puzzle(named, &call) : 0;
}

/* The public numbers are fixed, and the inner ones are not. */
static const uint8_t public_statuses[STATUS_PENDING] = {
    [STATUS_UNIQUE] = SUDOKUD_UNIQUE,     [STATUS_MULTIPLE] = SUDOKUD_MULTIPLE,
    [STATUS_SOLVED] = SUDOKUD_SOLVED,     [STATUS_UNSOLVABLE] = SUDOKUD_UNSOLVABLE,
    [STATUS_INVALID] = SUDOKUD_INVALID,   [STATUS_TIMEOUT] = SUDOKUD_TIMEOUT,
    [STATUS_ERROR] = SUDOKUD_ERROR,       [STATUS_VALID] = SUDOKUD_VALID,
    [STATUS_COMPLETE] = SUDOKUD_COMPLETE, [STATUS_CORRECT] = SUDOKUD_CORRECT,
    [STATUS_WRONG] = SUDOKUD_WRONG,       [STATUS_PARTIAL] = SUDOKUD_PARTIAL,
};

enum sudokud_status public_status(enum status status)
{
    return public_statuses[status];
}

const char *sudokud_status_name(int status)
{
    for (size_t inner = 0; inner < COUNT_OF(public_statuses); inner++)
        if (public_statuses[inner] == status)
            return status_names[inner].text;
    return status == SUDOKUD_DUPLICATE ? "duplicate" : NULL;
}
