/* The canonical form of each puzzle, and its automorphisms. */
#include "task/canon.h"

#include "symmetry/canon.h"
#include "task/unsolved.h"

static void find_form(struct task_batch *batch, struct record *record)
{
    (void)batch;
    struct canon_details *details = record->result.details;
    const struct canon canon = canonical_form(record->puzzle.cells, details->form);
    details->automorphisms = canon.automorphisms;
    judge_clues(record, canon.clashes);
}

static void find_forms(struct task_batch *batch, struct turn *turn)
{
    visit_quickly(batch, turn, find_form);
}

static const uint8_t *form_of(const struct record *record)
{
    const struct canon_details *details = record->result.details;
    return details && details->automorphisms ? details->form : NULL;
}

static struct value canonical_of(const struct record *record)
{
    return (struct value){VALUE_GRID, .cells = form_of(record)};
}

static struct value automorphisms_of(const struct record *record)
{
    const struct canon_details *details = record->result.details;
    return form_of(record) ? (struct value){VALUE_NUMBER, .number = details->automorphisms}
                           : NO_VALUE;
}

static const struct field fields[] = {
    {.name = "canonical", .of = canonical_of},
    {.name = "automorphisms", .of = automorphisms_of},
    {0},
};

const struct task task_canon = {
    .name = "canon",
    .summary = "Write each 9x9 puzzle's canonical form, which equivalent puzzles share",
    .example = "sudokud canon puzzles.txt --format csv",
    .settings = "",
    .accepts = {.only_size = 9},
    .schema = {.fields = fields, .bare_grid = form_of},
    .stages = {{.kind = STAGE_WHOLE, .whole = find_forms}},
    .details_bytes = sizeof(struct canon_details),
};
