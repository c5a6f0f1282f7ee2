/* One puzzle on its way through: where it came from, what it is, and what was found. */
#pragma once

#include "grid/kept.h"
#include "grid/part.h"
#include "grid/puzzle.h"
#include "grid/result.h"

/* How the puzzle was laid out. */
enum __attribute__((packed)) form { FORM_GRID, FORM_LINE, FORM_TABLE, FORM_OBJECT /* of JSON */ };

/* The causes of an error that something acts on. The message is only for people. */
enum __attribute__((packed)) flaw {
    FLAW_OTHER,
    FLAW_CUT_SHORT,        /* more bytes might have mended it */
    FLAW_NO_PUZZLE_COLUMN, /* the one that the setting names */
};

/* What the input says beside the puzzle. A span's `data` is NULL if it says nothing. */
struct origin {
    uint64_t index; /* among the job's records, from 1 */
    uint64_t line;  /* 0 if it did not come from a file */
    struct span id;
    struct span answer;             /* someone's solution, to be graded */
    struct span reference;          /* the input's own solution, unless that is what is graded */
    const struct omission *omitted; /* NULL if all its rules are applied */
    const struct part *part;        /* NULL in a file that is one text */
    const struct kept *kept;        /* its own columns, to be copied to the results; or NULL */
    uint32_t copy;                  /* from 0, for a task that takes each record several times */
    enum form form;
    enum medium medium;
    enum flaw flaw;
    bool answer_in_doubt; /* until the reader has settled which column is graded */
};

struct record {
    struct puzzle puzzle; /* `cells` is NULL if the record is no puzzle */
    struct result result;
    struct origin origin;
};

static inline bool is_pending(const struct record *record)
{
    return record->result.status == STATUS_PENDING;
}

/* Sets the result's message. The one that it replaces may be among the arguments. */
void record_explain(struct record *record, const char *format, ...) PRINTF_LIKE(2, 3);
/* Makes it an error, with the message "line N: ...", or with the cause alone for line 0. */
void record_reject(struct record *record, uint64_t line, const char *format, ...) PRINTF_LIKE(3, 4);
/* Makes it an error, since the task or method of that name cannot honour its rules. */
void record_refuse_rules(struct record *record, const char *refuser);
/* Makes it an error, since an engine has given a solution that is none. */
void record_reject_solution(struct record *record);
/* If `cells` break one of the puzzle's rules, says which in the record's message. */
bool record_explain_clash(struct record *record, const uint8_t *cells);
void record_conclude_empty(struct record *record, bool exhausted);

/* Gives the verdict once the search has ended, having covered everything or not. */
static inline void record_conclude(struct record *record, uint64_t limit, bool exhausted)
{
    /* Reaching the limit proves no more, even if the search happened to end there too. */
    record->result.complete = exhausted && record->result.solutions < limit;
    record->result.solutions = MIN(record->result.solutions, limit);
    if (record->result.solutions == 0)
        record_conclude_empty(record, exhausted);
    else if (record->result.solutions > 1)
        record->result.status = STATUS_MULTIPLE;
    else if (record->result.complete ||
             (record->result.complete =
                  !memchr(record->puzzle.cells, 0, shape_cells(record->puzzle.shape))))
        record->result.status = STATUS_UNIQUE;
    else
        record->result.status = STATUS_SOLVED;
}
