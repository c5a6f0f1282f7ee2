#include "rate/general/route.h"

#include <ctype.h>

static const struct technique *trial_and_error(void)
{
    return &techniques[technique_count - 1];
}

bool is_basic(const struct technique *technique)
{
    general_rule *const basics[] = {seek_last_cell, seek_hidden_single, seek_naked_single,
                                    seek_locked,    seek_naked_set,     seek_hidden_set,
                                    seek_fish};
    for (size_t i = 0; i < COUNT_OF(basics); i++)
        if (technique->seek == basics[i])
            return true;
    return false;
}

static void build_ladder(struct rung *rung, bool classic, bool number_only)
{
    for (const struct technique *it = techniques; it < trial_and_error(); it++)
        if (classic ? is_basic(it) : it->seek != NULL)
            *rung++ = (struct rung){it, it->tenths};
    for (const struct technique *it = techniques; it < trial_and_error(); it++)
        if (classic && !number_only && it->seek && !is_basic(it) && !it->needs)
            *rung++ = (struct rung){it, PAST_FISH_TENTHS};
    *rung = (struct rung){trial_and_error(), classic ? PAST_FISH_TENTHS : GENERAL_TRIAL_TENTHS};
}

void route_start(struct route *route, const struct puzzle *puzzle, const uint8_t *solution,
                 struct rating_terms terms, struct turn *turn)
{
    geometry_init(&route->geometry, puzzle);
    pencil_grid_init(&route->grid, &route->geometry);
    build_ladder(route->ladder, puzzle_is_classic(puzzle), terms.number_only);
    route->solution = solution;
    route->ceiling = terms.ceiling;
    route->turn = turn;
    route->assessment = (struct assessment){
        .rating = {.technique = techniques[0].name, .estimate = !puzzle_is_classic(puzzle)}};
}

static bool fill_by_trial(const struct route *route, struct move *move)
{
    const members *digits = route->grid.digits;
    unsigned best = 0;
    for (unsigned cell = 0; cell < route->geometry.cell_count; cell++)
        if (digits[cell] && (!digits[best] || count_of(digits[cell]) < count_of(digits[best])))
            best = cell;
    const unsigned digit = route->solution[best] - 1U;
    tell(move, "no simpler step applies, and a search finds that %D cannot stand in %c",
         digits[best] & ~(1U << digit), best);
    return move_place(move, best, digit);
}

static bool try_technique(const struct route *route, const struct technique *technique,
                          struct move *move)
{
    if (move->reason) {
        move->reason->length = 0;
        text_format(move->reason, "%c%s: ", toupper(technique->name[0]), technique->name + 1);
    }
    return technique->seek ? technique->seek(&route->grid, technique->variant, move)
                           : fill_by_trial(route, move);
}

static void raise_rating(struct rating *rating, struct rung rung)
{
    if (rung.tenths > rating->tenths) {
        rating->tenths = (uint8_t)rung.tenths;
        rating->technique = rung.technique->name;
    }
}

/* Singles take a microsecond, and are not worth polling the turn for. */
static enum halt reason_not_to_try(const struct route *route, const struct rung *rung)
{
    if (MAX(rung->tenths, route->assessment.rating.tenths) > route->ceiling)
        return PAST_CEILING;
    return rung->tenths < level_limits[LEVEL_MEDIUM] || turn_goes_on(route->turn) ? NOT_HALTED
                                                                                  : TURN_ENDED;
}

/* Of steps that rate alike, the one that is tried last gives the rating its name. */
static void count_step(struct route *route, const struct route_step *step)
{
    struct assessment *assessment = &route->assessment;
    raise_rating(&assessment->rating, (struct rung){step->technique, step->tenths});
    if (step->tenths == assessment->rating.tenths &&
        only_technique(step->technique) > assessment->used)
        assessment->rating.technique = step->technique->name;
    assessment->used |= only_technique(step->technique);
}

bool route_find(struct route *route, struct route_step *step, struct text *reason)
{
    struct assessment *assessment = &route->assessment;
    if (!route->grid.empty || assessment->halt)
        return false;
    move_begin(&step->move, &route->grid, route->turn, reason);
    const struct rung *rung = route->ladder;
    while (!(assessment->halt = reason_not_to_try(route, rung)) &&
           !try_technique(route, rung->technique, &step->move))
        rung++;
    if (assessment->halt) {
        /* A search that the turn cut short has not shown that the next rung is needed. */
        raise_rating(&assessment->rating, assessment->halt == TURN_ENDED ? rung[-1] : *rung);
        assessment->rating.estimate = true;
        return false;
    }
    tell_outcome(&step->move);
    step->technique = rung->technique;
    step->tenths = rung->tenths;
    if (step->move.surcharge && !puzzle_is_classic(&route->geometry.puzzle))
        step->tenths = MIN(rung->tenths + step->move.surcharge, GENERAL_TRIAL_TENTHS - 1);
    count_step(route, step);
    return true;
}
