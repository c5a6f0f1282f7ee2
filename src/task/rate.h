/* The two stages of rating, which other tasks use for the captions of pictures. */
#pragma once

#include "task/task.h"

/* Makes an error of each puzzle that has rules which no technique knows. */
void refuse_unratable(struct task_batch *batch, struct turn *turn);
/* Gives each solved record that is to be rated a rating that says only whether it is minimal. */
void choose_for_rating(struct task_batch *batch, struct turn *turn);
bool is_rated(const struct record *record);
/* Stops short of nested chains, which would take longer than all the rest of a page. */
bool rate_for_caption(struct task_batch *batch, struct record *record, struct turn *turn);
