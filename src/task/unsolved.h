/* What the tasks that work up to symmetry share. None of them solves a puzzle. */
#pragma once

#include "task/task.h"

/* Gives the verdict of the three rules. A caller that knows there is no clash spares the search. */
void judge_clues(struct record *record, bool may_clash);
/* Puts the input's own solution, unchecked, where ours would be. */
void carry_reference(struct record *record);

/*
 * Calls `visit` for each pending record, for work so quick that reading the clock for each would
 * slow it. Records that are visited together share their time.
 */
void visit_quickly(struct task_batch *batch, struct turn *turn,
                   void (*visit)(struct task_batch *batch, struct record *record));

/* If only prose was left out, finds whether the puzzle is unique without it. */
void weigh_prose(struct task_batch *batch, struct record *record, struct turn *turn);
/* For a schema's `bare_grid`. */
const uint8_t *clues_unless_error(const struct record *record);
