#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "support/oracle.h"
#include "support/unit.h"
#include "symmetry/canon.h"
#include "symmetry/classes.h"
#include "symmetry/transform.h"

/* Every order of the columns, and under each every order of the rows that has not lost already. */
struct brute_force {
    uint8_t grid[9][9], trial[81], least[81];
    int rows[9], columns[9];
    uint32_t ties;
};

static bool may_follow(const int *lines, int count, int line)
{
    for (int i = 0; i < count; i++)
        if (lines[i] == line)
            return false;
    return count % 3 == 0 || lines[count - 1] / 3 == line / 3;
}

static void try_rows(struct brute_force *force, int count, const uint8_t *names_so_far)
{
    const int order = memcmp(force->trial, force->least, 9 * (size_t)count);
    if (order > 0)
        return;
    if (count == 9) {
        force->ties = order < 0 ? 1 : force->ties + 1;
        memcpy(force->least, force->trial, 81);
        return;
    }
    for (int row = 0; row < 9; row++) {
        if (!may_follow(force->rows, count, row))
            continue;
        uint8_t names[11]; /* the last counts the names given */
        memcpy(names, names_so_far, sizeof names);
        for (int i = 0; i < 9; i++) {
            const uint8_t digit = force->grid[row][force->columns[i]];
            if (digit && !names[digit])
                names[digit] = ++names[10];
            force->trial[9 * count + i] = names[digit];
        }
        force->rows[count] = row;
        try_rows(force, count + 1, names);
    }
}

static void try_columns(struct brute_force *force, int count)
{
    if (count == 9)
        try_rows(force, 0, (uint8_t[11]){0});
    for (int column = 0; column < 9 && count < 9; column++)
        if (may_follow(force->columns, count, column)) {
            force->columns[count] = column;
            try_columns(force, count + 1);
        }
}

static uint32_t assert_like_brute_force(const uint8_t *cells)
{
    struct brute_force force = {0};
    memset(force.least, 10, sizeof force.least);
    for (int transposed = 0; transposed < 2; transposed++) {
        for (int cell = 0; cell < 81; cell++)
            force.grid[cell / 9][cell % 9] = cells[transposed ? cell % 9 * 9 + cell / 9 : cell];
        try_columns(&force, 0);
    }
    uint8_t form[81];
    assert_int_equal(canonical_form(cells, form).automorphisms, force.ties);
    assert_memory_equal(form, force.least, 81);
    return force.ties;
}

/* By backtracking: the oracle's own full grids are all of one class. */
static bool fill(struct oracle_grid *grid, int cell, uint64_t *seed)
{
    if (cell == 81)
        return true;
    for (unsigned i = 0, first = oracle_random(seed, 9); i < 9; i++) {
        const uint8_t digit = (uint8_t)((first + i) % 9 + 1);
        bool taken = false;
        for (int k = 0; k < 9; k++)
            taken |= grid->cells[cell / 9 * 9 + k] == digit ||
                     grid->cells[k * 9 + cell % 9] == digit ||
                     grid->cells[cell / 27 * 27 + cell % 9 / 3 * 3 + k / 3 * 9 + k % 3] == digit;
        grid->cells[cell] = digit;
        if (!taken && fill(grid, cell + 1, seed))
            return true;
        grid->cells[cell] = 0;
    }
    return false;
}

static struct oracle_grid random_grid(uint64_t *seed, int clues)
{
    struct oracle_grid grid = oracle_parse(EMPTY);
    assert_true(fill(&grid, 0, seed));
    for (int left = 81; left > clues;) {
        uint8_t *cell = &grid.cells[oracle_random(seed, 81)];
        left -= *cell != 0;
        *cell = 0;
    }
    return grid;
}

/* The digit at each cell is a formula's, so that the grid is rich in automorphisms. */
static struct oracle_grid regular_grid(int in_band, int between_bands)
{
    struct oracle_grid grid = oracle_parse(EMPTY);
    for (int cell = 0; cell < 81; cell++)
        grid.cells[cell] =
            (uint8_t)((cell / 9 % 3 * in_band + cell / 27 * between_bands + cell % 9) % 9 + 1);
    return grid;
}

TEST(forms_match_a_brute_force_at_every_density)
{
    uint64_t seed = 1;
    for (int clues = 4; clues <= 81; clues++)
        assert_like_brute_force(random_grid(&seed, clues).cells);
    for (int i = 0; i < 20; i++) {
        assert_like_brute_force(random_grid(&seed, 17).cells);
        assert_like_brute_force(random_grid(&seed, 81).cells);
    }
}

