/*
 * libsudokud: the tasks of the sudokud command, on puzzles in memory, from 4x4 to 25x25. Files,
 * formats, pictures and the spool are the command's alone.
 *
 * A string is read as a file with one puzzle would be: a character for each cell, a drawn grid, a
 * prompt, a killer. In a result, a grid has a character for each cell, row by row: '.' for a blank,
 * then 1-9 and A-P, or the puzzle's own symbols. In an array it has a number for each cell, with 0
 * for a blank.
 *
 * The library prints nothing, and may be called from many threads. No call changes what another
 * gives: all that a process shares are locks, and the libraries that are loaded on demand.
 *
 * Structs are handed over with their size, so later versions can add fields at their ends; those
 * that have no size never change. A program that was built with an earlier header keeps working.
 */
#ifndef SUDOKUD_H
#define SUDOKUD_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SUDOKUD_VERSION "2.0.0"

/* As max_solutions, counts every solution; as timeout_ms, sets no limit. */
#define SUDOKUD_UNLIMITED UINT64_MAX

enum sudokud_status {
    SUDOKUD_UNIQUE = 0,     /* proved to have exactly one solution */
    SUDOKUD_MULTIPLE = 1,   /* two or more */
    SUDOKUD_SOLVED = 2,     /* one was found, and a second was not ruled out */
    SUDOKUD_UNSOLVABLE = 3, /* no two clues clash, yet there is no solution */
    SUDOKUD_INVALID = 4,    /* two clues clash */
    SUDOKUD_TIMEOUT = 5,    /* nothing was found or proved in time */
    SUDOKUD_ERROR = 6,      /* it is not a grid, or not one for this task */
    SUDOKUD_VALID = 7,      /* not solved; it has blanks, and no clash */
    SUDOKUD_COMPLETE = 8,   /* not solved; full, with no clash */
    SUDOKUD_CORRECT = 9,    /* from "check": the answer keeps the clues and the rules */
    SUDOKUD_WRONG = 10,     /* from "check": it does not */
    SUDOKUD_DUPLICATE = 11, /* from "dedupe": it is not kept */
    SUDOKUD_PARTIAL = 12    /* some of its rules could not be applied; the message names them */
};

/* Set `size` to sizeof(struct sudokud_options). Any other field left at 0 has its default. */
struct sudokud_options {
    size_t size;
    uint64_t max_solutions; /* 1 finds one; 2, the default, proves uniqueness; more counts */
    uint64_t timeout_ms;    /* for one puzzle; the default is 60,000 */
    uint32_t box_rows, box_columns; /* for grids of that size; the default is the squarest */

    /* If set, a call ends with ECANCELED soon after any thread has made this nonzero. */
    const volatile int *cancel;
    /* These are as the command's settings of the same names. */
    const char *rules, *method, *symmetry;
    const uint64_t *seed; /* the default is a new random one for each call */
    double max_rating;
    uint32_t copies;
    uint32_t all; /* nonzero has "hint" give every step */
    /* If not NULL, is set to the call's seed before the work starts. As `seed`, that repeats it. */
    uint64_t *seed_used;
};

struct sudokud_result {
    int32_t status;   /* an enum sudokud_status */
    int32_t complete; /* nonzero if `solutions` counts them all */
    uint64_t solutions, guesses;
    double seconds;
    char solution[632]; /* "" if there is none */
    char message[128];  /* the start of the field "message", such as an error's cause; or "" */
};

/*
 * A pool of threads. Where a call is given NULL instead, the calling thread does the work, which is
 * quicker for a few puzzles; `cancel` is then not watched.
 */
struct sudokud;

/* 0 threads means every CPU allowed. Returns NULL, with errno set, on failure. */
struct sudokud *sudokud_create(unsigned threads);
/* No call may be using it. NULL is allowed. */
void sudokud_destroy(struct sudokud *solver);

/*
 * Solves `count` puzzles on the pool, and waits for them. `options` may be NULL; `result_size` is
 * sizeof(struct sudokud_result). Returns 0, or EINVAL, ENOMEM or ECANCELED. A bad puzzle is no
 * failure: it is a result with SUDOKUD_ERROR.
 */
int sudokud_solve(struct sudokud *solver, const char *const puzzles[], size_t count,
                  const struct sudokud_options *options, struct sudokud_result results[],
                  size_t result_size);

