/*
 * The engine for variants: depth-first search that branches where conflicts have been. Most puzzles
 * end within a few guesses, so dearer means wait for one that does not: first derived sums, then
 * restarts, at which every candidate is tried once. A search that has a solution never restarts.
 */
#include <stdlib.h>

#include "solve/engines.h"
#include "solve/variant/choose.h"
#include "solve/variant/derive.h"
#include "solve/variant/post.h"

enum { WORK_BETWEEN_POLLS = 256 };
/* In conflicts. */
enum { DERIVE_AT = 20, FIRST_PROBE_AT = 100, RESTART_GROWTH = 3 };
/* How far one trial moves a cost. */
#define GUESS_WEIGHT 0.15F
#define PROBE_WEIGHT 0.5F

struct level {
    struct choice tried;
    float share;        /* of the whole search, if each choice halves it */
    uint64_t solutions; /* that had been found before the choice */
};

/*
 * Level l holds a state and the choice tried in it; the board holds what followed the last choice.
 * What is left to search is the board and, at each level from `bottom` up, the state without its
 * choice.
 */
struct variant {
    struct search *search;
    unsigned bottom, top;
    unsigned stale; /* the states below this level have not met the derived sums */
    uint64_t conflicts, solutions, poll_at, restart_at;
    bool derived, to_probe, stopped;
    float left; /* the share of the search that was to come when this period began */
    size_t cell_bytes, value_bytes; /* the parts of a state that this size of grid uses */
    struct level levels[MAX_VARIANT_CELLS + 1];
    struct chooser chooser;
    struct board board;
    struct model model;
    char states[];
};

static char *state_at(struct variant *v, unsigned level)
{
    return v->states + level * (v->cell_bytes + v->value_bytes);
}

static void save(struct variant *v)
{
    memcpy(mempcpy(state_at(v, v->top), v->board.state.cell, v->cell_bytes), v->board.state.value,
           v->value_bytes);
}

static void restore(struct variant *v)
{
    memcpy(v->board.state.cell, state_at(v, v->top), v->cell_bytes);
    memcpy(v->board.state.value, state_at(v, v->top) + v->cell_bytes, v->value_bytes);
}

static void widen(const values *cells, unsigned count, candidates *branch)
{
    for (unsigned cell = 0; cell < count; cell++)
        branch[cell] = cells[cell];
}

static void share(struct variant *v)
{
    if (v->bottom == v->top)
        return;
    values cells[MAX_VARIANT_CELLS];
    candidates branch[MAX_VARIANT_CELLS];
    const struct choice tried = v->levels[v->bottom].tried;
    widen(memcpy(cells, state_at(v, v->bottom), v->cell_bytes), v->model.cells, branch);
    branch[tried.cell] ^= tried.value;
    if (v->search->give(v->search, branch))
        v->bottom++;
}

static bool goes_on(struct variant *v)
{
    if (v->board.work >= v->poll_at && !v->stopped) {
        v->poll_at = v->board.work + WORK_BETWEEN_POLLS;
        const enum order order = v->search->poll(v->search);
        if (order == ORDER_SHARE)
            share(v);
        v->stopped = order == ORDER_STOP;
    }
    return !v->stopped;
}

/* Takes the choice, and learns from what follows. False at a conflict. */
static bool try_choice(struct variant *v, struct choice choice, float weight)
{
    const unsigned before = count_candidates(&v->board);
    const bool fine =
        board_narrow(&v->board, choice.cell, choice.value) && board_propagate(&v->board);
    chooser_learn(&v->chooser, &v->model, choice, before, fine ? count_candidates(&v->board) : 0,
                  weight);
    return fine;
}

static bool rule_out(struct variant *v, struct choice choice)
{
    return board_narrow(&v->board, choice.cell, ~(unsigned)choice.value) &&
           board_propagate(&v->board);
}

/*
 * The values that could trade places with this one in any solution: those that no constraint tells
 * from it, that may be in the same cells, and that are settled in none.
 */
static values interchangeable(const struct board *board, values value)
{
    const struct whereabouts *all = board->state.value, *own = &all[lowest_bit(value)];
    if (own->houses != every_house(board->model))
        return value;
    EACH_BIT (bit, board->model->swappable[lowest_bit(value)] & every_value(board->model->shape))
        value |= (values)((memcmp(&all[bit], own, sizeof *own) == 0) << bit);
    return value;
}