TEST(grids_that_break_the_rules_have_forms_too)
{
    uint64_t seed = 2;
    for (int clues = 9; clues <= 81; clues += 4) {
        struct oracle_grid grid = random_grid(&seed, clues);
        for (int i = 0; i < clues / 4; i++)
            grid.cells[oracle_random(&seed, 81)] = (uint8_t)(1 + oracle_random(&seed, 3));
        assert_like_brute_force(grid.cells);
    }
    const struct oracle_grid latin_square = regular_grid(1, 3);
    assert_true(oracle_clashes(&latin_square));
    assert_true(assert_like_brute_force(latin_square.cells) > 1);
}

TEST(automorphisms_are_counted)
{
    uint64_t seed = 3;
    struct oracle_grid grid = regular_grid(3, 1);
    assert_int_equal(assert_like_brute_force(grid.cells), 54);
    for (int i = 0; i < 9; i++) { /* lines and digits vanish one by one */
        const unsigned gone = oracle_random(&seed, 9);
        for (unsigned cell = 0; cell < 81; cell++)
            if (gone == (unsigned[]){cell / 9, cell % 9, grid.cells[cell] - 1U}[i % 3])
                grid.cells[cell] = 0;
        assert_like_brute_force(oracle_disguise(&seed, &grid).cells);
    }
    uint8_t form[81];
    grid = oracle_parse(EMPTY);
    assert_int_equal(canonical_form(grid.cells, form).automorphisms, 3359232);
    assert_memory_equal(form, grid.cells, 81);
    grid.cells[40] = 7;
    assert_int_equal(canonical_form(grid.cells, form).automorphisms, 3359232 / 81);
    assert_int_equal(form[80], 1);
}

TEST(a_transformed_grid_keeps_its_form)
{
    uint64_t seed = 4;
    struct random random = {4};
    for (int i = 0; i < 820; i++) {
        const struct oracle_grid grid = random_grid(&seed, i % 82);
        const struct transform transform = random_transform(CLASSIC_SHAPE, &random);
        uint8_t image[81], form[81], image_form[81];
        transform_cells(&transform, grid.cells, image);
        assert_int_equal(canonical_form(grid.cells, form).automorphisms,
                         canonical_form(image, image_form).automorphisms);
        assert_memory_equal(form, image_form, 81);
    }
}

TEST(transforms_keep_the_rules_of_any_shape)
{
    static const int boxes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 5}, {3, 4}, {4, 4}, {5, 5}};
    uint64_t seed = 5;
    struct random random = {5};
    for (int i = 0; i < 70; i++) {
        const int rows = boxes[i % 7][0], columns = boxes[i % 7][1];
        const struct oracle_grid grid = oracle_puzzle(&seed, rows, columns, 0);
        struct oracle_grid image = grid;
        const struct transform transform = random_transform(shape_of_box(rows, columns), &random);
        transform_cells(&transform, grid.cells, image.cells);
        assert_int_equal(oracle_accepts(&image, image.cells), oracle_accepts(&grid, grid.cells));
    }
}

TEST(every_transform_is_drawn)
{
    /* Three clues in an L have 8 automorphisms: a reflection, and swaps of the blank lines. */
    static const uint8_t grid[16] = {1, 2, 0, 0, 0, 3};
    enum { IMAGES = 2 * 8 * 8 * 24 / 8 };
    struct random random = {6};
    struct class_set images = {0};
    for (int i = 0; i < 30 * IMAGES; i++) {
        const struct transform transform = random_transform(shape_of_size(4), &random);
        uint8_t image[81] = {0};
        transform_cells(&transform, grid, image);
        const struct class_key key = class_key_of(image);
        class_set_add(&images, &key, &(uint32_t){0});
    }
    assert_int_equal(images.count, IMAGES);
    class_set_free(&images);
}

/* Enough keys for some of their 31-bit hashes to be equal. */
TEST(the_set_is_exact_and_small)
{
    enum { KEYS = 200000 };
    struct class_set set = {0};
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < KEYS; i++) {
            struct class_key key = {0};
            key.rows[i % 9] = i + 1;
            uint32_t number;
            assert_int_equal(class_set_add(&set, &key, &number), pass ? CLASS_KNOWN : CLASS_NEW);
            assert_int_equal(number, i);
        }
    assert_in_range(malloc_usable_size(set.slots), 8 * KEYS, 13 * KEYS);
    class_set_free(&set);
}

RUN(T(forms_match_a_brute_force_at_every_density), T(grids_that_break_the_rules_have_forms_too),
    T(automorphisms_are_counted), T(a_transformed_grid_keeps_its_form),
    T(transforms_keep_the_rules_of_any_shape), T(every_transform_is_drawn),
    T(the_set_is_exact_and_small))
