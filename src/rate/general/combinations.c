#include "rate/general/combinations.h"

enum { MOST_CELLS_PERMUTED = 5 };

struct open_cage open_cage(const struct pencil_grid *grid, const struct rule *cage)
{
    struct open_cage open = {.rule = cage, .sum = cage->value};
    for (unsigned i = 0; i < cage->count; i++) {
        const uint8_t cell = cage->cells[i], value = grid->values[cell];
        open.sum -= value;
        open.placed |= 1U << value >> 1;
        open.marked |= grid->digits[cell];
        if (!value)
            open.cells[open.count++] = cell;
    }
    return open;
}

static void combine(members chosen, members digits, int count, int sum, struct digit_sets *found)
{
    if (count == 1) {
        if (sum >= 1 && sum <= MAX_VARIANT_SIZE && digits >> (sum - 1) & 1)
            found->sets[found->count++] = chosen | 1U << (sum - 1);
        return;
    }
    for (; digits; digits &= digits - 1) {
        const int least = (int)first_of(digits) + 1;
        if (count * least + count * (count - 1) / 2 > sum)
            return;
        combine(chosen | (digits & -digits), digits & (digits - 1), count - 1, sum - least, found);
    }
}

void list_combinations(const struct open_cage *cage, members digits, struct digit_sets *found)
{
    found->count = 0;
    if (cage->count)
        combine(0, digits, (int)cage->count, cage->sum, found);
}

static bool permute(const members *marks, unsigned count, members set, members *fitting)
{
    bool fits = count == 0;
    EACH_BIT (digit, count ? set & *marks : 0)
        if (permute(marks + 1, count - 1, set & ~(1U << digit), fitting + 1)) {
            *fitting |= 1U << digit;
            fits = true;
        }
    return fits;
}

bool fit_combination(const struct pencil_grid *grid, const struct open_cage *cage, members set,
                     members *fitting)
{
    members marks[MAX_VARIANT_SIZE];
    for (unsigned i = 0; i < cage->count; i++)
        if (!(marks[i] = grid->digits[cage->cells[i]] & set))
            return false;
    if (cage->count <= MOST_CELLS_PERMUTED)
        return permute(marks, cage->count, set, fitting);
    for (unsigned i = 0; i < cage->count; i++)
        fitting[i] |= marks[i];
    return true;
}

void list_fitting(const struct pencil_grid *grid, const struct open_cage *cage,
                  struct digit_sets *found, members *fitting)
{
    unsigned kept = 0;
    memset(fitting, 0, cage->count * sizeof *fitting);
    list_combinations(cage, cage->marked, found);
    for (unsigned i = 0; i < found->count; i++)
        if (fit_combination(grid, cage, found->sets[i], fitting))
            found->sets[kept++] = found->sets[i];
    found->count = kept;
}
