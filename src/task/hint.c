/* The next step of a solution in words, or all of them. */
#include "rate/rate.h"
#include "task/task.h"

struct hints {
    struct text lines; /* with a NUL after them */
};

static bool is_solvable(const struct record *record)
{
    return record->result.solutions > 0 && puzzle_is_classic_9x9(&record->puzzle);
}

static bool give_hints(struct task_batch *batch, struct record *record, struct turn *turn)
{
    (void)turn;
    struct hints *hints = record->result.details;
    if (record->result.status == STATUS_MULTIPLE)
        record_explain(record, "there is no hint for a puzzle with more than one solution");
    if (record->result.status != STATUS_UNIQUE)
        return true;
    write_hints(record->puzzle.cells, record->result.solution, batch->options->all, &hints->lines);
    text_string(&hints->lines);
    if (hints->lines.failed)
        batch->batch.out_of_memory = true;
    return true;
}

static const char *hints_of(const struct record *record)
{
    const struct hints *hints = record->result.details;
    return hints ? hints->lines.data : NULL;
}

static void free_hints(void *details)
{
    text_free(&((struct hints *)details)->lines);
}

const struct task task_hint = {
    .name = "hint",
    .summary = "Explain the easiest next step of each 9x9 puzzle",
    .example = "sudokud hint --all input.txt",
    .settings = "kernel method timeout all",
    .accepts = {.only_size = 9, .anything_pictured = true},
    .schema = {.conceals_solution = true, .note = hints_of, .note_label = "Hint"},
    .stages = {{STAGE_SOLVE}, {STAGE_EACH, .wants = is_solvable, .each = give_hints}},
    .limit = 2,
    .details_bytes = sizeof(struct hints),
    .free_details = free_hints,
};
