/* The next step of a solution in words, or all of them. */
#include "rate/hint.h"
#include "base/escape.h"
#include "task/task.h"

struct hints {
    bool all;
    struct text lines; /* with a NUL after them */
    struct text steps; /* the same as a JSON array */
};

static bool is_solvable(const struct record *record)
{
    return record->result.solutions > 0 && puzzle_is_classic_9x9(&record->puzzle);
}

static void add_marks(struct text *json, const char *key, const struct hint_mark *marks,
                      size_t count)
{
    text_format(json, ",\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        text_format(json, "%s[%u,%u,%u]", i ? "," : "", marks[i].row, marks[i].column,
                    marks[i].digit);
    text_add(json, "]");
}

static bool take_hint(void *context, const struct hint *hint)
{
    struct hints *hints = context;
    text_add(&hints->steps, hints->lines.length ? ",{\"technique\":" : "{\"technique\":");
    escape_json(&hints->steps, span_of(hint->technique));
    text_format(&hints->steps, ",\"rating\":%u.%u,\"text\":", hint->tenths / 10, hint->tenths % 10);
    escape_json(&hints->steps, hint->text);
    add_marks(&hints->steps, "place", hint->placed, hint->placed_count);
    add_marks(&hints->steps, "remove", hint->removed, hint->removed_count);
    text_add(&hints->steps, "}");
    text_add(&hints->lines, hints->lines.length ? "\n" : "");
    text_add_span(&hints->lines, hint->text);
    return hints->all;
}

/* At the timeout, the steps found so far stand. */
static bool give_hints(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct hints *hints = record->result.details;
    if (record->result.status == STATUS_MULTIPLE)
        record_explain(record, "there is no hint for a puzzle with more than one solution");
    if (record->result.status != STATUS_UNIQUE)
        return true;
    hints->all = batch->options->all;
    text_add(&hints->steps, "[");
    const enum halt halt =
        find_hints(record->puzzle.cells, record->result.solution, turn, take_hint, hints);
    text_add(&hints->steps, "]");
    if (!hints->lines.length && halt == NOT_HALTED)
        text_add(&hints->lines, "The grid is already complete.");
    if (hints->lines.length)
        text_string(&hints->lines);
    if (halt == OUT_OF_MEMORY || hints->lines.failed || hints->steps.failed)
        batch->batch.out_of_memory = true;
    return halt != TURN_ENDED;
}

static const char *hints_of(const struct record *record)
{
    const struct hints *hints = record->result.details;
    return hints ? hints->lines.data : NULL;
}

static struct value steps_of(const struct record *record)
{
    const struct hints *hints = record->result.details;
    return (struct value){VALUE_JSON, .text = hints && hints->steps.length
                                                  ? text_span(&hints->steps)
                                                  : span_of("[]")};
}

static void free_hints(void *details)
{
    struct hints *hints = details;
    text_free(&hints->lines);
    text_free(&hints->steps);
}

static const struct field fields[] = {{"steps", steps_of, .json_only = true}, {0}};

const struct task task_hint = {
    .name = "hint",
    .summary = "Explain the easiest next step of each 9x9 puzzle",
    .example = "sudokud hint --all input.txt",
    .settings = "kernel method timeout all",
    .accepts = {.only_size = 9, .anything_pictured = true},
    .schema = {.fields = fields, .conceals_solution = true, .note = hints_of, .note_label = "Hint"},
    .stages = {{STAGE_SOLVE}, {STAGE_EACH, .wants = is_solvable, .each = give_hints}},
    .limit = 2,
    .details_bytes = sizeof(struct hints),
    .free_details = free_hints,
};
