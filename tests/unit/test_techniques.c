/* A puzzle and its rating for each technique; and how a rating is cut short, or shared out. */
#include <pthread.h>
#include <stdatomic.h>

#include "rate/assess.h"
#include "rate/chain/forcing.h"
#include "rate/hint.h"
#include "support/property.h"
#include "support/unit.h"

struct pin {
    const char *technique;
    unsigned tenths;
    const char *puzzle;
};

/*
 * Each puzzle's hardest step. They come from `generate` and from changing a few clues at a time:
 * from 9.5 on, those of jpf's Easter Monster and of mith's Loki. SlowLarry's sukaku-forge, which
 * follows Explainer 1.18.1, gives the same ratings, but for 4.1 to the turbot fish.
 */
static const struct pin hardest_steps[] = {
    {"none", 0, SOLUTION},
    {"last empty cell", 10,
     ".34678912672195348198342567859761423426853791713924856961537284287419635345286179"},
    {"hidden single in a box", 12,
     "85.....6...71.4......59...768..4...5.45..19.8........636..8..1.9.1..5...........4"},
    {"hidden single in a line", 15,
     ".....1.2936.9....7..45....62....7...8.....34..5.6...7.....8.26......5....4......."},
    {"direct pointing", 17,
     "..2...3...6..5..7.7..38...6.....1.69.4..7.1....3..85..9..7....5...6..7....1....2."},
    {"direct hidden pair", 20,
     "..2...3...6.15..7..4.38..1..5.....69...2..1..1.3..8...9......356..9..7......4..2."},
    {"naked single", 23,
     "5.2..9..486.5.1..........18....2..6.........71.3....299..4......8...2.9...1.3.2.."},
    {"direct hidden triple", 25,
     "1.39..........4.7...8.7..5.36..495..2...1.........239....4...1.92....4...5....2.."},
    {"pointing", 26,
     "4......78......4..8.26......7.5...........132.21..9.....67.1.........54.1...4...9"},
    {"claiming", 28,
     "5.2.......3...7.4....19..5........69.7......11.3...2.....583...4...2.73...1..4..."},
    {"naked pair", 30,
     ".3.2.......8.36...2.......4.1....5..3.2.1.6...6..7...8..3...9........251...1.5.6."},
    {"X-wing", 32,
     "..2.......6.25..4.7..1......5.....69.7..4.1..1.3..82.....4.3...4...2.73...1......"},
    {"hidden pair", 34,
     "8573..4..2.......9...8..2.7...7.3....45..19....2.....6.6..8..13.3.4.5...5..1....."},
    {"naked triple", 36,
     ".......7.41..8..59....1.3...3....9.6.5.....3.6.23.97...63.7..2..4......35.....1.."},
    {"swordfish", 38,
     ".....4..77..2.1.8..3....5..56.....4...85..2...4...286...5..8.....3.7....8...6.3.9"},
    {"hidden triple", 40,
     "..681.4.7...........5..3...7...48.5....1.....8.......4.3.7..1.54...6.2.8..82...9."},
    {"skyscraper", 40,
     "38..1....4.........5..8.3.2......938.....9.2...2........72.3.9...8.5...7...4....."},
    {"kite", 41,
     "167.........2.91.......8..6.564...8.7...3.......9.6.......1..592.9..4.6.3........"},
    {"turbot fish", 42,
     "...5...7.....72..9....1.258.....8..645.....3.6.23.97.5..3....2.79...1...5..7....."},
    {"grouped strong links", 43,
     "..6.9..7..1..8..5.......3.87.......6...1.7....52..9..1..367.9...2...31..5..2....."},
    {"XY-wing", 42,
     ".8.2.....6..8.1..49.....5.6..2....754..........8....2........5....34...73....6..1"},
    {"XYZ-wing", 44,
     "...7......6.25....7.8....1..5....869....7.1....3..8.4..2.4.....41.6..7....9..54.."},
    {"unique rectangle", 45,
     "9...7.3188.........6..95...1.5.....6.....9...628.....1..6..7....3...28......53.2."},
    {"unique loop of 6", 46,
     "..9..5....71..42.....187.5..5...........7..2.46.2.9......4..1...2.3..57........3."},
    {"unique loop of 8", 47,
     ".42.3..5..6...7.4....1......5.....69.7...41..9....................6..78.8.1.9...."},
    {"naked quad", 50,
     ".7..4..1.5.......8..163......7..8..5.98...2..34.....7.....1.....83...1.......6.34"},
    {"jellyfish", 52,
     "......3.6...81.9.....39..14.....96.1.4...2....1..6......32....95......8.6....4..2"},
    {"hidden quad", 54,
     ".849..1........7.8..3.7................82.....1...549.8..4.....26......55.....6.7"},
    {"three strong links", 54,
     "9.7.....6...9...2...8.42.....3....855..43....2...8......967.3........97.4..8....."},
    {"three grouped strong links", 57,
     ".86......9..28..5.1......7...3...6.7..159..32......54....7..........1.23.48......"},
    {"WXYZ-wing", 55,
     "..5....4..91.42..32...9...7..75...8........5..1..2.....4..8.......2.19...3.9....."},
    {"WXYZ-wing", 56,
     "8..3...6......4..9.9.5....768..47.35.4....9.8.72.....656..8..1.93...5............"},
    {"BUG", 56,
     "..4.......6...5.4.51.69..2.65....3.....7.6.....94....62.....76..3......1..7...2.."},
    {"BUG", 57,
     "5..7..1..763.5..8...1......2..1........3...7.....78..6.9...3..2...96...1......4.8"},
    {"BUG", 58,
     "..5.......6.2..94.7.2.8...52..1...6............39.8......413.9.4..6..7..5.1......"},
    {"BUG", 59,
     "........936.9.4..742.5..1..2......9..7.....4..5.61.8......8.26...........461....."},
    {"four strong links", 58,
     "..2.......6.25..417..1......5.....69.7....1..1.3..82.....4.3...4..62.73...1......"},
    {"four strong links", 59,
     "....9.2..69...8...82....4....45...3..85......9......86....46....1...9.........15."},
    {"four strong links", 60,
     ".365...7.41..8..59....1.3.8........6...1...3...2..97.1..367.9...2...3...5........"},
    {"four strong links", 61,
     "5....93...6.5..9.....2...14.1..2..6............3...42.9..4....5.8.6.2.....1.3..4."},
    {"VWXYZ-wing", 62,
     "3...2..1...63.....4.8..5...96....28.....8.4...5.....61...217..9....3..5...7..6..."},
    {"VWXYZ-wing", 63,
     "..2.9.3...6425..7.7...8..1..5....869.........1.3......9..4....5...62.1.3..1...4.."},
    {"VWXYZ-wing", 64,
     "..........63...9.7...8.1.3..786....4...3.8....1.2.469..4.........9...2..1.7...5.."},
    {"UVWXYZ-wing", 66,
     "...3.72......8...94...9.71.6.8..3.....2...367........11..4.2.3..2...5....4..1...."},
    {"Y-cycle", 66,
     "4.....96.3....6...........8...9....7.....428..2.71......925....1.7.3..9.......4.."},
    {"cycle", 70,
     ".6.7.8..3....1.........94.661...2..........87..7.93..4..4......2...6.3........9.8"},
    {"forcing chain", 71,
     "857..246.......8.9..6...2......431.......197..72.....6.........934.6....5..1.7.94"},
    {"TUVWXYZ-wing", 75,
     "..2......16.95........8..1.......86....5.....4.3..8..79...1...3.8.6.2...2....945."},
    {"aligned triplet exclusion", 75,
     "..29......6..5....7..3...1..5...1.69.....7...1.3..8...9.......5...62.7....1.4..2."},
    {"Nishio", 77,
     "..2.3.....6...7.4.73.1............69.7....1.41.8...2.....4.3...4..62.73...1......"},
    {"multiple chains", 82,
     "59...4...683...2..........3.4...1..27..38.....68....7.92...3..4..75..9.......9..7"},
    {"dynamic chains", 87,
     "..57.1....6...9.......8...5....4.86.83...6.7....9....3.2.....9.4...2.7....1...4.8"},
    {"dynamic chains with patterns", 95,
     "1.......2.9.4...5...63..7...5...3.......2...9...8...4.7.....6...3...9.8...2.....1"},
    {"nested forcing chains", 103,
     "1.......2.9.4...5...6...7...5.9.3.......6.......8...4.7.....6...3...9.8...25....1"},
    {"nested multiple chains", 109,
     "57....9..........821.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."},
    {"nested dynamic chains", 115,
     "57..4.9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."},
};

