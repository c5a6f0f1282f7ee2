#include "lib/public.h"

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
    if (given->rules && !added_rules_parse(span_of(given->rules), &options->rules, &unknown))
        return "there is no such rule";
    options->task.solve.method = method;
    options->task.symmetry = symmetry;
    return NULL;
}

const char *read_options(const struct sudokud_options *given, struct call_options *options)
{
    struct sudokud_options known = {0};
    unsigned max_rating;
    if (given && !read_sized(&known, sizeof known, given, offsetof(struct sudokud_options, cancel)))
        return "the options' size is wrong";
    if (!read_rating(known.max_rating, &max_rating))
        return "max_rating is no rating";
    const uint64_t timeout = known.timeout_ms ? known.timeout_ms : DEFAULT_TIMEOUT_MS;
    *options = (struct call_options){
        .task = {.solve = {.kernel = kernel_find("auto"),
                           .limit = known.max_solutions ? known.max_solutions : 2,
                           .timeout = timeout < FOREVER / MILLISECOND ? (nanos)timeout * MILLISECOND
                                                                      : FOREVER,
                           .seed = known.seed ? *known.seed : 1},
                 .all = known.all,
                 .max_rating = (uint8_t)max_rating,
                 .copies = known.copies},
        .box = shape_of_box(known.box_rows, known.box_columns),
        .cancel = known.cancel,
    };
    if (!options->box.size && (known.box_rows || known.box_columns))
        return "no grid has such boxes";
    return read_names(&known, options);
}

/* The public numbers are fixed, and the inner ones are not. */
static const uint8_t public_statuses[STATUS_PENDING] = {
    [STATUS_UNIQUE] = SUDOKUD_UNIQUE,     [STATUS_MULTIPLE] = SUDOKUD_MULTIPLE,
    [STATUS_SOLVED] = SUDOKUD_SOLVED,     [STATUS_UNSOLVABLE] = SUDOKUD_UNSOLVABLE,
    [STATUS_INVALID] = SUDOKUD_INVALID,   [STATUS_TIMEOUT] = SUDOKUD_TIMEOUT,
    [STATUS_ERROR] = SUDOKUD_ERROR,       [STATUS_VALID] = SUDOKUD_VALID,
    [STATUS_COMPLETE] = SUDOKUD_COMPLETE, [STATUS_CORRECT] = SUDOKUD_CORRECT,
    [STATUS_WRONG] = SUDOKUD_WRONG,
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
