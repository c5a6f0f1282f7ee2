#include "support/oracle.h"

#include <string.h>

int oracle_size(const struct oracle_grid *puzzle)
{
    return puzzle->box_rows * puzzle->box_columns;
}

/* The values that other cells of this one's row, column and box have. */
static uint32_t seen_from(const struct oracle_grid *p, int cell)
{
    const int n = oracle_size(p), row = cell / n, column = cell % n;
    const int top = row - row % p->box_rows, left = column - column % p->box_columns;
    uint32_t seen = 0;
    for (int k = 0; k < n; k++) {
        const int others[] = {row * n + k, k * n + column,
                              (top + k / p->box_columns) * n + left + k % p->box_columns};
        for (int i = 0; i < 3; i++)
            seen |= others[i] == cell ? 0 : 1U << p->cells[others[i]];
    }
    return seen & ~1U;
}

bool oracle_clashes(const struct oracle_grid *puzzle)
{
    for (int cell = 0; cell < oracle_size(puzzle) * oracle_size(puzzle); cell++)
        if (seen_from(puzzle, cell) >> puzzle->cells[cell] & 1)
            return true;
    return false;
}

static uint64_t count_from(struct oracle_grid *p, uint64_t limit)
{
    const int n = oracle_size(p);
    int best = -1, most_seen = -1;
    for (int cell = 0; cell < n * n && most_seen < n - 1; cell++)
        if (!p->cells[cell] && __builtin_popcount(seen_from(p, cell)) > most_seen)
            most_seen = __builtin_popcount(seen_from(p, best = cell));
    if (best < 0)
        return 1;
    uint64_t count = 0;
    const uint32_t seen = seen_from(p, best);
    for (int value = 1; value <= n && count < limit; value++)
        if (!(seen >> value & 1)) {
            p->cells[best] = (uint8_t)value;
            count += count_from(p, limit - count);
        }
    p->cells[best] = 0;
    return count;
}

uint64_t oracle_count(const struct oracle_grid *puzzle, uint64_t limit)
{
    struct oracle_grid copy = *puzzle;
    return oracle_clashes(puzzle) ? 0 : count_from(&copy, limit);
}

bool oracle_accepts(const struct oracle_grid *puzzle, const uint8_t *solution)
{
    const int n = oracle_size(puzzle);
    struct oracle_grid filled = *puzzle;
    for (int cell = 0; cell < n * n; cell++) {
        if (solution[cell] < 1 || solution[cell] > n ||
            (puzzle->cells[cell] && puzzle->cells[cell] != solution[cell]))
            return false;
        filled.cells[cell] = solution[cell];
    }
    return !oracle_clashes(&filled);
}

unsigned oracle_random(uint64_t *seed, unsigned bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(*seed >> 33) % bound;
}

static void shuffle(uint64_t *seed, int *items, int count)
{
    for (int i = 0; i < count; i++) {
        const int other = (int)oracle_random(seed, (unsigned)i + 1);
        items[i] = i;
        items[i] = items[other];
        items[other] = i;
    }
}

static void shuffle_lines(uint64_t *seed, int *lines, int groups, int each)
{
    int group_order[25], order[25];
    shuffle(seed, group_order, groups);
    for (int group = 0; group < groups; group++) {
        shuffle(seed, order, each);
        for (int k = 0; k < each; k++)
            lines[group * each + k] = group_order[group] * each + order[k];
    }
}

struct oracle_grid oracle_disguise(uint64_t *seed, const struct oracle_grid *puzzle)
{
    const int n = oracle_size(puzzle);
    int rows[25] = {0}, columns[25] = {0}, values[25] = {0};
    shuffle_lines(seed, rows, puzzle->box_columns, puzzle->box_rows);
    shuffle_lines(seed, columns, puzzle->box_rows, puzzle->box_columns);
    shuffle(seed, values, n);
    struct oracle_grid result = *puzzle;
    for (int cell = 0; cell < n * n; cell++) {
        const int value = puzzle->cells[rows[cell / n] * n + columns[cell % n]];
        result.cells[cell] = (uint8_t)(value ? values[value - 1] + 1 : 0);
    }
    return result;
}

struct oracle_grid oracle_parse(const char *text)
{
    struct oracle_grid puzzle = {3, 3, {0}};
    for (int cell = 0; cell < 81; cell++)
        puzzle.cells[cell] = (uint8_t)(text[cell] == '.' ? 0 : text[cell] - '0');
    return puzzle;
}

struct oracle_grid oracle_puzzle(uint64_t *seed, int box_rows, int box_columns, int blanks)
{
    const int n = box_rows * box_columns;
    struct oracle_grid full = {box_rows, box_columns, {0}};
    for (int cell = 0; cell < n * n; cell++)
        full.cells[cell] =
            (uint8_t)((cell / n % box_rows * box_columns + cell / n / box_rows + cell % n) % n + 1);
    if (n == 9 && oracle_random(seed, 4)) /* a grid with less pattern in it */
        full = oracle_parse(
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179");
    struct oracle_grid puzzle = oracle_disguise(seed, &full);
    int order[ORACLE_CELLS] = {0};
    shuffle(seed, order, n * n);
    for (int i = 0; i < blanks; i++)
        puzzle.cells[order[i]] = 0;
    /* Most wrong clues would simply clash, so try a few for one that does not. */
    for (int tries = oracle_random(seed, 4) == 0 ? 4 : 0; tries > 0; tries--) {
        puzzle.cells[order[0]] = (uint8_t)(1 + oracle_random(seed, (unsigned)n));
        if (!oracle_clashes(&puzzle))
            break;
    }
    return puzzle;
}