/* These are hardly ever the hardest step, so each is the first that its rule finds on the way. */
static const struct pin rare_steps[] = {
    {"direct claiming", 19,
     "..2...3...6..5..7.7..38...6.....1.69.4..7.1....3..85..9..7....5...6..7....1....2."},
    {"unique loop of 10 or more", 50,
     ".12..3....6..5.94.7.........5.7...69.7....1....3..82.....4......8.6..73...1....9."},
    {"aligned pair exclusion", 62,
     ".8.........9...6.1.71..58..8...4....3...5...6.2.....8....2.1...15...9..2..2.6.4.3"},
    {"X-cycle", 65,
     "..2.......6.25..4.7..1......5.....69.7..4.1..1.3..82.....4.3...4...2.73...1......"},
    {"X-chain", 66,
     "38..1....4.........5..8.3.2......938.....9.2...2........72.3.9...8.5...7...4....."},
    {"trial and error", 200, EXAMPLE},
};

struct solved {
    struct oracle_grid puzzle, solution;
};

static struct solved solve(const char *puzzle)
{
    struct solved solved = {oracle_parse(puzzle), oracle_parse(puzzle)};
    struct record record = record_of(&solved.puzzle, solved.solution.cells);
    struct pool *pool = pool_create(1);
    const struct solve_options options = {
        .kernel = kernel_find("auto"), .limit = 2, .timeout = FOREVER};
    assert_true(solve_and_wait(pool, &options, &record, 1));
    assert_true(record.result.status == STATUS_UNIQUE &&
                oracle_accepts(&solved.puzzle, solved.solution.cells));
    pool_destroy(pool);
    return solved;
}

