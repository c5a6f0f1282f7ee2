#include "rate/assess.h"

#include "rate/chain/candidates.h"
#include "rate/general/route.h"

/* Pencil marks alone can leave more candidates than the chains for 9x9 have room for. */
bool suits_9x9_rules(const struct puzzle *puzzle)
{
    if (puzzle->shape.size != 9 || puzzle->rules)
        return false;
    if (!puzzle->candidates)
        return true;
    struct board board;
    unsigned count = 0;
    board_init(&board, puzzle->cells, NULL);
    for (unsigned cell = 0; cell < 81; cell++)
        count += size_of_nine(board.digits[cell] & puzzle->candidates[cell]);
    return count <= MAX_CANDIDATES;
}

struct assessment assess_generally(const struct puzzle *puzzle, const uint8_t *solution,
                                   struct rating_terms terms, struct turn *turn)
{
    struct route route;
    struct route_step step;
    route_start(&route, puzzle, solution, terms, turn);
    /* No later step can raise the rating of a puzzle that has needed trial and error. */
    while (route.assessment.rating.tenths < GENERAL_TRIAL_TENTHS && route_find(&route, &step, NULL))
        move_apply(&step.move, &route.grid);
    return route.assessment;
}

struct assessment assess(const struct puzzle *puzzle, const uint8_t *solution,
                         struct rating_terms terms, struct turn *turn)
{
    if (!suits_9x9_rules(puzzle))
        return assess_generally(puzzle, solution, terms, turn);
    struct path path;
    path_start(&path, puzzle->cells, solution, terms.ceiling, turn);
    board_restrict(&path.board, puzzle->candidates);
    return path_finish(&path);
}

bool has_level(const struct puzzle *puzzle, const uint8_t *solution, enum level level,
               struct turn *turn)
{
    const struct rating_terms terms = {level_limits[level == LEVEL_EVIL ? LEVEL_HARD : level] - 1U,
                                       .number_only = true};
    const struct assessment found = assess(puzzle, solution, terms, turn);
    return found.halt != TURN_ENDED && level_of(found.rating) == level;
}
