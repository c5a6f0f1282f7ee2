/* The rules for any houses and cages: beside those for 9x9, and each step against the solution. */
#include "job/generate_source.h"
#include "job/memory.h"
#include "rate/assess.h"
#include "rate/general/route.h"
#include "support/unit.h"

#define RULE(name) (1U << ADDED_##name)

static void keep_copy(void *context, const struct record *record)
{
    records_add_copy(context, record);
}

static struct records generate(unsigned size, added_rules rules, unsigned count)
{
    struct request request = DEFAULT_REQUEST;
    request.shape = shape_of_size(size);
    request.rules = rules;
    request.count = count;
    const struct solve_options options = {.kernel = kernel_find("auto"), .timeout = FOREVER};
    struct records made = {0};
    struct job_outcome outcome;
    /* With no pool, since `keep_copy` adds to one list and takes no lock. */
    run_to_memory(NULL,
                  (struct job_plan){generate_source_create(&request, &options), .task = &task_bare},
                  keep_copy, &made, NULL, &outcome);
    assert_int_equal(outcome.error, 0);
    assert_int_equal(made.count, count);
    return made;
}

TEST(the_ratings_agree_where_the_techniques_are_the_same)
{
    struct records made = generate(9, 0, 600);
    technique_set seen = 0;
    for (const struct record *it = made.items; it < made.items + made.count; it++) {
        const struct assessment own =
            assess_puzzle(it->puzzle.cells, it->result.solution, 39, NULL);
        const struct assessment general = assess_generally(
            &it->puzzle, it->result.solution, (struct rating_terms){NO_CEILING, true}, NULL);
        if (own.halt == NOT_HALTED)
            assert_int_equal(general.rating.tenths, own.rating.tenths);
        else
            assert_in_range(general.rating.tenths, 40, PAST_FISH_TENTHS);
        seen |= general.used;
    }
    assert_in_range(__builtin_popcountll(seen), 14, 20);
    records_free(&made);
}

static void check_move(const struct move *move, const uint8_t *solution)
{
    const struct pencil_grid *grid = move->grid;
    members removed = 0;
    for (unsigned cell = 0; cell < grid->geometry->cell_count; cell++) {
        assert_false(move->removed[cell] >> (solution[cell] - 1) & 1);
        assert_false(move->removed[cell] & ~grid->digits[cell]);
        removed |= move->removed[cell];
    }
    assert_true(move->places == !removed);
    assert_true(!move->places ||
                (solution[move->cell] == move->digit + 1 && !grid->values[move->cell]));
}

/* The rules that come later in the order are also tried, since few puzzles ever need them. */
static technique_set check_later_rules(const struct route *route, const struct route_step *step)
{
    technique_set applied = 0;
    for (const struct technique *it = step->technique + 1; it < techniques + technique_count;
         it++) {
        struct move move;
        move_begin(&move, &route->grid, NULL, NULL);
        if (it->seek && it->seek != seek_contradiction &&
            it->seek(&route->grid, it->variant, &move)) {
            check_move(&move, route->solution);
            applied |= only_technique(it);
        }
    }
    return applied;
}

/* Returns the techniques that applied. */
static technique_set check_route(const struct puzzle *puzzle, const uint8_t *solution)
{
    struct route route;
    struct route_step step;
    struct text reason = {0};
    technique_set applied = 0;
    unsigned hardest = 0;
    route_start(&route, puzzle, solution, (struct rating_terms){.ceiling = NO_CEILING}, NULL);
    for (unsigned steps = 0; route_find(&route, &step, &reason); steps++) {
        check_move(&step.move, solution);
        assert_contains(text_string(&reason), step.move.places ? ", so r" : ", so remove ");
        if (steps % 4 == 0 && step.tenths > 23)
            applied |= check_later_rules(&route, &step);
        hardest = MAX(hardest, step.tenths);
        move_apply(&step.move, &route.grid);
    }
    assert_memory_equal(route.grid.values, solution, shape_cells(puzzle->shape));
    assert_int_equal(route.assessment.rating.tenths, hardest);
    assert_int_equal(route.assessment.rating.estimate, !puzzle_is_classic(puzzle));
    text_free(&reason);
    return applied | route.assessment.used;
}

TEST(every_step_agrees_with_the_solution)
{
    static const struct {
        unsigned size;
        added_rules rules;
        unsigned count;
    } kinds[] = {
        {9, RULE(DIAGONAL), 15},
        {9, RULE(WINDOKU), 8},
        {9, RULE(DISJOINT), 8},
        {9, RULE(ANTI_KNIGHT), 8},
        {9, RULE(ANTI_KING), 8},
        {9, RULE(JIGSAW), 15},
        {9, RULE(KILLER), 12},
        {9, RULE(KILLER) | RULE(DIAGONAL) | RULE(JIGSAW), 2},
        {6, RULE(KILLER) | RULE(ANTI_KING), 20},
        {8, RULE(JIGSAW) | RULE(DISJOINT), 4},
        {4, RULE(KILLER), 20},
        {12, RULE(KILLER), 1},
        {12, 0, 2},
    };
    technique_set applied = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct records made = generate(kinds[i].size, kinds[i].rules, kinds[i].count);
        for (const struct record *it = made.items; it < made.items + made.count; it++)
            applied |= check_route(&it->puzzle, it->result.solution);
        records_free(&made);
    }
    for (const struct technique *it = techniques; it < techniques + technique_count; it++)
        if (it->seek && !(applied & only_technique(it)))
            fail_msg("%s never applied", it->name);
}

/* A cage of cells that lie anywhere, with no value twice. Some have no sum. */
static struct rule random_cage(const uint8_t *solution, uint8_t *cells, struct random *random)
{
    struct rule cage = {cells, .kind = RULE_KILLER};
    members values = 0;
    for (unsigned tries = 2 + random_below(random, 12); tries; tries--) {
        const unsigned cell = random_below(random, 81);
        if (values >> solution[cell] & 1)
            continue;
        values |= 1U << solution[cell];
        cells[cage.count++] = (uint8_t)cell;
        cage.value += solution[cell];
    }
    cage.value = random_below(random, 4) ? cage.value : 0;
    return cage;
}

TEST(cages_may_overlap_or_leave_gaps_among_pencil_marks)
{
    struct records made = generate(9, 0, 40);
    struct random random = {1};
    for (const struct record *it = made.items; it < made.items + made.count; it++) {
        const uint8_t *solution = it->result.solution;
        uint8_t cells[8][9];
        struct rule cages[COUNT_OF(cells)];
        candidates marks[81];
        for (size_t i = 0; i < COUNT_OF(cages); i++)
            cages[i] = random_cage(solution, cells[i], &random);
        for (unsigned cell = 0; cell < 81; cell++)
            marks[cell] =
                (ALL_NINE & ~(1U << random_below(&random, 30))) | 1U << (solution[cell] - 1);
        const struct rules rules = {.items = cages, .count = COUNT_OF(cages)};
        check_route(&(struct puzzle){it->puzzle.cells, marks, &rules, .shape = CLASSIC_SHAPE},
                    solution);
    }
    records_free(&made);
}

RUN(T(the_ratings_agree_where_the_techniques_are_the_same), T(every_step_agrees_with_the_solution),
    T(cages_may_overlap_or_leave_gaps_among_pencil_marks))