static const struct pin *pin_of(const char *technique)
{
    for (size_t i = 0; i < COUNT_OF(hardest_steps); i++)
        if (strcmp(hardest_steps[i].technique, technique) == 0)
            return &hardest_steps[i];
    for (size_t i = 0; i < COUNT_OF(rare_steps); i++)
        if (strcmp(rare_steps[i].technique, technique) == 0)
            return &rare_steps[i];
    return NULL;
}

struct replay {
    const uint8_t *solution;
    unsigned hardest;
    const char *technique;
    struct text lines;
};

static bool check_hint(void *context, const struct hint *hint)
{
    struct replay *replay = context;
    unsigned changes = 0;
    for (unsigned cell = 0; cell < 81; cell++) {
        const struct diagram_cell *shown = &hint->cells[cell];
        assert_true(!shown->placed || shown->placed == replay->solution[cell]);
        assert_false(shown->removed >> (replay->solution[cell] - 1) & 1);
        changes += shown->placed || shown->removed;
    }
    assert_true(changes > 0);
    if (hint->tenths > replay->hardest) {
        replay->hardest = hint->tenths;
        replay->technique = hint->technique;
    }
    text_add_span(&replay->lines, hint->text);
    text_add(&replay->lines, "\n");
    return true;
}

/* Returns the hints, a line each. */
static struct text replay_pin(const struct pin *pin, struct turn *turn)
{
    const struct solved solved = solve(pin->puzzle);
    struct replay replay = {.solution = solved.solution.cells, .technique = "none"};
    const struct puzzle puzzle = {(uint8_t *)solved.puzzle.cells, .shape = CLASSIC_SHAPE};
    assert_int_equal(find_hints(&puzzle, solved.solution.cells, turn, check_hint, &replay),
                     NOT_HALTED);
    assert_string_equal(replay.technique, pin->technique);
    assert_int_equal(replay.hardest, pin->tenths);
    return replay.lines;
}

TEST(each_technique_has_its_rating)
{
    for (unsigned row = 0; row < technique_count; row++)
        if (!techniques[row].needs && !pin_of(techniques[row].name))
            fail_msg("%s has no puzzle", techniques[row].name);
    for (size_t i = 0; i < COUNT_OF(hardest_steps); i++) {
        struct text lines = replay_pin(&hardest_steps[i], NULL);
        text_free(&lines);
    }
}

TEST(rare_steps_have_their_ratings)
{
    for (const struct pin *pin = rare_steps; pin < rare_steps + COUNT_OF(rare_steps); pin++) {
        const struct technique *wanted = technique_named(pin->technique),
                               *finder = wanted->find ? wanted : wanted - wanted->variant;
        const struct solved solved = solve(pin->puzzle);
        struct path path;
        struct path_step taken;
        struct step step = {0};
        path_start(&path, solved.puzzle.cells, solved.solution.cells, NO_CEILING, NULL);
        for (bool found = false; !found;) {
            const struct board before = path.board;
            assert_true(path_advance(&path, &taken, NULL));
            step = (struct step){0};
            /* Chains take it that there is no single. */
            found = (finder->find != find_static_chain || !taken.step.places) &&
                    finder->find(&before, finder->variant, &step) && finder + step.form == wanted;
        }
        assert_int_equal(wanted->tenths + step.surcharge, pin->tenths);
    }
}

