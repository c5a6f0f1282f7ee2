/* One puzzle on its way through: what was read, and what was found. */
#pragma once

#include "base/clock.h"
#include "base/macros.h"
#include "base/span.h"
#include "grid/shape.h"

enum __attribute__((packed)) status {
    STATUS_UNIQUE,
    STATUS_MULTIPLE,
    STATUS_SOLVED,
    STATUS_UNSOLVABLE,
    STATUS_VALID,
    STATUS_COMPLETE,
    STATUS_CORRECT,
    STATUS_WRONG,
    STATUS_INVALID,
    STATUS_TIMEOUT,
    STATUS_ERROR,
    STATUS_PENDING, /* no verdict yet; also the number of verdicts */
};

/* How values are written: 1-9 then A-P, 0-F, or A-Y. */
enum __attribute__((packed)) alphabet { ALPHABET_USUAL, ALPHABET_HEX, ALPHABET_LETTERS };

/* How the puzzle was laid out. */
enum __attribute__((packed)) form { FORM_GRID, FORM_LINE, FORM_TABLE };

#define ALL_SOLUTIONS UINT64_MAX

/* Cells are read, and solutions written, in whole vectors: leave this much after the last. */
enum { CELLS_SLACK = 15 };

struct rating {
    uint8_t tenths;
    uint8_t technique; /* the hardest, by its place in the table of techniques */
    bool rated : 1;    /* else the rest means nothing */
    bool minimal : 1;  /* every clue is needed */
};

struct record {
    uint8_t *cells;         /* NULL if the record is no puzzle */
    uint8_t *solution;      /* room for one; it holds one if `solutions` is not 0 */
    char *message;          /* owned; may be NULL */
    struct span id, answer; /* `data` is NULL if the input has none */
    uint64_t line, solutions, guesses;
    nanos time;
    struct shape shape;
    enum alphabet alphabet;
    enum form form;
    enum status status;
    struct rating rating;
    bool complete;  /* `solutions` counts all of them */
    uint16_t lanes; /* the lanes engine's own: how many are working on it */
};

extern const struct status_name {
    char text[15];
    uint8_t length;
} status_names[];

/* The character for a value; '.' for a blank. */
char symbol_for(enum alphabet alphabet, unsigned value);

void record_explain(struct record *record, const char *format, ...) PRINTF_LIKE(2, 3);
/* If two of `cells` clash, says which in the record's message. */
bool record_explain_clash(struct record *record, const uint8_t *cells);
void record_conclude_empty(struct record *record, bool exhausted);

/* Gives the verdict once the search has ended, having covered everything or not. */
static inline void record_conclude(struct record *record, uint64_t limit, bool exhausted)
{
    /* Reaching the limit proves no more, even if the search happened to end there too. */
    record->complete = exhausted && record->solutions < limit;
    record->solutions = MIN(record->solutions, limit);
    if (record->solutions == 0)
        record_conclude_empty(record, exhausted);
    else if (record->solutions > 1)
        record->status = STATUS_MULTIPLE;
    else if (record->complete ||
             (record->complete = !memchr(record->cells, 0, shape_cells(record->shape))))
        record->status = STATUS_UNIQUE;
    else
        record->status = STATUS_SOLVED;
}
