#include "rate/rate.h"

#include <ctype.h>

/* The steps below this take a few microseconds each, and so are not worth polling the turn for. */
enum { FIRST_SLOW_TENTHS = 54 };

void path_start(struct path *path, const uint8_t *cells, const uint8_t *solution, unsigned ceiling,
                struct turn *turn)
{
    board_init(&path->board, cells, solution);
    path->ceiling = ceiling;
    path->turn = turn;
    path->failed = 0;
    path->assessment = (struct assessment){.rating.technique = techniques[0].name};
}

static void raise_rating(struct rating *rating, const struct technique *technique, unsigned tenths)
{
    if (tenths > rating->tenths) {
        rating->tenths = (uint8_t)tenths;
        rating->technique = technique->name;
    }
}

/* Once the techniques before `first` have failed, the step rates at least as much as this one. */
static const struct technique *easiest_from(const struct technique *first)
{
    const struct technique *easiest = first;
    for (const struct technique *later = first; later < techniques + technique_count; later++)
        if (later->find && later->tenths < easiest->tenths)
            easiest = later;
    return easiest;
}

static void halt_at(struct path *path, const struct technique *untried, enum halt why)
{
    const struct technique *easiest = easiest_from(untried);
    raise_rating(&path->assessment.rating, easiest, easiest->tenths);
    path->assessment.rating.estimate = true;
    path->assessment.halt = why;
}

static enum halt reason_not_to_try(const struct path *path, const struct technique *technique)
{
    if (path->assessment.rating.tenths > path->ceiling ||
        (technique->tenths > path->ceiling && easiest_from(technique)->tenths > path->ceiling))
        return PAST_CEILING;
    return technique->tenths < FIRST_SLOW_TENTHS || turn_goes_on(path->turn) ? NOT_HALTED
                                                                             : TURN_ENDED;
}

/* A rule that fails has added no removal to the step, but may have added words. */
static bool try_rule(struct path *path, const struct technique *technique, struct step *step)
{
    cell_set *failed_on = path->failed_on[technique - techniques];
    step->failed_on = path->failed & only_technique(technique) ? failed_on : NULL;
    if (step->reason) {
        step->reason->length = 0;
        step->named = step->housed = 0;
    }
    if (technique->find(&path->board, technique->variant, step))
        return true;
    memcpy(failed_on, path->board.cells, sizeof path->board.cells);
    path->failed |= only_technique(technique);
    return false;
}

/* Returns NULL if the path has halted. */
static const struct technique *find_easiest(struct path *path, struct step *step)
{
    for (const struct technique *technique = techniques + 1;; technique++) {
        if (!technique->find)
            continue;
        step->halt = reason_not_to_try(path, technique);
        if (!step->halt && try_rule(path, technique, step))
            return technique + step->form;
        if (step->halt) {
            halt_at(path, technique, step->halt);
            return NULL;
        }
    }
}

static void apply(const struct step *step, struct board *board)
{
    if (step->places)
        board_place(board, step->cell, step->digit);
    for (unsigned digit = 0; digit < 9; digit++)
        EACH_CELL (cell, step->removed[digit])
            board_remove(board, cell, digit);
}

bool path_advance(struct path *path, struct path_step *taken, struct text *reason)
{
    if (!path->board.empty || path->assessment.halt)
        return false;
    struct text words = {0};
    taken->step = (struct step){.reason = reason ? &words : NULL, .turn = path->turn};
    const struct technique *technique = taken->technique = find_easiest(path, &taken->step);
    if (technique && reason) {
        explain_outcome(&taken->step);
        text_format(reason, "%c%s: %s", toupper(technique->name[0]), technique->name + 1,
                    text_string(&words));
        reason->failed |= words.failed;
    }
    taken->step.reason = NULL;
    if (reason)
        text_free(&words);
    if (!technique)
        return false;
    taken->tenths = technique->tenths + taken->step.surcharge;
    raise_rating(&path->assessment.rating, technique, taken->tenths);
    path->assessment.used |= only_technique(technique);
    apply(&taken->step, &path->board);
    return true;
}

struct assessment path_finish(struct path *path)
{
    struct path_step taken;
    while (path_advance(path, &taken, NULL))
        continue;
    return path->assessment;
}

struct assessment assess_puzzle(const uint8_t *cells, const uint8_t *solution, unsigned ceiling,
                                struct turn *turn)
{
    struct path path;
    path_start(&path, cells, solution, ceiling, turn);
    return path_finish(&path);
}
