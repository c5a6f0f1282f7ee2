/* The library's calls with arrays in and out. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "sudokud.h"
#include "support/oracle.h"
#include "support/unit.h"

static struct sudokud *solver;
static struct sudokud_output output;

#define COLUMNS(...)                                                                           \
    (output = (struct sudokud_output){sizeof output, (struct sudokud_column[]){__VA_ARGS__},   \
                                      COUNT_OF(((struct sudokud_column[]){__VA_ARGS__})), ""}, \
     &output)
#define STRINGS(...)                                                   \
    ((struct sudokud_grids){COUNT_OF(((const char *[]){__VA_ARGS__})), \
                            .strings = (const char *[]){__VA_ARGS__}})
#define INPUT(...) (&(struct sudokud_input){.size = sizeof(struct sudokud_input), __VA_ARGS__})
#define OPTIONS(...) \
    (&(struct sudokud_options){.size = sizeof(struct sudokud_options), __VA_ARGS__})

TEST(an_array_of_any_width_is_solved_in_order)
{
    enum { COUNT = 3000 };
    static uint8_t narrow[COUNT][81], solutions[COUNT][81], status[COUNT];
    static int64_t wide[COUNT][81];
    static struct oracle_grid puzzles[COUNT];
    static char *messages[COUNT];
    const struct oracle_grid example = oracle_parse(EXAMPLE);
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++) {
        puzzles[i] = oracle_disguise(&seed, &example);
        for (int cell = 0; cell < 81; cell++)
            wide[i][cell] = narrow[i][cell] = puzzles[i].cells[cell];
    }
    narrow[7][80] = 10;
    wide[7][80] = 256;
    const struct sudokud_grids forms[] = {{COUNT, narrow, 1, NULL}, {COUNT, wide, 8, NULL}};
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        assert_int_equal(sudokud_run(solver, "solve", INPUT(.side = 9, .puzzles = forms[form]),
                                     NULL,
                                     COLUMNS({"solution", SUDOKUD_GRIDS, solutions},
                                             {"status", SUDOKUD_BYTES, status},
                                             {"message", SUDOKUD_TEXTS, messages})),
                         0);
        for (int i = 0; i < COUNT; i++)
            assert_true(i == 7 ? status[i] == SUDOKUD_ERROR && solutions[i][0] == 0
                               : status[i] == SUDOKUD_UNIQUE && !messages[i] &&
                                     oracle_accepts(&puzzles[i], solutions[i]));
        assert_contains(messages[7], "r9c9 is not a number from 0 to 9");
        sudokud_free_texts(messages, COUNT);
    }
}

TEST(grids_come_as_strings_of_a_fixed_width)
{
    char solutions[4][82];
    memset(solutions, '?', sizeof solutions);
    assert_int_equal(
        sudokud_run(solver, "solve",
                    INPUT(.side = 9, .puzzles = STRINGS(CLASHING, "................", EXAMPLE)),
                    NULL, COLUMNS({"solution", SUDOKUD_STRINGS, solutions})),
        0);
    const struct oracle_grid example = oracle_parse(EXAMPLE), solution = oracle_parse(solutions[2]);
    assert_memory_equal(solutions, (char[2 * 82]){0}, 2 * 82);
    assert_true(oracle_accepts(&example, solution.cells) && solutions[3][0] == '?');
}

TEST(a_task_s_own_fields_are_columns)
{
    double ratings[2];
    char *levels[2];
    assert_int_equal(
        sudokud_run(solver, "rate", INPUT(.puzzles = STRINGS(EXAMPLE, HAS_847)), NULL,
                    COLUMNS({"rating", SUDOKUD_REALS, ratings}, {"level", SUDOKUD_TEXTS, levels})),
        0);
    assert_true(ratings[0] == 1.2 && isnan(ratings[1]) && !levels[1]);
    assert_string_equal(levels[0], "easy");
    sudokud_free_texts(levels, 2);
}

TEST(every_row_is_filled_when_a_task_repeats_or_drops_puzzles)
{
    uint8_t status[6];
    uint64_t index[6];
    assert_int_equal(sudokud_rows_each("shuffle", OPTIONS(.copies = 3)), 3);
    assert_int_equal(
        sudokud_run(solver, "shuffle", INPUT(.puzzles = STRINGS("12", EXAMPLE)),
                    OPTIONS(.copies = 3),
                    COLUMNS({"status", SUDOKUD_BYTES, status}, {"index", SUDOKUD_COUNTS, index})),
        0);
    for (int row = 0; row < 6; row++)
        assert_true(index[row] == 1U + row / 3 &&
                    status[row] == (row < 3 ? SUDOKUD_ERROR : SUDOKUD_VALID));
    assert_int_equal(sudokud_run(solver, "dedupe",
                                 INPUT(.puzzles = STRINGS(EXAMPLE, HAS_847, EXAMPLE),
                                       .against = STRINGS(HAS_847)),
                                 NULL, COLUMNS({"status", SUDOKUD_BYTES, status})),
                     0);
    assert_memory_equal(status, ((uint8_t[]){SUDOKUD_VALID, SUDOKUD_DUPLICATE, SUDOKUD_DUPLICATE}),
                        3);
}

TEST(a_faulty_call_names_its_fault)
{
    char *texts[1];
    const struct sudokud_input *input = INPUT(.puzzles = STRINGS(EXAMPLE));
    assert_int_equal(
        sudokud_run(solver, "sovle", input, NULL, COLUMNS({"solution", SUDOKUD_TEXTS, texts})),
        EINVAL);
    assert_contains(output.failure, "no such task");
    assert_int_equal(
        sudokud_run(solver, "solve", input, NULL, COLUMNS({"rating", SUDOKUD_TEXTS, texts})),
        EINVAL);
    assert_contains(output.failure, "'rating' is no field");
    assert_int_equal(
        sudokud_run(solver, "solve", input, NULL, COLUMNS({"guesses", SUDOKUD_TEXTS, texts})),
        EINVAL);
    assert_contains(output.failure, "wrong type");
    assert_int_equal(sudokud_run(solver, "solve", input, OPTIONS(.rules = "teleporter"),
                                 COLUMNS({"solution", SUDOKUD_TEXTS, texts})),
                     EINVAL);
    assert_contains(output.failure, "no such rule");
    assert_int_equal(sudokud_run(solver, "dedupe",
                                 INPUT(.puzzles = STRINGS(EXAMPLE), .against = STRINGS("12")), NULL,
                                 COLUMNS({"puzzle", SUDOKUD_TEXTS, texts})),
                     EINVAL);
    assert_contains(output.failure, "grid 1 of 'against'");
}

TEST(an_endless_call_can_be_cancelled)
{
    const volatile int cancel = 1;
    uint64_t count;
    assert_int_equal(sudokud_run(solver, "count", INPUT(.puzzles = STRINGS(EMPTY)),
                                 OPTIONS(.timeout_ms = SUDOKUD_UNLIMITED, .cancel = &cancel),
                                 COLUMNS({"solutions", SUDOKUD_COUNTS, &count})),
                     ECANCELED);
}

TEST(generated_puzzles_are_unique_and_as_asked)
{
    enum { COUNT = 20 };
    uint8_t puzzles[COUNT][36], solutions[COUNT][36];
    struct sudokud_request request = {sizeof request, COUNT, 6, .fewest_clues = 14,
                                      .most_clues = 14};
    assert_int_equal(sudokud_generate(solver, &request, NULL,
                                      COLUMNS({"puzzle", SUDOKUD_GRIDS, puzzles},
                                              {"solution", SUDOKUD_GRIDS, solutions})),
                     0);
    for (int i = 0; i < COUNT; i++) {
        struct oracle_grid puzzle = {2, 3, {0}};
        int clues = 0;
        for (int cell = 0; cell < 36; cell++)
            clues += (puzzle.cells[cell] = puzzles[i][cell]) != 0;
        assert_true(clues == 14 && oracle_count(&puzzle, 2) == 1 &&
                    oracle_accepts(&puzzle, solutions[i]));
    }
    request.side = 9;
    assert_int_equal(
        sudokud_generate(solver, &request, NULL, COLUMNS({"puzzle", SUDOKUD_GRIDS, puzzles})),
        EINVAL);
    assert_contains(output.failure, "17");
}

static void generate_one(const struct sudokud_options *options, char puzzle[82])
{
    const struct sudokud_request request = {.size = sizeof request, .count = 1};
    assert_int_equal(
        sudokud_generate(solver, &request, options, COLUMNS({"puzzle", SUDOKUD_STRINGS, puzzle})),
        0);
}

TEST(the_seed_is_random_and_repeats_the_call)
{
    char first[82], second[82], again[82];
    uint64_t seed;
    generate_one(OPTIONS(.seed_used = &seed), first);
    generate_one(NULL, second);
    generate_one(OPTIONS(.seed = &seed), again);
    assert_string_not_equal(first, second);
    assert_string_equal(first, again);
}

/* A struct as a program of an earlier release has it: so many bytes, and nothing after them. */
static void *cut_to(size_t size, const void *whole)
{
    size_t *cut = malloc(size);
    assert_non_null(cut);
    memcpy(cut, whole, size);
    *cut = size;
    return cut;
}

