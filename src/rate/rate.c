#include "rate/rate.h"

#include <ctype.h>

enum { LAST_NAMED_TENTHS = 54 };

const struct technique techniques[] = {
    {"none", 0, NULL, 0},
    {"last empty cell", 10, find_last_cell, 0},
    {"hidden single in a box", 12, find_hidden_single, IN_BOX},
    {"hidden single in a line", 15, find_hidden_single, IN_LINE},
    {"direct pointing", 17, find_locked, IN_BOX | DIRECT},
    {"direct claiming", 19, find_locked, IN_LINE | DIRECT},
    {"direct hidden pair", 20, find_hidden_set, 2 | DIRECT},
    {"naked single", 23, find_naked_single, 0},
    {"direct hidden triple", 25, find_hidden_set, 3 | DIRECT},
    {"pointing", 26, find_locked, IN_BOX},
    {"claiming", 28, find_locked, IN_LINE},
    {"naked pair", 30, find_naked_set, 2},
    {"X-wing", 32, find_fish, 2},
    {"hidden pair", 34, find_hidden_set, 2},
    {"naked triple", 36, find_naked_set, 3},
    {"swordfish", 38, find_fish, 3},
    {"hidden triple", 40, find_hidden_set, 3},
    {"skyscraper", 40, find_strong_links, SKYSCRAPER},
    {"kite", 41, find_strong_links, KITE},
    {"turbot fish", 42, find_strong_links, TURBOT_FISH},
    {"grouped strong links", 43, find_strong_links, GROUPED_LINKS},
    {"XY-wing", 42, find_xy_wing, 2},
    {"XYZ-wing", 44, find_xy_wing, 3},
    {"unique rectangle", 45, find_unique_loop, 4},
    {"unique loop of 6", 46, find_unique_loop, 6},
    {"unique loop of 8", 47, find_unique_loop, 8},
    {"unique loop of 10 or more", 50, find_unique_loop, 18},
    {"naked quad", 50, find_naked_set, 4},
    {"jellyfish", 52, find_fish, 4},
    {"hidden quad", 54, find_hidden_set, 4},
    {"three strong links", 54, find_strong_links, THREE_LINKS},
    {"WXYZ-wing", 55, find_set_wing, 4},
    {"BUG", 56, find_last_trivalue, 0},
    {"four strong links", 58, find_strong_links, FOUR_LINKS},
    {"VWXYZ-wing", 63, find_set_wing, 5},
    {"UVWXYZ-wing", 66, find_set_wing, 6},
    {"chain", 66, find_chain, 0},
    {"branching chain of one digit", 75, find_chain, CHAIN_BRANCHES | CHAIN_OF_ONE_DIGIT},
    {"branching chain", 82, find_chain, CHAIN_BRANCHES},
    {"trial and error", 95, find_by_trial, 0},
};

static bool find_step(const struct board *board, const struct technique *technique,
                      struct step *step, struct text *reason)
{
    const size_t start = reason ? reason->length : 0;
    if (reason)
        text_format(reason, "%c%s: ", toupper(technique->name[0]), technique->name + 1);
    if (technique->find(board, technique->variant, step))
        return true;
    if (reason)
        reason->length = start;
    return false;
}

/* Returns NULL, having done nothing, if no technique below `too_hard` applies. */
static const struct technique *take_step_below(unsigned too_hard, struct board *board,
                                               struct step *step, struct text *reason)
{
    *step = (struct step){.reason = reason};
    const struct technique *technique = techniques + 1;
    for (; technique->tenths < too_hard; technique++)
        if (find_step(board, technique, step, reason))
            break;
    if (technique->tenths >= too_hard)
        return NULL;
    explain_outcome(step);
    if (step->places)
        board_place(board, step->cell, step->digit);
    for (unsigned digit = 0; digit < 9; digit++)
        EACH_CELL (cell, step->removed[digit])
            board_remove(board, cell, digit);
    return technique;
}

const struct technique *take_easiest_step(struct board *board, struct step *step,
                                          struct text *reason)
{
    return take_step_below(UINT8_MAX, board, step, reason);
}

/* A puzzle that needs a technique of `too_hard` or more is rated just that. */
static struct rating rate_below(unsigned too_hard, const uint8_t *cells, const uint8_t *solution)
{
    struct board board;
    struct step step;
    struct rating rating = {.technique = techniques[0].name};
    for (board_init(&board, cells, solution); board.empty;) {
        const struct technique *technique = take_step_below(too_hard, &board, &step, NULL);
        if (!technique)
            return (struct rating){.tenths = (uint8_t)too_hard};
        if (technique->tenths + step.surcharge > rating.tenths) {
            rating.tenths = (uint8_t)(technique->tenths + step.surcharge);
            rating.technique = technique->name;
            rating.estimate = rating.tenths > LAST_NAMED_TENTHS;
        }
    }
    return rating;
}

struct rating rate_puzzle(const uint8_t *cells, const uint8_t *solution)
{
    return rate_below(UINT8_MAX, cells, solution);
}

bool puzzle_has_level(const uint8_t *cells, const uint8_t *solution, enum level level)
{
    return level == LEVEL_ANY ||
           level_of(rate_below(level_limits[MIN(level, LEVEL_HARD)], cells, solution)) == level;
}

void write_hints(const uint8_t *cells, const uint8_t *solution, bool all, struct text *out)
{
    struct board board;
    struct step step;
    board_init(&board, cells, solution);
    if (!board.empty)
        text_add(out, "The grid is already complete.");
    for (bool first = true; board.empty && (all || first); first = false) {
        text_add(out, first ? "" : "\n");
        take_easiest_step(&board, &step, out);
    }
}
