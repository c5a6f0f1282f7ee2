#include "grid/clash.h"
#include "support/property.h"
#include "support/unit.h"

TEST(boxes_are_the_squarest_and_wide)
{
    static const unsigned expected[][3] = {{4, 2, 2},  {6, 2, 3},  {8, 2, 4},  {9, 3, 3},
                                           {12, 3, 4}, {16, 4, 4}, {24, 4, 6}, {25, 5, 5}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(shape_of_size(expected[i][0]).box_rows, expected[i][1]);
        assert_int_equal(shape_of_size(expected[i][0]).box_columns, expected[i][2]);
    }
    assert_int_equal(shape_of_size(7).size | shape_of_size(36).size | shape_of_size(0).size |
                         shape_of_box(1, 9).size,
                     0);
}

TEST(clashes_agree_with_the_oracle_in_every_shape)
{
    uint64_t seed = 1;
    for (int trial = 0; trial < 2000; trial++) {
        const int rows = 2 + (int)oracle_random(&seed, 4),
                  columns = 2 + (int)oracle_random(&seed, 4), size = rows * columns;
        struct oracle_grid puzzle = oracle_puzzle(&seed, rows, columns, size * size * 3 / 4);
        puzzle.cells[oracle_random(&seed, (unsigned)(size * size))] = 1;
        const struct shape shape = record_of(&puzzle, NULL).puzzle.shape;
        struct clash clash;
        assert_int_equal(find_clash(shape, puzzle.cells, &clash), oracle_clashes(&puzzle));
        if (!oracle_clashes(&puzzle))
            continue;
        assert_true(clash.first < clash.second &&
                    puzzle.cells[clash.first] == puzzle.cells[clash.second]);
        assert_int_equal(unit_of(shape, clash.kind, clash.first),
                         unit_of(shape, clash.kind, clash.second));
        assert_true(is_clashing(shape, puzzle.cells, clash.first));
    }
}

TEST(a_clash_names_the_digit_and_both_cells)
{
    struct oracle_grid puzzle = oracle_parse(CLASHING);
    struct record record = record_of(&puzzle, NULL);
    record_conclude(&record, 2, true);
    assert_int_equal(record.result.status, STATUS_INVALID);
    assert_string_equal(record.result.message, "5 appears twice in row 1: r1c1 and r1c3");
    free(record.result.message);
}

TEST(a_verdict_claims_only_what_was_proved)
{
    static const struct {
        uint64_t found, limit;
        bool exhausted, complete;
        enum status status;
    } cases[] = {
        {0, 2, true, true, STATUS_UNSOLVABLE}, {0, 2, false, false, STATUS_TIMEOUT},
        {1, 2, true, true, STATUS_UNIQUE},     {1, 2, false, false, STATUS_SOLVED},
        {1, 1, true, false, STATUS_SOLVED},    {3, 1, false, false, STATUS_SOLVED},
        {2, 2, true, false, STATUS_MULTIPLE},  {2, 3, true, true, STATUS_MULTIPLE},
    };
    struct oracle_grid puzzle = oracle_parse(EXAMPLE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct record record = record_of(&puzzle, NULL);
        record.result.solutions = cases[i].found;
        record_conclude(&record, cases[i].limit, cases[i].exhausted);
        assert_int_equal(record.result.status, cases[i].status);
        assert_int_equal(record.result.complete, cases[i].complete);
    }
}

RUN(T(boxes_are_the_squarest_and_wide), T(clashes_agree_with_the_oracle_in_every_shape),
    T(a_clash_names_the_digit_and_both_cells), T(a_verdict_claims_only_what_was_proved))
