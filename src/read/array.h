/*
 * JSON, Python, C and NumPy literals. They are scanned a piece at a time, with no tree, so a file
 * may hold any number of puzzles on one line. An innermost list is a row, or a whole puzzle.
 */
#pragma once

#include "read/block.h"
#include "read/table.h"

enum { MAX_NESTING = 64 };

struct frame {
    bool keyed, has_children;
    bool promises_puzzle; /* it has a key for one, or is a listed object with an id */
    enum role role;       /* of the value being read */
    size_t rank;          /* of its key */
    uint64_t puzzles_before;
};

struct array {
    unsigned depth; /* 0 outside a literal */
    struct frame frames[MAX_NESTING + 1];
    uint64_t first_line, row_line;
    bool in_comment;
    bool rejected; /* it has had its one error about brackets or size */
    struct row row;
    struct records fresh; /* just cut from the block */
    /* In an object, the puzzle waits here for the id and the answer that may follow it. */
    struct records held;
    bool held_is_one_of_many; /* so the object's id and answer are not its own */
    size_t held_rank;
    uint64_t puzzles; /* met so far */
    unsigned held_depth;
    struct label {
        struct text text;
        unsigned depth; /* of its object; 0 if there is none */
    } id, answer;
};

/* Where a literal starts on the line, as in "grid = [[5, 3, ..."; NULL if none does. */
const char *array_start(struct span line);

/*
 * Scans part of a line, and returns how much it has used: everything if `whole`, and otherwise
 * all but a token that may go on.
 */
size_t array_scan(struct array *array, struct span text, bool whole, uint64_t line,
                  struct block *block, struct records *out);
/* The depth of the innermost object, or 0. */
unsigned array_object_depth(const struct array *array);
/* True if the line cannot belong to the literal that is open, which must then lack its end. */
bool array_is_interrupted(const struct array *array, struct span line);
/* Ends a literal that has not been closed. */
void array_abandon(struct array *array, struct block *block, struct records *out);
void array_free(struct array *array);
