/* The rules that a setting can add to every puzzle, since they need no cells to be named. */
#pragma once

#include "grid/rules.h"

enum added_rule {
    ADDED_DIAGONAL,
    ADDED_WINDOKU,
    ADDED_DISJOINT,
    ADDED_ANTI_KNIGHT,
    ADDED_ANTI_KING,
    ADDED_NONCONSECUTIVE,
    ADDED_JIGSAW, /* these two only a generator can add, since it makes up the regions or cages */
    ADDED_KILLER,
    ADDED_RULES,
};

/* A bit for each enum added_rule; 0 is "classic". */
typedef uint32_t added_rules;

enum { GENERATED_RULES = 1U << ADDED_JIGSAW | 1U << ADDED_KILLER };

/* By enum added_rule, with a NULL after the last. */
extern const char *const added_rule_names[];

/* Reads names with commas between. False, with the name in `unknown`, if one is no such rule. */
bool added_rules_parse(struct span list, added_rules *added, struct span *unknown);
void added_rules_format(added_rules added, struct text *list);

/* The one cause that is a failure of the system, and no fault of the puzzle. */
extern const char no_memory_for_rules[];
/* Gives the puzzle a copy of its rules with these added. Returns NULL, or why it cannot. */
const char *puzzle_add_rules(struct puzzle *puzzle, added_rules added, struct arena *arena);
/* True if those say all that `rules` does, which may be NULL. */
bool added_rules_cover(added_rules added, const struct rules *rules);
