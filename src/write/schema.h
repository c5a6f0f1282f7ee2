/* What a task's results hold. The task declares it, and every format prints what is declared. */
#pragma once

#include "grid/diagram.h"
#include "grid/record.h"

enum value_kind {
    VALUE_NONE,
    VALUE_BOOL,
    VALUE_NUMBER, /* `number`, with the point moved `decimals` places to the left */
    VALUE_WORD,   /* one of our own, which needs no escaping */
    VALUE_TEXT,
    VALUE_GRID,   /* of the record's size, with CELLS_SLACK after it */
    VALUE_SOURCE, /* the record's puzzle with its rules, as write/source.h has it */
    VALUE_JSON,   /* written as it stands */
};

struct value {
    enum value_kind kind;
    unsigned decimals;
    union {
        bool flag;
        uint64_t number;
        const char *word;
        struct span text;
        const uint8_t *cells;
    };
};

#define NO_VALUE ((struct value){.kind = VALUE_NONE})

/* A column of `csv` and a key of `jsonl`, beyond those that every task has. */
struct field {
    const char *name;
    struct value (*of)(const struct record *record);
    bool json_only;
};

struct chart;
struct tally;

struct schema {
    const struct field *fields; /* ends with one that has no name; may be NULL */
    bool counts;                /* shows the number of solutions, if over two were asked for */
    bool conceals_solution;
    /* Lines for people, which stand in place of the message. It may return NULL. */
    const char *(*note)(const struct record *record);
    const char *note_label;
    /* For each cell, the pencil marks that stand in place of the solution. It may return NULL. */
    const candidates *(*marks)(const struct record *record);
    /* What a picture shows in place of the puzzle, if any. Each has a line of the note under it. */
    struct diagrams (*diagrams)(const struct record *record);
    /* If set, a picture shows this chart of the whole job, and none of its records. */
    void (*chart)(const void *task_state, const struct tally *tally, struct chart *chart);
    /*
     * If set, `line` and `grid` give this grid with no verdict and no summary, and so can be read
     * as puzzles. Where it returns NULL, they give the verdict as a comment.
     */
    const uint8_t *(*bare_grid)(const struct record *record);
    bool passes_lines_on; /* in `line`, a record of FORM_LINE keeps its id and answer */
};