/* Tries each candidate for its cost, and rules out those that fail at once. False at a conflict. */
static bool probe(struct variant *v)
{
    v->to_probe = false;
    for (unsigned cell = 0; cell < v->model.cells; cell++)
        for (unsigned bit = 0; bit < v->model.shape.size && goes_on(v); bit++) {
            const struct choice choice = {(uint8_t)cell, (values)(1U << bit)};
            if (at_most_one(v->board.state.cell[cell]) ||
                !(v->board.state.cell[cell] & choice.value))
                continue;
            save(v);
            const bool fine =
                try_choice(v, choice, v->conflicts > FIRST_PROBE_AT ? PROBE_WEIGHT : 1);
            restore(v);
            if (!fine && !rule_out(v, choice))
                return false;
        }
    return true;
}

static bool guess(struct variant *v, struct choice choice)
{
    save(v);
    struct level *level = &v->levels[v->top++];
    level->tried = choice;
    level->solutions = v->solutions;
    level[1].share = level->share /= 2;
    v->search->guesses++;
    return try_choice(v, choice, GUESS_WEIGHT);
}

/* Takes the last choice back. If it led to no solution, nor would its like. False at a conflict. */
static bool backtrack(struct variant *v)
{
    const struct level *level = &v->levels[--v->top];
    struct choice spent = level->tried;
    restore(v);
    if (v->top < v->stale) {
        v->stale = v->top;
        board_wake_all(&v->board);
    }
    if (level->solutions == v->solutions)
        spent.value = interchangeable(&v->board, spent.value);
    return rule_out(v, spent);
}

/* False at a conflict. */
static bool derive(struct variant *v)
{
    v->derived = true;
    v->stale = v->top;
    derive_sums(&v->model);
    return !v->model.impossible && board_watch(&v->board) && board_propagate(&v->board);
}

static void begin_period(struct variant *v, float left)
{
    v->left = left;
    v->restart_at = MAX(RESTART_GROWTH * v->conflicts, FIRST_PROBE_AT);
}

/* Goes back to the bottom, to use what has been learnt. False at a conflict. */
static bool restart(struct variant *v)
{
    v->top = v->bottom;
    restore(v);
    v->levels[v->top].share = 1;
    begin_period(v, 1);
    v->to_probe = v->derived;
    return v->derived || derive(v);
}

/*
 * A search that has had every means is left alone for as long as it makes headway. That is judged
 * afresh in each period, since quick refutations near the root say nothing of the rest.
 */
static bool should_restart(struct variant *v)
{
    const float least_headway = 0.01F;
    if (v->conflicts < v->restart_at || v->solutions) /* which it would count twice */
        return false;
    float left = 0;
    for (unsigned level = v->bottom; level < v->top; level++)
        left += v->levels[level].share;
    if (v->restart_at <= FIRST_PROBE_AT || left > (1 - least_headway) * v->left)
        return true;
    begin_period(v, left);
    return false;
}

static enum ending explore(struct variant *v)
{
    bool fine = board_propagate(&v->board);
    while (goes_on(v)) {
        if (fine && v->to_probe) {
            fine = probe(v);
            continue;
        }
        if (fine) {
            const struct choice choice = choose(&v->chooser, &v->board);
            if (choice.value) {
                fine = guess(v, choice);
                continue;
            }
            candidates solved[MAX_VARIANT_CELLS];
            widen(v->board.state.cell, shape_cells(v->search->shape), solved);
            if (!search_report(v->search, solved))
                return ENDING_STOPPED;
            v->solutions++;
        }
        v->conflicts++;
        if (v->top == v->bottom)
            return ENDING_EXHAUSTED;
        fine = should_restart(v) ? restart(v) : backtrack(v);
        if (fine && !v->derived && v->conflicts > DERIVE_AT)
            fine = derive(v);
    }
    return ENDING_STOPPED;
}

static enum ending run(struct variant *v)
{
    post_rules(&v->model);
    if (v->model.failed || v->model.impossible ||
        !board_load(&v->board, &v->model, v->search->branch) || !board_watch(&v->board))
        return ENDING_EXHAUSTED;
    chooser_init(&v->chooser, &v->model);
    return explore(v);
}

enum ending search_variant(struct search *search)
{
    const size_t cells = shape_cells(search->shape);
    const size_t cell_bytes = cells * sizeof(values);
    const size_t value_bytes = search->shape.size * sizeof(struct whereabouts);
    struct variant *v = malloc(sizeof *v + (cells + 1) * (cell_bytes + value_bytes));
    if (!v)
        return ENDING_NO_MEMORY;
    memset(v, 0, offsetof(struct variant, levels));
    v->search = search;
    v->cell_bytes = cell_bytes;
    v->value_bytes = value_bytes;
    v->poll_at = WORK_BETWEEN_POLLS;
    v->restart_at = DERIVE_AT;
    v->left = v->levels[0].share = 1;
    model_init(&v->model, search->shape, search->rules);
    const enum ending ending = run(v);
    const bool failed = v->model.failed;
    model_free(&v->model);
    free(v);
    return failed ? ENDING_NO_MEMORY : ending;
}
