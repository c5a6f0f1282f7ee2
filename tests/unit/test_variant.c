/* The variant engine against a brute force, which knows the rules only from the checker. */
#include <assert.h>
#include <stdlib.h>

#include "base/random.h"
#include "grid/breach.h"
#include "read/notation/variant.h"
#include "solve/engines.h"
#include "support/oracle.h"
#include "support/unit.h"
#include "write/source.h"

struct sample {
    struct random random;
    struct arena arena;
    struct puzzle puzzle;
    struct rules *rules;
    uint8_t solution[MAX_CELLS], cells[MAX_CELLS + CELLS_SLACK];
};

static unsigned below(struct sample *sample, unsigned bound)
{
    return random_below(&sample->random, bound);
}

/* Only the rows and columns may be relied on in the grid that this starts from. */
static void begin(struct sample *sample, struct shape shape, uint64_t seed)
{
    *sample = (struct sample){.random = {seed}};
    sample->rules = rules_new(&sample->arena);
    sample->puzzle = (struct puzzle){sample->cells, .rules = sample->rules, .shape = shape};
    struct oracle_grid grid;
    do
        grid = oracle_puzzle(&seed, shape.box_rows, shape.box_columns, 0);
    while (oracle_clashes(&grid));
    memcpy(sample->solution, grid.cells, shape_cells(shape));
}

/* Cells with one value trade regions, so the solution stays one; a region may also go. */
static void scramble_regions(struct sample *sample)
{
    const struct shape shape = sample->puzzle.shape;
    uint8_t regions[MAX_VARIANT_CELLS] = {0};
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        regions[cell] = (uint8_t)unit_of(shape, BOX, cell);
    for (int i = 0; i < 12; i++) {
        const unsigned a = below(sample, shape_cells(shape)), b = below(sample, shape_cells(shape));
        const uint8_t region = regions[a];
        if (sample->solution[a] == sample->solution[b]) {
            regions[a] = regions[b];
            regions[b] = region;
        }
    }
    const unsigned lost = below(sample, 3U * shape.size);
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        regions[cell] = regions[cell] == lost ? NO_REGION : regions[cell];
    assert_true(rules_set_regions(&sample->arena, sample->rules, shape, regions));
}

/* A king's walk, which may cross itself unless the cells are a set. */
static void walk(struct sample *sample, struct rule *rule, uint8_t *cells, unsigned count, bool set)
{
    const struct shape shape = sample->puzzle.shape;
    assert(shape.size >= MIN_SIZE);
    int cell = (int)below(sample, shape_cells(shape));
    for (unsigned steps = 0; rule->count < count && steps < 100; steps++) {
        if (!set || !memchr(cells, cell, rule->count))
            cells[rule->count++] = (uint8_t)cell;
        int next;
        do
            next = cell_at_offset(shape, (unsigned)cell,
                                  (struct offset){(int8_t)((int)below(sample, 3) - 1),
                                                  (int8_t)((int)below(sample, 3) - 1)});
        while (next < 0 || next == cell);
        cell = next;
    }
}

