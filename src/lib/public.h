/* The public header, and what its structs mean inside. */
#pragma once

#include "read/options.h"
#include "task/task.h"

#pragma GCC visibility push(default)
#include "sudokud.h"
#pragma GCC visibility pop

struct sudokud {
    struct pool *pool;
};

struct call_options {
    struct task_options task;
    struct read_options read;
    const volatile int *cancel;
};

static inline struct pool *pool_of(const struct sudokud *solver)
{
    return solver ? solver->pool : NULL;
}

#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof((type *)NULL)->field)

/* The size of each struct in its first release. A caller may have any from these up, for ever. */
enum {
    FIRST_OPTIONS_SIZE = SIZE_THROUGH(struct sudokud_options, box_columns),
    FIRST_RESULT_SIZE = SIZE_THROUGH(struct sudokud_result, message),
    FIRST_INPUT_SIZE = SIZE_THROUGH(struct sudokud_input, against),
    FIRST_OUTPUT_SIZE = SIZE_THROUGH(struct sudokud_output, failure),
    FIRST_REQUEST_SIZE = SIZE_THROUGH(struct sudokud_request, technique),
};

/*
 * Copies a struct that starts with its size, which must be at least that of its first release. A
 * newer caller's extra fields are accepted as long as it has left them at 0.
 */
bool read_sized(void *known, size_t known_size, const void *given, size_t first_size);
/* Returns NULL, or what is wrong. `given` may be NULL. Draws a seed if none is given. */
const char *read_options(const struct sudokud_options *given, const struct task *task,
                         struct call_options *options);
/* NULL if there is none of that name. */
const struct task *task_named(const char *name);
uint32_t rows_for_each_puzzle(const struct task *task, const struct call_options *options);
/* A rating in tenths; false if it is none. */
bool read_rating(double rating, unsigned *tenths);

enum sudokud_status public_status(enum status status);
