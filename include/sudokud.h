/*
 * libsudokud: solves, counts and checks Sudoku grids from 4x4 to 25x25.
 *
 * A grid is a string with a character for each cell, row by row: '.' or '0' for a blank, then 1-9
 * and A-P. The library keeps no global state, prints nothing, and may be called from many threads.
 *
 * Both structs are handed over with their size, so later versions can add fields at their ends.
 */
#ifndef SUDOKUD_H
#define SUDOKUD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SUDOKUD_VERSION "1.0.0"

/* As max_solutions, counts every solution; as timeout_ms, sets no limit. */
#define SUDOKUD_UNLIMITED UINT64_MAX

enum sudokud_status {
    SUDOKUD_UNIQUE = 0,     /* proved to have exactly one solution */
    SUDOKUD_MULTIPLE = 1,   /* two or more */
    SUDOKUD_SOLVED = 2,     /* one was found, and a second was not ruled out */
    SUDOKUD_UNSOLVABLE = 3, /* no two clues clash, yet there is no solution */
    SUDOKUD_INVALID = 4,    /* two clues clash */
    SUDOKUD_TIMEOUT = 5,    /* nothing was found or proved in time */
    SUDOKUD_ERROR = 6,      /* the string is not a grid */
    SUDOKUD_VALID = 7,      /* from sudokud_check(): partial, with no clash */
    SUDOKUD_COMPLETE = 8    /* from sudokud_check(): full, with no clash */
};

/* Set `size` to sizeof(struct sudokud_options). Any other field left at 0 has its default. */
struct sudokud_options {
    size_t size;
    uint64_t max_solutions; /* 1 finds one; 2, the default, proves uniqueness; more counts */
    uint64_t timeout_ms;    /* for one puzzle; the default is 60,000 */
    uint32_t box_rows, box_columns; /* for grids of that size; the default is the squarest */
};

struct sudokud_result {
    int32_t status;   /* an enum sudokud_status */
    int32_t complete; /* nonzero if `solutions` counts them all */
    uint64_t solutions, guesses;
    double seconds;
    char solution[632]; /* "" if there is none */
    char message[128];  /* the cause of SUDOKUD_INVALID or SUDOKUD_ERROR; else "" */
};

/* A pool of threads. */
struct sudokud;

/* 0 threads means every CPU allowed. Returns NULL, with errno set, on failure. */
struct sudokud *sudokud_create(unsigned threads);
/* No call may be using it. NULL is allowed. */
void sudokud_destroy(struct sudokud *solver);

/*
 * Solves `count` puzzles on the pool, and waits for them. `options` may be NULL; `result_size` is
 * sizeof(struct sudokud_result). Returns 0, or EINVAL or ENOMEM. A bad puzzle is no failure: it is
 * a result with SUDOKUD_ERROR.
 */
int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *options, struct sudokud_result results[],
                  size_t result_size);

/* Applies the three rules to one grid, without solving it. Otherwise as sudokud_solve(). */
int sudokud_check(const char *grid, const struct sudokud_options *options,
                  struct sudokud_result *result, size_t result_size);

/* "unique" and so on; NULL for a number that is no status. */
const char *sudokud_status_name(int status);
/* The SUDOKUD_VERSION of the library in use. */
const char *sudokud_version(void);

#ifdef __cplusplus
}
#endif

#endif
