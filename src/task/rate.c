/* Rating a unique puzzle, and finding whether each of its clues is needed. */
#include "task/rate.h"

#include "rate/assess.h"
#include "task/what_if.h"

/* Enough questions to keep the lanes full. */
enum { PROBES = 2048 };

/* Puzzles with one clue taken out: if one is still unique, that clue was not needed. */
struct probes {
    size_t count;
    struct record records[PROBES];
    struct rating *original[PROBES];
    uint8_t cells[PROBES][81 + CELLS_SLACK], unread_solution[81 + CELLS_SLACK];
};

static void ask(struct probes *probes, struct task_batch *batch, struct turn *turn)
{
    const struct solve_options options = {.kernel = batch->options->solve.kernel, .limit = 2};
    if (!solve_here(turn, &options, probes->records, probes->count))
        batch->batch.out_of_memory = true;
    for (size_t i = 0; i < probes->count; i++)
        if (probes->records[i].result.status == STATUS_UNIQUE)
            probes->original[i]->minimal = false;
    probes->count = 0;
}

/* Takes every fourth cell, so that most puzzles with a clue to spare need no later questions. */
static void add_probes(struct probes *probes, const struct record *record, unsigned first_cell)
{
    for (unsigned cell = first_cell; cell < 81; cell += 4) {
        if (!record->puzzle.cells[cell])
            continue;
        uint8_t *cells = probes->cells[probes->count];
        memcpy(cells, record->puzzle.cells, 81);
        cells[cell] = 0;
        probes->original[probes->count] = record->result.rating;
        probes->records[probes->count++] = (struct record){
            .puzzle = {.cells = cells, .shape = CLASSIC_SHAPE},
            .result = {.solution = probes->unread_solution, .status = STATUS_PENDING}};
    }
}

static void find_minimal(struct task_batch *batch, struct turn *turn)
{
    struct probes *probes = malloc(sizeof *probes);
    if (!probes) {
        batch->batch.out_of_memory = true;
        return;
    }
    probes->count = 0;
    for (unsigned first_cell = 0; first_cell < 4; first_cell++) {
        for (size_t i = 0; i < batch->records->count; i++) {
            const struct record *record = &batch->records->items[i];
            if (is_rated(record) && record->result.rating->minimal &&
                puzzle_is_classic_9x9(&record->puzzle))
                add_probes(probes, record, first_cell);
            if (probes->count + 81 > PROBES)
                ask(probes, batch, turn);
        }
        ask(probes, batch, turn);
    }
    free(probes);
}

static void refuse_unknown_rules(struct record *record)
{
    struct text names = {0};
    const char *last = "";
    for (unsigned kind = 0; kind < RULE_KINDS; kind++) {
        const struct rules alone = {.items = &(struct rule){.kind = kind}, .count = 1};
        if (rules_have(record->puzzle.rules, kind) && !geometry_knows(&alone) &&
            strcmp(last, named_rules[kind].name) != 0)
            text_format(&names, "%s%s", names.length ? "," : "", last = named_rules[kind].name);
    }
    record_reject(record, record->origin.line,
                  "ratings and hints have no techniques for these rules: %s", text_string(&names));
    record->result.lost_message |= names.failed;
    text_free(&names);
}

void refuse_unratable(struct task_batch *batch, struct turn *turn MAYBE_UNUSED)
{
    for (size_t i = 0; i < batch->records->count; i++) {
        struct record *record = &batch->records->items[i];
        if (is_pending(record) && !can_be_rated(&record->puzzle))
            refuse_unknown_rules(record);
    }
}

void choose_for_rating(struct task_batch *batch, struct turn *turn)
{
    const uint64_t most = batch->options->pictured ? batch->options->pictured : UINT64_MAX;
    for (size_t i = 0; i < batch->records->count && batch->records_before + i < most; i++) {
        struct record *record = &batch->records->items[i];
        if (record->result.status == STATUS_UNIQUE && can_be_rated(&record->puzzle) &&
            (record->result.rating = records_take(batch->records, sizeof(struct rating))))
            *record->result.rating = (struct rating){.minimal = true};
    }
    if (!batch->options->levels_only)
        find_minimal(batch, turn);
}

bool is_rated(const struct record *record)
{
    return record->result.rating != NULL;
}

/* A rating that was cut short is still written, as a lower bound. */
static void rate_up_to(unsigned ceiling, struct task_batch *batch, struct record *record,
                       struct turn *turn)
{
    struct rating *rating = record->result.rating;
    if (batch->options->levels_only)
        ceiling = level_limits[LEVEL_HARD] - 1U;
    struct assessment found = assess(&record->puzzle, record->result.solution,
                                     (struct rating_terms){.ceiling = ceiling}, turn);
    if (found.halt == OUT_OF_MEMORY)
        batch->batch.out_of_memory = true;
    record->result.cut_short = found.halt == TURN_ENDED;
    found.rating.minimal = rating->minimal;
    *rating = found.rating;
}

