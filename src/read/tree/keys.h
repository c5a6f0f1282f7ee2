/* An object as a record: which key holds its puzzle, its id and its answer. */
#pragma once

#include "read/reading.h"
#include "read/tree/tree.h"

struct keys {
    const struct tree_node *member[ROLE_NONE]; /* the best for each role, or NULL */
    bool lists_puzzles;                        /* it is a collection, and no record */
    bool two_answers;
    bool has_containers; /* under keys that have no role */
};

enum role role_of_member(const struct tree_node *member, const struct read_options *options);
struct keys keys_of(const struct tree_node *object, const struct read_options *options);

/* True if the object, which has given no record, must not be passed over for all that. */
bool should_hold_puzzle(const struct tree_node *object, const struct keys *keys,
                        const struct read_options *options);
/* Says that it lacks a key for the role, and lists those that it has. */
void reject_object(const struct tree_node *object, enum role role,
                   const struct read_options *options, struct record *record);

/* An object has given the last two records. Leaves one if they are one puzzle said twice, or a
 * puzzle and its solution. */
void keep_one_of_pair(struct records *records);
/* Gives the object's only record its id, answer and kept columns. `outermost` says that no object
 * around it is likely to have more. */
void label_record(struct record *record, const struct tree_node *object, const struct keys *keys,
                  bool outermost, struct parser *parser);