TEST(a_chain_is_told_to_its_end)
{
    static const char *const wanted[][2] = {
        {"Nishio", "Nishio: if r4c1 is 5, then r5c8 is 5, r6c4 is 5, and row 1 has no place left "
                   "for 5, so remove 5 from r4c1."},
        {"forcing chain",
         "Forcing chain: if r1c4 is 3, then r1c4 is not 9, r7c4 is 9, r7c4 is not 2, r7c9 is 2, "
         "r7c9 is not 3, r1c9 is 3 and r1c4 is not 3 after all, so remove 3 from r1c4."},
        {"multiple chains",
         "Multiple chains: in row 5, 9 is in one of r5c3, r5c8 and r5c9; if r5c3 is 9, then r6c1 "
         "is 2, r6c9 is 1, and r6c9 is not 9; if r5c8 is 9, then r6c9 is not 9; if r5c9 is 9, then "
         "r6c9 is not 9, so remove 9 from r6c9."},
        {"nested forcing chains", "r7c2 is not 8 (by an inner chain), and r7c2 has no candidate "
                                  "left, so remove 7 from r4c8."},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        struct text lines = replay_pin(pin_of(wanted[i][0]), NULL);
        assert_contains(text_string(&lines), wanted[i][1]);
        text_free(&lines);
    }
}

TEST(a_ceiling_gives_the_rating_or_a_bound_above_it)
{
    for (const struct pin *pin = hardest_steps + 1; pin->tenths < 90; pin++) {
        const struct solved solved = solve(pin->puzzle);
        const unsigned ceilings[] = {10, pin->tenths - 5, pin->tenths - 1, pin->tenths};
        for (size_t i = 0; i < COUNT_OF(ceilings); i++) {
            const struct assessment found =
                assess_puzzle(solved.puzzle.cells, solved.solution.cells, ceilings[i], NULL);
            const bool past = pin->tenths > ceilings[i];
            assert_int_equal(found.halt, past ? PAST_CEILING : NOT_HALTED);
            assert_int_equal(found.rating.estimate, past);
            assert_in_range(found.rating.tenths, past ? ceilings[i] + 1 : pin->tenths, pin->tenths);
            assert_true(past || found.used & only_technique(technique_named(pin->technique)));
        }
    }
}

/* Ends after so many polls, and runs parts on three threads, from the last to the first. */
struct test_turn {
    struct turn turn;
    atomic_long polls_left, parts_left;
    unsigned spreads;
    turn_part *part;
    void *context;
};

static bool count_poll(struct turn *turn)
{
    return CONTAINER_OF(turn, struct test_turn, turn)->polls_left-- > 0;
}

static void *run_parts(void *context)
{
    struct test_turn *turn = context;
    for (long index; (index = --turn->parts_left) >= 0;)
        turn->part(turn->context, (size_t)index, &turn->turn);
    return NULL;
}

static void spread_backwards(struct turn *base, size_t count, turn_part *part, void *context)
{
    struct test_turn *turn = CONTAINER_OF(base, struct test_turn, turn);
    pthread_t threads[3];
    turn->parts_left = (long)count;
    turn->part = part;
    turn->context = context;
    turn->spreads++;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_parts, turn), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

#define TURN_OF(polls)                                                                     \
    {                                                                                      \
        .turn = {.goes_on = count_poll, .spread = spread_backwards}, .polls_left = (polls) \
    }

TEST(threads_do_not_change_a_step)
{
    struct test_turn turn = TURN_OF(INT32_MAX);
    struct text alone = replay_pin(pin_of("nested multiple chains"), NULL),
                shared = replay_pin(pin_of("nested multiple chains"), &turn.turn);
    assert_true(turn.spreads > 0);
    assert_string_equal(text_string(&alone), text_string(&shared));
    text_free(&alone);
    text_free(&shared);
}

TEST(the_end_of_a_turn_leaves_a_lower_bound)
{
    const struct pin *pin = pin_of("nested dynamic chains");
    const struct solved solved = solve(pin->puzzle);
    unsigned least = 54;
    for (long polls = 0; polls < 2000; polls = 4 * polls + 1) {
        struct test_turn turn = TURN_OF(polls);
        const struct assessment found =
            assess_puzzle(solved.puzzle.cells, solved.solution.cells, NO_CEILING, &turn.turn);
        assert_true(found.halt == TURN_ENDED && found.rating.estimate);
        assert_in_range(found.rating.tenths, least, pin->tenths);
        least = found.rating.tenths;
    }
    assert_true(least >= FIRST_NESTED_TENTHS);
}

