#include "task/typo.h"

#include "task/repair.h"

enum { POLLS_FOR_A_PUZZLE = 2000, MOST_NAMED = 6 };

/*
 * A turn that ends after so many polls. The engines poll after fixed amounts of work, so where it
 * ends depends on neither the clock nor the other threads.
 */
struct rationed_turn {
    struct pool_turn turn;
    struct turn *whole;
    unsigned polls_left;
};

static bool ration_lasts(struct turn *turn)
{
    struct rationed_turn *rationed = CONTAINER_OF(turn, struct rationed_turn, turn.turn);
    rationed->polls_left -= rationed->polls_left > 0;
    return rationed->polls_left > 0 && turn_goes_on(rationed->whole);
}

static void explain(struct record *record, const struct repair *repair)
{
    const unsigned size = record->puzzle.shape.size, count = repair->clue_count;
    const unsigned named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    struct text cells = {0};
    for (unsigned i = 0; i < named; i++) {
        const unsigned cell = repair->clues[i].cell;
        text_add(&cells, i == 0 ? "" : i + 1 < count ? ", " : " or ");
        text_format(&cells, "r%uc%u", cell / size + 1, cell % size + 1);
    }
    if (named < count)
        text_format(&cells, " or one of %u other clues", count - named);
    record_explain(record, "solvable without %s", text_string(&cells));
    record->result.lost_message |= cells.failed;
    text_free(&cells);
}

bool name_typo(struct task_batch *batch, struct record *record, struct turn *turn)
{
    if (batch->options->solve.limit > 2 || batch->options->list)
        return true; /* a message would take the place of the count */
    struct rationed_turn rationed = {*pool_turn_of(turn), turn, POLLS_FOR_A_PUZZLE};
    rationed.turn.turn.goes_on = ration_lasts;
    struct repair repair;
    if (find_faulty_clues(batch, &record->puzzle, &repair, &rationed.turn.turn) && repair.any_one)
        explain(record, &repair);
    return true;
}
