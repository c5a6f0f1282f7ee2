/* The public header, and what its structs mean inside. */
#pragma once

#include "grid/added_rules.h"
#include "task/task.h"

#pragma GCC visibility push(default)
#include "sudokud.h"
#pragma GCC visibility pop

struct sudokud {
    struct pool *pool;
};

struct call_options {
    struct task_options task;
    struct shape box;
    added_rules rules;
    const volatile int *cancel;
};

/*
 * Copies a struct that starts with its size, which must be at least that of its first release. A
 * newer caller's extra fields are accepted as long as it has left them at 0.
 */
bool read_sized(void *known, size_t known_size, const void *given, size_t first_size);
/* Returns NULL, or what is wrong. `given` may be NULL. */
const char *read_options(const struct sudokud_options *given, struct call_options *options);
/* A rating in tenths; false if it is none. */
bool read_rating(double rating, unsigned *tenths);

enum sudokud_status public_status(enum status status);
