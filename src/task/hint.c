/* The steps to the next digit, or to the end; and for a faulty puzzle, what would mend it. */
#include "rate/hint.h"
#include "base/escape.h"
#include "grid/omission.h"
#include "task/rate.h"
#include "task/repair.h"

struct hints {
    bool all, drawn;
    unsigned size, count;
    struct text lines;    /* with a NUL after them */
    struct text steps;    /* the same as a JSON array */
    struct text diagrams; /* the cells of one for each step, if they are to be drawn */
    struct text repair;   /* a JSON object */
};

static bool has_verdict(const struct record *record)
{
    return record->result.complete || record->result.status == STATUS_MULTIPLE;
}

static candidates placed_in(const struct diagram_cell *cell)
{
    return 1U << cell->placed >> 1;
}

static candidates removed_from(const struct diagram_cell *cell)
{
    return cell->removed;
}

/* A list of [row, column, digit], by digits. */
static void add_marks(struct hints *hints, const char *key, const struct diagram_cell *cells,
                      candidates (*digits_of)(const struct diagram_cell *cell))
{
    const unsigned size = hints->size;
    const char *comma = "";
    candidates all = 0;
    for (unsigned cell = 0; cell < size * size; cell++)
        all |= digits_of(&cells[cell]);
    text_format(&hints->steps, ",\"%s\":[", key);
    EACH_BIT (bit, all)
        for (unsigned cell = 0; cell < size * size; cell++)
            if (digits_of(&cells[cell]) >> bit & 1) {
                text_format(&hints->steps, "%s[%u,%u,%u]", comma, cell / size + 1, cell % size + 1,
                            (unsigned)bit + 1);
                comma = ",";
            }
    text_add(&hints->steps, "]");
}

/* A player who is told only of an elimination would ask again, and be told the same. */
static bool take_hint(void *context, const struct hint *hint)
{
    struct hints *hints = context;
    text_add(&hints->steps, hints->lines.length ? ",{\"technique\":" : "{\"technique\":");
    escape_json(&hints->steps, span_of(hint->technique));
    text_format(&hints->steps, ",\"rating\":%u.%u,\"text\":", hint->tenths / 10, hint->tenths % 10);
    escape_json(&hints->steps, hint->text);
    add_marks(hints, "place", hint->cells, placed_in);
    add_marks(hints, "remove", hint->cells, removed_from);
    text_add(&hints->steps, "}");
    text_add(&hints->lines, hints->lines.length ? "\n" : "");
    text_add_span(&hints->lines, hint->text);
    if (hints->drawn) {
        text_add_span(&hints->diagrams,
                      (struct span){(const char *)hint->cells,
                                    sizeof *hint->cells * hints->size * hints->size});
        hints->count++;
    }
    return hints->all || !hint->places;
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
        add_repair_cells(json, "remove", repair.clues,
                         repair.remedy == REMOVE_CLUES ? repair.clue_count : 0, size);
        add_repair_cells(json, "add", repair.clues,
                         repair.remedy == ADD_CLUES ? repair.clue_count : 0, size);
        if (repair.remedy == RESTORE_MARKS)
            add_repair_cells(json, "restore", repair.clues, repair.clue_count, size);
        add_repair_cells(json, "differ", repair.open, repair.open_count, size);
        text_add(json, "}");
    } else {
        text_add(&words, "no way to mend it was found within the timeout");
        record->result.cut_short = true;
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
    hints->drawn = batch->records_before < batch->options->pictured;
    hints->size = record->puzzle.shape.size;
    text_add(&hints->steps, "[");
    const enum halt halt =
        find_hints(&record->puzzle, record->result.solution, turn, take_hint, hints);
    text_add(&hints->steps, "]");
    if (!hints->lines.length && halt == NOT_HALTED)
        text_add(&hints->lines, "The grid is already complete.");
    if (halt == TOO_MANY_CANDIDATES)
        text_format(&hints->lines, "%sToo many candidates are left to look for a chain.",
                    hints->lines.length ? " " : "");
    if (hints->lines.length) {
        add_omissions(hints, record);
        text_string(&hints->lines);
    }
    if (halt == OUT_OF_MEMORY || hints->lines.failed || hints->steps.failed ||
        hints->diagrams.failed)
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

static struct diagrams diagrams_of(const struct record *record)
{
    const struct hints *hints = record->result.details;
    return hints && !hints->diagrams.failed
               ? (struct diagrams){(const void *)hints->diagrams.data, hints->count}
               : (struct diagrams){0};
}

static void free_hints(void *details)
{
    struct hints *hints = details;
    text_free(&hints->lines);
    text_free(&hints->steps);
    text_free(&hints->diagrams);
    text_free(&hints->repair);
}

static const struct field fields[] = {
    {"steps", steps_of, .json_only = true}, {"repair", repair_of, .json_only = true}, {0}};

const struct task task_hint = {
    .name = "hint",
    .summary = "Explain the steps to each puzzle's next digit, or what would mend it",
    .example = "sudokud hint --all input.txt",
    .settings = "kernel method timeout all",
    .accepts = {.candidates = true, .rules = true},
    .schema = {.fields = fields,
               .conceals_solution = true,
               .note = hints_of,
               .note_label = "Hint",
               .diagrams = diagrams_of},
    .stages = {{.kind = STAGE_WHOLE, .whole = refuse_unratable},
               {.kind = STAGE_SOLVE},
               {.kind = STAGE_EACH, .wants = has_verdict, .each = give_hints}},
    .limit = 2,
    .details_bytes = sizeof(struct hints),
    .free_details = free_hints,
};
