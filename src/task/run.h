/* Taking a batch through a task's stages. */
#pragma once

#include "task/task.h"

/* Refuses what the task does not accept, and makes room for results. False if there is none. */
bool task_batch_open(const struct task *task, struct task_batch *batch);
/* Frees what the results hold. The batch may be opened again. */
void task_batch_close(const struct task *task, struct task_batch *batch);
void task_batch_free(const struct task *task, struct task_batch *batch);

/* Returns true if the stage has ended. Otherwise the batch's `done` is called when it has. */
bool stage_run(const struct task_stage *stage, struct task_batch *batch, struct worker *worker);
