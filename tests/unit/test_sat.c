/* The SAT solver, on exact covers that are no Sudoku. test_solve.c has it on grids. */
#include "base/random.h"
#include "solve/sat/state.h"
#include "support/unit.h"

static enum order go_on(struct search *search MAYBE_UNUSED)
{
    return ORDER_GO_ON;
}

static enum order stop(struct search *search MAYBE_UNUSED)
{
    return ORDER_STOP;
}

enum { VARIABLES = 60, MOST_GROUPS = 40 };

/* Exactly one variable of each group is true. Bit v of a set stands for variable v. */
struct groups {
    unsigned count;
    uint64_t members[MOST_GROUPS];
};

/* Each variable is in up to four groups, as a candidate is. */
static struct groups random_groups(struct random *random)
{
    struct groups groups = {.count = 14 + random_below(random, 16)};
    for (unsigned variable = 0; variable < VARIABLES; variable++) {
        groups.members[variable % groups.count] |= UINT64_C(1) << variable;
        for (unsigned more = 1 + random_below(random, 3); more > 0; more--)
            groups.members[random_below(random, groups.count)] |= UINT64_C(1) << variable;
    }
    return groups;
}

static uint64_t count_covers(const struct groups *groups, unsigned from, uint64_t taken,
                             uint64_t barred)
{
    if (from == groups->count)
        return 1;
    if (groups->members[from] & taken)
        return count_covers(groups, from + 1, taken, barred);
    uint64_t count = 0;
    EACH_BIT (variable, groups->members[from] & ~barred) {
        uint64_t rivals = 0;
        for (unsigned i = 0; i < groups->count; i++)
            rivals |= groups->members[i] >> variable & 1 ? groups->members[i] : 0;
        count += count_covers(groups, from + 1, taken | UINT64_C(1) << variable, barred | rivals);
    }
    return count;
}

static struct sat *sat_of(const struct groups *groups)
{
    struct sat *sat = sat_create(VARIABLES);
    assert_non_null(sat);
    for (unsigned i = 0; i < groups->count; i++) {
        literal literals[VARIABLES];
        unsigned count = 0;
        EACH_BIT (variable, groups->members[i])
            literals[count++] = literal_of((unsigned)variable);
        sat_add_exactly_one(sat, literals, count);
    }
    return sat;
}

static void assert_is_cover(const struct sat *sat, const struct groups *groups)
{
    uint64_t taken = 0;
    for (unsigned variable = 0; variable < VARIABLES; variable++)
        taken |= (uint64_t)sat_is_true(sat, literal_of(variable)) << variable;
    for (unsigned i = 0; i < groups->count; i++)
        assert_int_equal(__builtin_popcountll(groups->members[i] & taken), 1);
}

TEST(every_cover_is_found_once_however_often_clauses_are_forgotten)
{
    struct random random = random_for(1, 0);
    uint64_t unsolvable = 0, plentiful = 0;
    struct search search = {.poll = go_on};
    for (int trial = 0; trial < 200; trial++) {
        const struct groups groups = random_groups(&random);
        struct sat *sat = sat_of(&groups);
        uint64_t count = 0;
        for (; sat_solve(sat, &search) == SAT_SOLVED; count++) {
            assert_is_cover(sat, &groups);
            if (trial % 2 && count % 4 == 0)
                sat->forget_at = 0;
        }
        assert_int_equal(count, count_covers(&groups, 0, 0, 0));
        unsolvable += count == 0;
        plentiful += count > 32;
        sat_destroy(sat);
    }
    assert_true(unsolvable > 5 && plentiful > 5);
}

/* Each row and each column of a board has one rook. */
static struct sat *rooks(unsigned rows, unsigned columns)
{
    struct sat *sat = sat_create(rows * columns);
    assert_non_null(sat);
    for (unsigned line = 0; line < rows + columns; line++) {
        literal literals[MAX_SIZE];
        const unsigned count = line < rows ? columns : rows;
        for (unsigned k = 0; k < count; k++)
            literals[k] = literal_of(line < rows ? line * columns + k : k * columns + line - rows);
        sat_add_exactly_one(sat, literals, count);
    }
    return sat;
}

TEST(rooks_fit_a_square_board_in_every_order)
{
    struct search search = {.poll = go_on};
    struct sat *sat = rooks(6, 6);
    unsigned count = 0;
    while (sat_solve(sat, &search) == SAT_SOLVED)
        count++;
    assert_int_equal(count, 720);
    sat_destroy(sat);
}

TEST(a_long_refutation_can_be_stopped_and_taken_up_again)
{
    struct sat *sat = rooks(9, 8);
    assert_int_equal(sat_solve(sat, &(struct search){.poll = stop}), SAT_STOPPED);
    assert_int_equal(sat_solve(sat, &(struct search){.poll = go_on}), SAT_UNSOLVABLE);
    assert_true(sat->forgettings > 0);
    sat_destroy(sat);
}

RUN(T(every_cover_is_found_once_however_often_clauses_are_forgotten),
    T(rooks_fit_a_square_board_in_every_order),
    T(a_long_refutation_can_be_stopped_and_taken_up_again))
