/* The next step of a solution, or all of them; and for a faulty puzzle, what would mend it. */
#include "base/escape.h"
#include "grid/omission.h"
#include "rate/any_size/any_size.h"
#include "task/repair.h"

struct hints {
    bool all;
    struct text lines;  /* with a NUL after them */
    struct text steps;  /* the same as a JSON array */
    struct text repair; /* a JSON object */
};

static bool has_verdict(const struct record *record)
{
    return record->result.complete || record->result.status == STATUS_MULTIPLE;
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

static void add_repair_cells(struct text *json, const char *key, const struct repair_cell *cells,
                             unsigned count, unsigned size)
{
    text_format(json, ",\"%s\":[", key);
    for (unsigned i = 0; i < count; i++)
        text_format(json, cells[i].value ? "%s[%u,%u,%u]" : "%s[%u,%u]", i ? "," : "",
                    cells[i].cell / size + 1, cells[i].cell % size + 1, cells[i].value);
    text_add(json, "]");
}

/* The verdict stands even if no repair is found in time. */
static void suggest_repair(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct text *json = &((struct hints *)record->result.details)->repair, words = {0};
    const unsigned size = record->puzzle.shape.size;
    struct repair repair;
    if (record->result.message)
        text_format(&words, "%s; ", record->result.message);
    if (find_repair(batch, record, &repair, turn)) {
        repair_describe(&repair, &record->puzzle, &words);
        text_format(json, "{\"any_one\":%s", repair.any_one ? "true" : "false");
        add_repair_cells(json, "remove", repair.clues, repair.removes ? repair.clue_count : 0,
                         size);
        add_repair_cells(json, "add", repair.clues, repair.removes ? 0 : repair.clue_count, size);
        add_repair_cells(json, "differ", repair.open, repair.open_count, size);
        text_add(json, "}");
    } else {
        text_add(&words, "no way to mend it was found within the timeout");
    }
    record_explain(record, "%s", text_string(&words));
    if (words.failed || json->failed)
        batch->batch.out_of_memory = true;
    text_free(&words);
}

/* The hints stand in place of the message, so they take over what it says of omitted rules. */
static void add_omissions(struct hints *hints, struct record *record)
{
    record_qualify(record);
    const char *message = record->result.message;
    if (!message)
        return;
    struct text steps = hints->lines;
    const bool partial = record->result.status == STATUS_PARTIAL;
    hints->lines = (struct text){.failed = steps.failed};
    text_format(&hints->lines, partial ? "%2$s\n%1$s" : "%1$s %2$s", text_string(&steps), message);
    text_free(&steps);
    free(record->result.message);
    record->result.message = NULL;
}

/* At the timeout, the steps found so far stand. */
static bool give_hints(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct hints *hints = record->result.details;
    if (record->result.status != STATUS_UNIQUE) {
        suggest_repair(batch, record, turn);
        return true;
    }
    hints->all = batch->options->all;
    text_add(&hints->steps, "[");
    const struct puzzle *puzzle = &record->puzzle;
    const uint8_t *solution = record->result.solution;
    const enum halt halt = puzzle_is_classic_9x9(puzzle)
                               ? find_hints(puzzle->cells, solution, turn, take_hint, hints)
                               : find_hints_any_size(puzzle, solution, turn, take_hint, hints);
    text_add(&hints->steps, "]");
    if (!hints->lines.length && halt == NOT_HALTED)
        text_add(&hints->lines, "The grid is already complete.");
    if (halt == TOO_MANY_CANDIDATES)
        text_format(&hints->lines, "%sToo many candidates are left to look for a chain.",
                    hints->lines.length ? "\n" : "");
    if (hints->lines.length) {
        add_omissions(hints, record);
        text_string(&hints->lines);
    }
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

static struct value repair_of(const struct record *record)
{
    const struct hints *hints = record->result.details;
    return hints && hints->repair.length
               ? (struct value){VALUE_JSON, .text = text_span(&hints->repair)}
               : NO_VALUE;
}

static void free_hints(void *details)
{
    struct hints *hints = details;
    text_free(&hints->lines);
    text_free(&hints->steps);
    text_free(&hints->repair);
}

static const struct field fields[] = {
    {"steps", steps_of, .json_only = true}, {"repair", repair_of, .json_only = true}, {0}};

const struct task task_hint = {
    .name = "hint",
    .summary = "Explain the easiest next step of each puzzle, or what would mend it",
    .example = "sudokud hint --all input.txt",
    .settings = "kernel method timeout all",
    .schema = {.fields = fields, .conceals_solution = true, .note = hints_of, .note_label = "Hint"},
    .stages = {{.kind = STAGE_SOLVE},
               {.kind = STAGE_EACH, .wants = has_verdict, .each = give_hints}},
    .limit = 2,
    .details_bytes = sizeof(struct hints),
    .free_details = free_hints,
};
