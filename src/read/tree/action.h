/* Where a walk stands, and what it is to do with a value that it has seen whole. */
#pragma once

#include "read/tree/columns.h"

/* What a skim shows of a value. Records with the same outline are taken in the same way. */
struct outline {
    char first; /* its bracket, or 0 for a string or a word */
    unsigned openers;
    size_t length; /* for a list */
};

/* A list or an object that has been stepped into. The first frame is the document. */
struct frame {
    bool is_object;
    bool is_meant;     /* it is for puzzles, so a member that is none is an error */
    bool is_unclosed;  /* so a record in it may lack its answer */
    bool is_too_large; /* to be one record */
    bool is_skipped;
    bool by_columns;
    bool has_rows;          /* for the names in "columns", as pandas' orient="split" has them */
    struct column column;   /* that its members go to, if it has a serial number */
    struct outline outline; /* of its last record, if that is `typical` */
    struct content record;  /* the same */
};

struct walk {
    bool in_text, at_line_start;
    bool had_record; /* some object has been taken as a record */
    bool rejected;   /* the outermost value has had its one error */
    uint64_t first_line, serials;
    size_t loose_cells; /* how many in a row have had no small list around them */
    enum { KEY_NONE, KEY_POSSIBLE, KEY_READ } key_state;
    char key[MAX_NAME_BYTES];
    struct text split_names; /* each with a NUL after it */
    struct tree tree;
    struct columns columns;
    unsigned depth; /* may exceed MAX_NESTING */
    struct frame frames[MAX_NESTING + 1];
};

static inline struct frame *top(struct walk *walk)
{
    return &walk->frames[MIN(walk->depth, MAX_NESTING)];
}

static inline struct span key_of(const struct walk *walk)
{
    return span_of(walk->key_state == KEY_READ ? walk->key : "");
}

/* As against an element of a list, or of a map by rows. */
static inline bool is_under_name(struct walk *walk)
{
    return walk->key_state == KEY_READ && !top(walk)->column.serial && !is_row_number(key_of(walk));
}

enum action {
    PASS_OVER,
    ADD_ROW,   /* to the grid that is being gathered */
    HOLD,      /* in its column, until the other columns have come */
    CUT_VALUE, /* as a passage that is a bare puzzle */
    CUT_ENTRY, /* as a passage that has fields */
    STEP_IN,   /* to take its members one by one */
    WAIT,      /* for more of the text */
};

/* `value` is NULL if it has the outline of the record before it. */
enum action action_for(struct walk *walk, const struct tree_node *value, struct span text,
                       struct content content, struct scanner *scanner);
/* False for an object that has columns of its own, as in {"data": {"puzzles": ...}}. */
bool is_column(const struct walk *walk, struct span text, enum role role);
