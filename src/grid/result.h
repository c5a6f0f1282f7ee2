/* What was found out about a puzzle. */
#pragma once

#include "base/clock.h"
#include "grid/rating.h"

enum __attribute__((packed)) status {
    STATUS_UNIQUE,
    STATUS_MULTIPLE,
    STATUS_SOLVED,
    STATUS_UNSOLVABLE,
    STATUS_VALID,
    STATUS_COMPLETE,
    STATUS_CORRECT,
    STATUS_WRONG,
    STATUS_PARTIAL,
    STATUS_INVALID,
    STATUS_TIMEOUT,
    STATUS_ERROR,
    STATUS_PENDING, /* no verdict yet; also the number of verdicts */
};

extern const struct status_name {
    char text[15];
    uint8_t length;
} status_names[];

#define ALL_SOLUTIONS UINT64_MAX

enum { ACCURACY_DECIMALS = 4, FULL_ACCURACY = 10000 };

struct result {
    uint8_t *solution;     /* room for one; it holds one if `solutions` is not 0 */
    char *message;         /* the cause of the status; owned, and may be NULL */
    struct rating *rating; /* NULL if it has not been rated */
    void *details;         /* what else the task has found, in a form that only the task knows */
    uint64_t solutions, guesses;
    nanos time;
    uint16_t accuracy; /* of an answer that is correct or wrong, up to FULL_ACCURACY */
    enum status status;
    /* As bits, these keep a record to the size of three cache lines. */
    bool complete : 1;       /* `solutions` counts all of them */
    bool lost_message : 1;   /* memory ran out for it, so the result must not pass for whole */
    bool carries_answer : 1; /* `solution` holds the input's own, which has not been checked */
    bool holds_anyway : 1;   /* the verdict does not depend on the rules that were left out */
    bool qualified : 1;      /* see record_qualify() */
    bool falls_short : 1;    /* the run has failed, though the status alone would not say so */
    bool cut_short : 1;      /* the timeout ended the work that followed the verdict */
    bool advisory : 1;       /* another record speaks for its puzzle in totals and exit status */
};