TEST(a_level_or_a_low_ceiling_pays_for_no_nested_chain)
{
    const struct solved solved = solve(pin_of("nested dynamic chains")->puzzle);
    struct test_turn turn = TURN_OF(0);
    assert_int_equal(assess_puzzle(solved.puzzle.cells, solved.solution.cells, 49, &turn.turn).halt,
                     PAST_CEILING);
    assert_int_equal(turn.polls_left, 0);
    const struct puzzle puzzle = {(uint8_t *)solved.puzzle.cells, .shape = CLASSIC_SHAPE};
    assert_true(has_level(&puzzle, solved.solution.cells, LEVEL_EVIL, &turn.turn));
}

/* Returns how many facts inner chains have given, in the traces of assumptions that are true. */
static unsigned assert_true_traces(const struct inquiry *inquiry, const uint8_t *solution)
{
    const struct graph *graph = inquiry->premises.graph;
    candidate_set truth = NO_CANDIDATES;
    for (unsigned i = 0; i < graph->count; i++)
        if (solution[graph->candidates[i].cell] == graph->candidates[i].digit + 1)
            set_add(&truth, i);
    unsigned by_chains = 0;
    for (unsigned i = 0; i < graph->count; i++) {
        const fact assumption = fact_of(i, set_has(&truth, i));
        const struct trace *trace = &inquiry->traces[assumption];
        assert_true(inquiry->progress[assumption] == TRACED && !trace->clash.why);
        assert_true(set_is_empty(set_or(set_minus(trace->on, truth), set_and(trace->off, truth))));
        assert_int_equal(set_size(trace->on), set_size(truth));
        by_chains += set_size(trace->by_chains);
    }
    return by_chains;
}

/* A puzzle that needed the last three depths would take minutes, so they are given a small board.
 * At each, sukaku-forge places the same digit, with the same rating. */
TEST(every_depth_of_nesting_is_sound)
{
    const struct solved solved =
        solve("..46...3......128....38..........8.6....43....92.1....1.......5.8......9546..21..");
    struct path path;
    struct path_step taken;
    path_start(&path, solved.puzzle.cells, solved.solution.cells, NO_CEILING, NULL);
    for (unsigned i = 0; i < 45; i++)
        assert_true(path_advance(&path, &taken, NULL));
    struct graph graph;
    assert_true(graph_init(&graph, &path.board));
    for (enum forcing depth = NESTED_DYNAMIC; depth <= TWICE_NESTED_MULTIPLE; depth++) {
        struct step step = {0};
        assert_true(find_forcing_chains(&path.board, depth, &step) && step.places);
        assert_true(step.cell == 7 * 9 && step.digit == 1 && step.surcharge == 4);
        struct inquiry *inquiry = inquire(&graph, depth, NULL, &step.halt);
        assert_true(assert_true_traces(inquiry, solved.solution.cells) > 0);
        inquiry_free(inquiry);
    }
}

/* No unique puzzle is known to be so open, so the empty grid stands in. */
TEST(too_many_candidates_give_a_bound_and_not_a_rating)
{
    static const uint8_t blanks[81];
    const struct assessment found =
        assess_puzzle(blanks, oracle_parse(SOLUTION).cells, NO_CEILING, NULL);
    assert_true(found.halt == TOO_MANY_CANDIDATES && found.rating.estimate);
    assert_int_equal(found.rating.tenths, 65);
}

TEST(names_are_found_however_they_are_typed)
{
    assert_string_equal(technique_named("x_Wing")->name, "X-wing");
    assert_string_equal(technique_named("naked-pair")->name, "naked pair");
    assert_true(!technique_named("naked") && !technique_named("naked pairs") &&
                !technique_named(""));
}

RUN(T(each_technique_has_its_rating), T(rare_steps_have_their_ratings),
    T(a_chain_is_told_to_its_end), T(a_ceiling_gives_the_rating_or_a_bound_above_it),
    T(threads_do_not_change_a_step), T(the_end_of_a_turn_leaves_a_lower_bound),
    T(a_level_or_a_low_ceiling_pays_for_no_nested_chain), T(every_depth_of_nesting_is_sound),
    T(too_many_candidates_give_a_bound_and_not_a_rating), T(names_are_found_however_they_are_typed))