TEST(structs_of_release_1_1_are_accepted)
{
    uint8_t status = 0;
    struct sudokud_options *options = cut_to(88, OPTIONS(.max_solutions = 1));
    struct sudokud_input *input = cut_to(112, INPUT(.puzzles = STRINGS(HAS_847)));
    struct sudokud_output *old = cut_to(280, COLUMNS({"status", SUDOKUD_BYTES, &status}));
    struct sudokud_request *request = cut_to(56, &(struct sudokud_request){.count = 1});
    assert_int_equal(sudokud_run(solver, "solve", input, options, old), 0);
    assert_int_equal(status, SUDOKUD_SOLVED);
    assert_int_equal(sudokud_generate(solver, request, options, old), 0);
    assert_true(sizeof(struct sudokud_grids) == 32 && sizeof(struct sudokud_column) == 24);
    input->size--;
    assert_int_equal(sudokud_run(solver, "solve", input, options, old), EINVAL);
    free(options);
    free(input);
    free(old);
    free(request);
}

int main(void)
{
    const struct CMUnitTest tests[] = {T(an_array_of_any_width_is_solved_in_order),
                                       T(grids_come_as_strings_of_a_fixed_width),
                                       T(a_task_s_own_fields_are_columns),
                                       T(every_row_is_filled_when_a_task_repeats_or_drops_puzzles),
                                       T(a_faulty_call_names_its_fault),
                                       T(an_endless_call_can_be_cancelled),
                                       T(generated_puzzles_are_unique_and_as_asked),
                                       T(the_seed_is_random_and_repeats_the_call),
                                       T(structs_of_release_1_1_are_accepted)};
    solver = sudokud_create(3);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sudokud_destroy(solver);
    return failures;
}