static void look_in(struct sample *sample, struct rule *rule, uint8_t *cells, bool slanted)
{
    static const struct offset steps[] = {{0, 1}, {1, 0},  {0, -1}, {-1, 0},
                                          {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const struct shape shape = sample->puzzle.shape;
    rule->step = steps[4 * slanted + below(sample, 4)];
    const struct offset back = {(int8_t)-rule->step.rows, (int8_t)-rule->step.columns};
    int cell = (int)below(sample, shape_cells(shape));
    while (cell_at_offset(shape, (unsigned)cell, back) >= 0)
        cell = cell_at_offset(shape, (unsigned)cell, back);
    for (; cell >= 0; cell = cell_at_offset(shape, (unsigned)cell, rule->step))
        cells[rule->count++] = (uint8_t)cell;
}

static struct rule random_rule(struct sample *sample, enum rule_kind kind, uint8_t *cells)
{
    const unsigned size = sample->puzzle.shape.size;
    const enum rule_layout layout = named_rules[kind].layout;
    struct rule rule = {.kind = kind, .cells = cells};
    if (layout == LAYOUT_CELL)
        walk(sample, &rule, cells, 1, true);
    if (layout == LAYOUT_CELLS || layout == LAYOUT_CAGE || layout == LAYOUT_QUADRUPLE)
        walk(sample, &rule, cells, 1 + below(sample, MIN(size, 6)), true);
    if (layout == LAYOUT_DOT || layout == LAYOUT_LETTER)
        walk(sample, &rule, cells, 2, true);
    if (layout == LAYOUT_LINE || layout == LAYOUT_GAP_LINE)
        walk(sample, &rule, cells, 2 + below(sample, 5), false);
    if (layout == LAYOUT_EDGE || layout == LAYOUT_SLANT)
        look_in(sample, &rule, cells, layout == LAYOUT_SLANT);
    if (layout == LAYOUT_CLONE) {
        rule.head = (uint16_t)(1 + below(sample, 2));
        walk(sample, &rule, cells, 2U * rule.head, false);
    }
    if (layout == LAYOUT_ARROW) {
        rule.head = below(sample, 2) ? 1 : 2;
        walk(sample, &rule, cells, rule.head + 2 + below(sample, 4U * rule.head), false);
    }
    for (unsigned i = layout == LAYOUT_QUADRUPLE ? 1 + below(sample, 4) : 0; i > 0; i--)
        rule.digits[i - 1] = (uint8_t)(1 + below(sample, size));
    if (layout == LAYOUT_CAGE || layout == LAYOUT_EDGE || layout == LAYOUT_SLANT)
        rule.value = (uint16_t)(below(sample, rule.count * size) + (layout == LAYOUT_SLANT));
    if (layout == LAYOUT_DOT || layout == LAYOUT_GAP_LINE)
        rule.value = (uint16_t)(1 + below(sample, 3));
    if (layout == LAYOUT_LETTER)
        rule.value = below(sample, 2) ? 5 : 10;
    return rule;
}

/* Most often one that the solution keeps, since a puzzle with no solution shows little. */
static void add_rule(struct sample *sample, enum rule_kind kind)
{
    uint8_t cells[MAX_RULE_CELLS];
    for (unsigned tries = below(sample, 8) ? 300 : 1; tries > 0; tries--) {
        const struct rule rule = random_rule(sample, kind, cells);
        assert_true(rules_add(&sample->arena, sample->rules, rule));
        if (tries == 1 || !rule.count || !find_breach(&sample->puzzle, sample->solution, NULL))
            return;
        sample->rules->count--;
    }
}

static void give_all_but(struct sample *sample, unsigned blanks)
{
    const unsigned count = shape_cells(sample->puzzle.shape);
    uint8_t order[MAX_VARIANT_CELLS];
    for (unsigned cell = 0; cell < count; cell++)
        order[cell] = (uint8_t)cell;
    random_shuffle(&sample->random, order, count);
    for (unsigned i = 0; i < count; i++)
        sample->cells[order[i]] = i < blanks ? 0 : sample->solution[order[i]];
}

static bool repeats(const struct puzzle *puzzle, unsigned cell, unsigned value)
{
    const unsigned size = puzzle->shape.size;
    for (unsigned k = 0; k < size; k++)
        if (puzzle->cells[cell / size * size + k] == value ||
            puzzle->cells[k * size + cell % size] == value)
            return true;
    return false;
}

/* It asks the checker about partial grids too, so a checker that is too strict there also fails. */
static uint64_t brute_force(const struct puzzle *puzzle)
{
    if (find_breach(puzzle, puzzle->cells, NULL))
        return 0;
    uint8_t *blank = memchr(puzzle->cells, 0, shape_cells(puzzle->shape));
    uint64_t count = !blank;
    for (uint8_t value = 1; blank && value <= puzzle->shape.size; value++) {
        if (repeats(puzzle, (unsigned)(blank - puzzle->cells), value))
            continue;
        *blank = value;
        count += brute_force(puzzle);
        *blank = 0;
    }
    return count;
}

/* A search that gives a branch away whenever it is polled, and has that searched at once. */
struct counter {
    struct search search;
    const struct puzzle *puzzle;
    uint64_t solutions, shared;
};

static enum order poll(struct search *search MAYBE_UNUSED)
{
    return ORDER_SHARE;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct counter *counter = CONTAINER_OF(search, struct counter, search);
    assert_false(find_breach(counter->puzzle, cells, NULL));
    counter->solutions += count;
    return counter->solutions < search->limit;
}

static bool give(struct search *search, const candidates *branch)
{
    CONTAINER_OF(search, struct counter, search)->shared++;
    search->branch = branch;
    return search_variant(search) == ENDING_EXHAUSTED;
}

static enum order never_share(struct search *search MAYBE_UNUSED)
{
    return ORDER_GO_ON;
}

static struct counter count_with(const struct puzzle *puzzle, enum order (*polled)(struct search *),
                                 uint64_t limit)
{
    candidates branch[MAX_CELLS];
    puzzle_candidates(puzzle, branch);
    struct counter counter = {{puzzle->shape, puzzle->rules, branch, .limit = limit,
                               .listing = true, .poll = polled, .found = found, .give = give},
                              .puzzle = puzzle};
    assert_int_not_equal(search_variant(&counter.search), ENDING_NO_MEMORY);
    counter.search.branch = NULL;
    return counter;
}

static uint64_t count(const struct puzzle *puzzle)
{
    return count_with(puzzle, poll, UINT64_MAX).solutions;
}

static void assert_reads_back(const struct puzzle *puzzle, uint64_t solutions)
{
    struct text source = {0};
    struct records records = {0};
    write_source(puzzle, NULL, &source);
    struct record *record = records_add(&records, 1, FORM_LINE);
    assert_true(is_fpuzzles_json(text_span(&source)));
    read_fpuzzles_json(text_span(&source), record, &records);
    assert_null(record->result.message);
    assert_int_equal(count(&record->puzzle), solutions);
    records_free(&records);
    text_free(&source);
}

/* Returns the number of solutions. */
static uint64_t compare(struct sample *sample)
{
    const uint64_t expected = brute_force(&sample->puzzle), got = count(&sample->puzzle);
    if (got != expected) {
        struct text source = {0};
        write_source(&sample->puzzle, NULL, &source);
        fail_msg("%lu solutions instead of %lu: %s", (unsigned long)got, (unsigned long)expected,
                 text_string(&source));
    }
    assert_reads_back(&sample->puzzle, expected);
    arena_free(&sample->arena);
    return expected;
}

/* Set VARIANT_ROUNDS for a longer run. */
static unsigned rounds(void)
{
    const char *asked = getenv("VARIANT_ROUNDS");
    return asked ? (unsigned)strtoul(asked, NULL, 10) : 1;
}

TEST(every_rule_counts_as_a_brute_force_does)
{
    static const struct {
        struct shape shape;
        unsigned blanks, times;
    } grids[] = {{{4, 2, 2}, 16, 4}, {{6, 2, 3}, 27, 5}, {{9, 3, 3}, 46, 1}, {{12, 3, 4}, 55, 1}};
    for (unsigned kind = 0; kind < RULE_KINDS; kind++) {
        uint64_t seed = UINT64_C(1000000) * kind, solutions = 0;
        for (size_t g = 0; g < COUNT_OF(grids); g++)
            for (unsigned i = 0; i < grids[g].times * rounds(); i++) {
                struct sample sample;
                begin(&sample, grids[g].shape, ++seed);
                if (below(&sample, 3) == 0)
                    scramble_regions(&sample);
                for (unsigned n = named_rules[kind].layout == LAYOUT_FLAG ? 1
                                                                          : 1 + below(&sample, 3);
                     n > 0; n--)
                    add_rule(&sample, (enum rule_kind)kind);
                give_all_but(&sample, grids[g].blanks);
                solutions += compare(&sample);
            }
        /* The other rules for the whole grid leave no 4x4, and are tested below. */
        if (named_rules[kind].layout != LAYOUT_FLAG && named_rules[kind].layout != LAYOUT_NEGATIVE)
            assert_int_not_equal(solutions, 0);
    }
}

TEST(whole_grid_rules_leave_the_counts_of_a_brute_force)
{
    static const enum rule_kind kinds[] = {RULE_ANTI_KNIGHT, RULE_ANTI_KING, RULE_NONCONSECUTIVE,
                                           RULE_NEGATIVE_RATIO, RULE_NEGATIVE_XV};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct sample sample;
        begin(&sample, (struct shape){5, 1, 5}, i + 1);
        add_rule(&sample, kinds[i]);
        sample.cells[0] = 1;
        assert_int_not_equal(compare(&sample), 0);
    }
}

/* A dot stands wherever the solution needs one, so the rule can be tried on grids of any size. */
TEST(nonconsecutive_cells_among_dots_count_as_a_brute_force_does)
{
    static const struct offset sides[] = {{0, 1}, {1, 0}};
    static const struct shape shapes[] = {{6, 2, 3}, {9, 3, 3}, {12, 3, 4}, {16, 4, 4}};
    for (uint64_t seed = 0; seed < 8 * rounds(); seed++) {
        struct sample sample;
        const struct shape shape = shapes[seed % COUNT_OF(shapes)];
        begin(&sample, shape, seed + 1);
        add_rule(&sample, RULE_NONCONSECUTIVE);
        for (unsigned edge = 0; edge < 2 * shape_cells(shape); edge++) {
            const int other = cell_at_offset(shape, edge / 2, sides[edge % 2]);
            const uint8_t cells[] = {(uint8_t)(edge / 2), (uint8_t)other};
            if (other >= 0 && abs(sample.solution[cells[0]] - sample.solution[other]) == 1)
                assert_true(
                    rules_add(&sample.arena, sample.rules,
                              (struct rule){cells, 2, .value = 1, .kind = RULE_DIFFERENCE}));
        }
        give_all_but(&sample, 30U + 3U * shape.size);
        assert_int_not_equal(compare(&sample), 0);
    }
}

/* No 6x6 with these regions exists, and each of the 720 orders of its values would show that. */
TEST(values_that_are_alike_are_refuted_together)
{
    struct sample sample;
    begin(&sample, (struct shape){6, 2, 3}, 1);
    uint8_t regions[36];
    for (unsigned cell = 0; cell < COUNT_OF(regions); cell++)
        regions[cell] = (uint8_t)("500111100021232333221432444555443505"[cell] - '0');
    assert_true(rules_set_regions(&sample.arena, sample.rules, sample.puzzle.shape, regions));
    assert_in_range(count_with(&sample.puzzle, never_share, 1).search.guesses, 1, 30);
    for (uint8_t cell = 0; cell < 6; cell++)
        sample.cells[cell] = cell + 1;
    assert_int_equal(compare(&sample), 0);
}

TEST(values_that_are_alike_are_all_counted)
{
    struct sample sample;
    begin(&sample, (struct shape){6, 2, 3}, 1);
    add_rule(&sample, RULE_DIAGONAL_UP);
    add_rule(&sample, RULE_DIAGONAL_DOWN);
    const uint64_t all = count_with(&sample.puzzle, never_share, UINT64_MAX).solutions;
    assert_int_equal(count(&sample.puzzle), all);
    for (uint8_t cell = 0; cell < 6; cell++)
        sample.cells[cell] = cell + 1;
    assert_int_equal(all, 720 * compare(&sample));
}

/* Two values are given everywhere and the others nowhere, so only the lines tell those apart. */
TEST(values_that_some_lines_tell_apart_are_all_counted)
{
    static const enum rule_kind kinds[] = {RULE_ENTROPIC, RULE_MODULAR, RULE_PALINDROME,
                                           RULE_WHISPERS};
    uint64_t solutions = 0;
    for (uint64_t seed = 0; seed < 80; seed++) {
        struct sample sample;
        begin(&sample, (struct shape){6, 2, 3}, seed);
        for (unsigned i = 0; i < 4; i++)
            add_rule(&sample, kinds[(i ? seed : seed / 4) % COUNT_OF(kinds)]);
        for (unsigned cell = 0; cell < 36; cell++)
            sample.cells[cell] = sample.solution[cell] <= 2 ? sample.solution[cell] : 0;
        solutions += compare(&sample);
    }
    assert_int_not_equal(solutions, 0);
}

TEST(mixed_rules_count_as_a_brute_force_does)
{
    for (uint64_t seed = 1; seed <= 60 * rounds(); seed++) {
        struct sample sample;
        begin(&sample, seed % 4 ? (struct shape){6, 2, 3} : (struct shape){4, 2, 2}, seed);
        for (int i = 0; i < 5; i++) {
            const enum rule_kind kind = (enum rule_kind)below(&sample, RULE_KINDS);
            if (!rules_have(sample.rules, kind))
                add_rule(&sample, kind);
        }
        give_all_but(&sample, 28);
        compare(&sample);
    }
}

/* Cuts the grid into cages, or into sums that allow repeats, which the solution keeps. */
static void add_sums(struct sample *sample, enum rule_kind kind, unsigned tries)
{
    bool taken[MAX_VARIANT_CELLS] = {false};
    while (tries--) {
        uint8_t cells[MAX_RULE_CELLS];
        struct rule rule = {.kind = kind, .cells = cells};
        if (kind == RULE_KILLER)
            walk(sample, &rule, cells, 2 + below(sample, 3), true);
        else
            look_in(sample, &rule, cells, true);
        bool vacant = true;
        for (unsigned i = 0; i < rule.count; i++) {
            rule.value += sample->solution[cells[i]];
            vacant &= !taken[cells[i]];
        }
        assert_true(rules_add(&sample->arena, sample->rules, rule));
        if (!vacant || find_breach(&sample->puzzle, sample->solution, NULL))
            sample->rules->count--;
        else
            for (unsigned i = 0; i < rule.count; i++)
                taken[cells[i]] = true;
    }
}

/* Only a search with many conflicts derives sums, probes and restarts; one that shares has few. */
TEST(long_searches_count_as_short_ones_do)
{
    uint64_t shared = 0, most_guesses = 0;
    for (uint64_t seed = 1; seed <= 6 * rounds(); seed++) {
        struct sample sample;
        begin(&sample, CLASSIC_SHAPE, seed);
        add_sums(&sample, RULE_KILLER, 400);
        if (seed % 2)
            add_sums(&sample, RULE_LITTLE_KILLER, 20);
        give_all_but(&sample, 77);
        const struct counter alone = count_with(&sample.puzzle, never_share, UINT64_MAX);
        const struct counter split = count_with(&sample.puzzle, poll, UINT64_MAX);
        assert_int_not_equal(alone.solutions, 0);
        assert_int_equal(alone.solutions, split.solutions);
        shared += split.shared;
        most_guesses = MAX(most_guesses, alone.search.guesses - alone.solutions);
        arena_free(&sample.arena);
    }
    assert_true(shared > 0 && most_guesses > 100);
}

TEST(the_largest_grid_is_solved)
{
    struct sample sample;
    begin(&sample, (struct shape){16, 4, 4}, 7);
    add_sums(&sample, RULE_KILLER, 300);
    give_all_but(&sample, 150);
    assert_int_equal(count_with(&sample.puzzle, never_share, 1).solutions, 1);
    give_all_but(&sample, 70);
    assert_int_not_equal(compare(&sample), 0);
}

RUN(T(every_rule_counts_as_a_brute_force_does),
    T(whole_grid_rules_leave_the_counts_of_a_brute_force),
    T(nonconsecutive_cells_among_dots_count_as_a_brute_force_does),
    T(values_that_are_alike_are_refuted_together), T(values_that_are_alike_are_all_counted),
    T(values_that_some_lines_tell_apart_are_all_counted),
    T(mixed_rules_count_as_a_brute_force_does), T(long_searches_count_as_short_ones_do),
    T(the_largest_grid_is_solved))