/* FOUND if the cell's clue, and each mark that it lacks, keeps some other solution out. */
static enum finding need_for_clues(struct task_batch *batch, const struct puzzle *puzzle,
                                   unsigned cell, struct turn *turn)
{
    const candidates all = every_value(puzzle->shape),
                     marks = puzzle->candidates ? puzzle->candidates[cell] : all;
    enum finding other_solution = FOUND;
    if (puzzle->cells[cell] && !at_most_one(marks)) {
        struct change removal = {.cell = (uint16_t)cell};
        if (!try_changes(batch, puzzle, &removal, 1, turn))
            return NOT_FOUND_IN_TIME;
        other_solution = removal.solutions > 1 ? FOUND : NONE_EXISTS;
    }
    EACH_BIT (bit, all & ~marks)
        if (other_solution == FOUND)
            other_solution = find_solution_with(batch, puzzle, cell, (unsigned)bit + 1, turn);
    return other_solution;
}

/* Elsewhere each question may be slow, so they are asked one by one, under the timeout. */
static bool find_minimal_alone(struct task_batch *batch, struct record *record, struct turn *turn)
{
    enum finding finding = FOUND;
    for (unsigned cell = 0; cell < shape_cells(record->puzzle.shape) && finding == FOUND; cell++)
        finding = need_for_clues(batch, &record->puzzle, cell, turn);
    record->result.rating->minimal = finding == FOUND;
    return finding != NOT_FOUND_IN_TIME;
}

static bool rate_record(struct task_batch *batch, struct record *record, struct turn *turn)
{
    const unsigned most = batch->options->max_rating;
    rate_up_to(most ? most : NO_CEILING, batch, record, turn);
    return puzzle_is_classic_9x9(&record->puzzle) || batch->options->levels_only ||
           find_minimal_alone(batch, record, turn);
}

bool rate_for_caption(struct task_batch *batch, struct record *record, struct turn *turn)
{
    /* A report says whether a puzzle is minimal, which is quick only for a classic 9x9. */
    if (puzzle_is_classic_9x9(&record->puzzle) || batch->options->levels_only)
        rate_up_to(FIRST_NESTED_TENTHS - 1, batch, record, turn);
    else
        record->result.rating = NULL;
    return true;
}

static struct value rating_of(const struct record *record)
{
    const struct rating *rating = record->result.rating;
    return rating ? (struct value){VALUE_NUMBER, .decimals = 1, .number = rating->tenths}
                  : NO_VALUE;
}

static struct value level_name_of(const struct record *record)
{
    const struct rating *rating = record->result.rating;
    return rating ? (struct value){VALUE_WORD, .word = level_names[level_of(*rating)]} : NO_VALUE;
}

static struct value technique_of(const struct record *record)
{
    const struct rating *rating = record->result.rating;
    return rating ? (struct value){VALUE_WORD, .word = rating->technique} : NO_VALUE;
}

static struct value minimal_of(const struct record *record)
{
    const struct rating *rating = record->result.rating;
    return rating ? (struct value){VALUE_BOOL, .flag = rating->minimal} : NO_VALUE;
}

static struct value estimate_of(const struct record *record)
{
    const struct rating *rating = record->result.rating;
    return rating ? (struct value){VALUE_BOOL, .flag = rating->estimate} : NO_VALUE;
}

static struct value clues_of(const struct record *record)
{
    const struct puzzle *puzzle = &record->puzzle;
    if (!puzzle->cells)
        return NO_VALUE;
    const size_t cells = shape_cells(puzzle->shape);
    const size_t blanks = span_count((struct span){(const char *)puzzle->cells, cells}, 0);
    return (struct value){VALUE_NUMBER, .number = cells - blanks};
}

static const struct field fields[] = {
    {.name = "rating", .of = rating_of},
    {.name = "level", .of = level_name_of},
    {.name = "technique", .of = technique_of},
    {.name = "minimal", .of = minimal_of},
    {.name = "estimate", .of = estimate_of},
    {.name = "clues", .of = clues_of},
    {0},
};

const struct task task_rate = {
    .name = "rate",
    .summary = "Rate each puzzle, and say whether every clue is needed",
    .example = "sudokud rate submitted.txt --format csv",
    .settings = "kernel method timeout max_rating",
    .accepts = {.candidates = true, .rules = true},
    .schema = {.fields = fields},
    .stages = {{.kind = STAGE_WHOLE, .whole = refuse_unratable},
               {.kind = STAGE_SOLVE},
               {.kind = STAGE_WHOLE, .whole = choose_for_rating},
               {.kind = STAGE_EACH, .wants = is_rated, .each = rate_record}},
    .limit = 2,
};
