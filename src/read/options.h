/* The settings that bear on reading. */
#pragma once

#include <errno.h>

#include "grid/shape.h"

/* A line, a table's row, a JSON object or a string. */
enum { MAX_RECORD_BYTES = 1 << 20 };

/* The daemon reads only a few files at a time that hold so much in memory. */
enum { HEAVY_BYTES = 2 << 20, TOO_HEAVY = E2BIG };

/* What a column or a JSON key holds. */
enum role {
    ROLE_PUZZLE,
    ROLE_ANSWER,    /* someone's solution, to be graded */
    ROLE_REFERENCE, /* the solution that the data set gives */
    ROLE_ID,
    ROLE_SOURCE, /* the puzzle with its rules, as our own results give it */
    ROLE_RULES,  /* rules that are stated apart from the puzzle */
    ROLE_NONE,   /* also the number of roles */
};

enum { MAX_NAME_BYTES = 128, MAX_NAMES_BYTES = 1024 };

struct syntax;
/* What the setting `syntax` may name. It ends with a NULL. */
extern const struct syntax *const syntax_choices[];

/* All zero is the reader's own choice in everything, and no kept columns. */
struct read_options {
    uint64_t max_file_size;
    uint64_t max_errors; /* in a row */
    const struct syntax *syntax;
    bool grades;            /* so the reference stands in for a missing answer */
    bool carries_reference; /* to the results, so it is no kept column */
    struct shape box; /* for grids of its size that are not drawn with boxes; may be all zero */
    char column[ROLE_NONE][MAX_NAME_BYTES];
    bool titles_are_ids;   /* a column or key "title" stands in for a missing id */
    bool keeps_whole_rows; /* of a table, as grid/kept.h has it; always so in a workbook */
    bool stays_light;      /* input that would take much memory is the error TOO_HEAVY */
    char keep_columns[MAX_NAMES_BYTES]; /* "auto", "all", or names with commas between */
    char encoding[MAX_NAME_BYTES];
};