/* Does the task "check" to one grid, on the calling thread. Otherwise as sudokud_solve(). */
int sudokud_check(const char *grid, const struct sudokud_options *options,
                  struct sudokud_result *result, size_t result_size);

/* ---- Any task, with arrays in and out ---- */

/* Grids as an array of integers, or else as strings. */
struct sudokud_grids {
    size_t count;
    const void *cells;   /* count * side * side integers, with no gaps */
    uint32_t cell_bytes; /* 1, 2, 4 or 8 */
    const char *const *strings;
};

/* Set `size` to sizeof(struct sudokud_input). */
struct sudokud_input {
    size_t size;
    uint32_t side; /* of the grids in arrays, in and out; 0 if there are only strings */
    struct sudokud_grids puzzles;
    struct sudokud_grids answers; /* none, or one for each puzzle: graded, or shuffled with it */
    struct sudokud_grids against; /* for "dedupe" */
};

/* What a column's array holds for each row, and what stands for no value. */
enum sudokud_type {
    SUDOKUD_GRIDS = 0,  /* side * side bytes; all 0 */
    SUDOKUD_BYTES = 1,  /* a uint8_t, for a flag or an enum sudokud_status; 0 */
    SUDOKUD_COUNTS = 2, /* a uint64_t; 0 */
    SUDOKUD_REALS = 3,  /* a double, for any number; NaN */
    SUDOKUD_TEXTS = 4,  /* a char *, for text or a grid; NULL. See sudokud_free_texts() */
    SUDOKUD_STRINGS = 5 /* a grid in side * side + 1 chars, the last of them 0; all 0 */
};

/*
 * A field of the command's `jsonl` format: "index", "puzzle", "solution", "status", "message",
 * "solutions", "complete", "guesses", "seconds", "source", or one that the task adds, such as
 * "rating". As SUDOKUD_TEXTS, a "puzzle" carries the rules and boxes that it came with or was
 * generated with, and so can be handed back. The other types have room for its clues only.
 */
struct sudokud_column {
    const char *field;
    int32_t type; /* an enum sudokud_type */
    void *values; /* the caller's array, with room for every row */
};

/* Set `size` to sizeof(struct sudokud_output). */
struct sudokud_output {
    size_t size;
    const struct sudokud_column *columns;
    size_t column_count;
    char failure[256]; /* is set to the cause, if the call fails */
};

/*
 * The rows that sudokud_run() fills for each puzzle, one after another: `copies` for "shuffle", one
 * for each method for "compare", and otherwise 1. It is 0 if the task or the options are faulty.
 */
uint32_t sudokud_rows_each(const char *task, const struct sudokud_options *options);

/*
 * Does a task of the command to every puzzle, and waits for it: "solve", "count", "check", "rate",
 * "hint", "candidates", "compare", "canon", "dedupe", "shuffle" or "minimize". "count" has no limit
 * by default. Returns 0, or EINVAL, ENOMEM or ECANCELED; after a failure the arrays hold nothing of
 * use, and no text that needs freeing.
 */
int sudokud_run(struct sudokud *solver, const char *task, const struct sudokud_input *input,
                const struct sudokud_options *options, struct sudokud_output *output);

enum sudokud_level { SUDOKUD_EASY = 1, SUDOKUD_MEDIUM = 2, SUDOKUD_HARD = 4, SUDOKUD_EVIL = 8 };

/* Set `size` to sizeof(struct sudokud_request). Any other field left at 0 asks for nothing. */
struct sudokud_request {
    size_t size;
    size_t count;
    uint32_t side;   /* the default is that of the options' box, or else 9 */
    uint32_t levels; /* the sum of some of enum sudokud_level */
    uint32_t fewest_clues, most_clues;
    double least_rating, most_rating;
    const char *technique;
};

/*
 * Makes the puzzles that `sudokud generate` would, a row each. Otherwise as sudokud_run(), and it
 * gives ETIMEDOUT if no puzzle that meets the request is found within the timeout.
 */
int sudokud_generate(struct sudokud *solver, const struct sudokud_request *request,
                     const struct sudokud_options *options, struct sudokud_output *output);

/* Frees the strings in a column of SUDOKUD_TEXTS, and leaves NULLs. */
void sudokud_free_texts(char **texts, size_t count);

/* "unique" and so on; NULL for a number that is no status. */
const char *sudokud_status_name(int status);
/* The SUDOKUD_VERSION of the library in use. */
const char *sudokud_version(void);

#ifdef __cplusplus
}
#endif

#endif
