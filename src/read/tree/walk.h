/*
 * The serial step over JSON, and the literals of Python, C, NumPy and MiniZinc. A value that is one
 * record becomes a passage. One that holds many, or is too large to be a record, is stepped into,
 * and its members are taken in the same way; so a file may hold any number of puzzles in one value.
 */
#pragma once

#include "read/syntax/syntax.h"

struct walk;

/* In a text, objects other than f-puzzles are errors. NULL if memory has run out. */
struct walk *walk_create(bool in_text);
/* Starts at a bracket. It says STEP_ENDS at the start of a line that is outside all brackets. */
enum step walk_step(struct walk *walk, struct scanner *scanner);
/* Ends what is open, and frees it. It takes NULL. */
void walk_finish(struct walk *walk, struct scanner *scanner);
