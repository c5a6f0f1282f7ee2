#include "solve/bands/survey.h"

#include <string.h>

#include "base/macros.h"

/* Nanoseconds for each step of the work, fitted to timings of random puzzles. */
#define PER_SIGNATURE 0.3F
#define PER_FILLING 0.6F
#define PER_BOX_FILLING 5.0F
#define PER_ROW_PARTITION 100.0F
#define PER_ROW_TRIPLE 20.0F
#define PER_PAIR_OF_TRIPLES 4.0F
#define PER_PRODUCT 1.2F
#define PER_SPLIT_TRIPLE 40.0F

void survey_init(struct survey *survey)
{
    catalog_init(&survey->catalog);
    for (unsigned i = 0; i < 3; i++) {
        survey->bands[i].triples = survey->stacks[i].triples = 0;
        for (unsigned box = 0; box < 3; box++)
            survey->bands[i].box[box].allowed = survey->stacks[i].box[box].allowed = 0;
    }
}

/* Counts a box's fillings cell by cell, keeping only how many ways lead to each set of digits. */
static uint32_t count_fillings(const candidates *cells, unsigned band, unsigned stack)
{
    uint32_t ways[ALL_DIGITS + 1] = {1};
    uint16_t sets[ALL_DIGITS + 2] = {0};
    unsigned next = 0, count = 1;
    for (unsigned k = 0; k < 9; k++) {
        const candidates digits = cells[cell_of_box(band, stack, k / 3, k % 3)];
        for (const unsigned end = count; next < end; next++)
            EACH_BIT (digit, digits & ~(candidates)sets[next]) {
                const unsigned larger = sets[next] | 1U << digit;
                sets[count] = (uint16_t)larger;
                count += ways[larger] == 0;
                ways[larger] += ways[sets[next]];
            }
    }
    return ways[ALL_DIGITS];
}

static bool update_chute(struct chute *chute, const struct catalog *catalog,
                         const uint32_t allowed[3], struct meter *meter)
{
    bool changed = false;
    for (unsigned box = 0; box < 3; box++) {
        changed |= chute->box[box].allowed != allowed[box];
        chute->box[box].allowed = allowed[box];
    }
    if (changed)
        chute_analyse(chute, catalog);
    return chute->triples > 0 && meter_add(meter, 0, changed ? 8ULL * chute->triples : 0);
}

bool survey_take(struct survey *survey, const candidates *branch, struct meter *meter)
{
    memcpy(survey->cells, branch, sizeof survey->cells);
    uint32_t in_rows[3][3] = {0}, in_columns[3][3] = {0};
    for (unsigned row = 0; row < 9; row++)
        for (unsigned column = 0; column < 9; column++) {
            in_rows[row / 3][column / 3] |= branch[9 * row + column] << 9 * (row % 3);
            in_columns[column / 3][row / 3] |= branch[9 * row + column] << 9 * (column % 3);
        }
    for (unsigned i = 0; i < 3; i++)
        if (!update_chute(&survey->bands[i], &survey->catalog, in_rows[i], meter) ||
            !update_chute(&survey->stacks[i], &survey->catalog, in_columns[i], meter))
            return false;
    for (unsigned band = 0; band < 3; band++)
        for (unsigned stack = 0; stack < 3; stack++) {
            survey->box_fillings[band][stack] = count_fillings(branch, band, stack);
            if (survey->box_fillings[band][stack] == 0)
                return false;
        }
    return true;
}

static void swap(uint32_t *a, uint32_t *b)
{
    const uint32_t kept = *a;
    *a = *b;
    *b = kept;
}

void survey_transpose(struct survey *survey)
{
    for (unsigned cell = 0; cell < 81; cell++)
        if (cell < transposed_cell(cell))
            swap(&survey->cells[cell], &survey->cells[transposed_cell(cell)]);
    for (unsigned i = 0; i < 3; i++) {
        const struct chute band = survey->bands[i];
        survey->bands[i] = survey->stacks[i];
        survey->stacks[i] = band;
        swap(&survey->box_fillings[i][(i + 1) % 3], &survey->box_fillings[(i + 1) % 3][i]);
    }
}

/* The chance that a partition by rows and one by columns agree on a filling of the box. */
static float agreement(const struct survey *survey, unsigned band, unsigned stack)
{
    return (float)survey->box_fillings[band][stack] /
           (float)(survey->bands[band].box[stack].possible *
                   survey->stacks[stack].box[band].possible);
}

/* Takes the boxes to be independent, which seldom puts the solutions out by a factor of two. */
struct forecast survey_forecast(const struct survey *survey)
{
    const struct chute *stacks = survey->stacks;
    const float all_triples =
        (float)stacks[0].triples * (float)stacks[1].triples * (float)stacks[2].triples;
    struct forecast forecast = {.solutions = all_triples};
    float fillings[3]; /* for each signature */
    for (unsigned band = 0; band < 3; band++) {
        fillings[band] = (float)survey->bands[band].triples;
        float visited = 1; /* the share of its triples whose rows agree with some columns */
        for (unsigned stack = 0; stack < 3; stack++) {
            visited =
                MIN(visited, agreement(survey, band, stack) * (float)stacks[stack].box[band].count);
            fillings[band] *= agreement(survey, band, stack);
            forecast.tabulating[band] +=
                PER_BOX_FILLING * (float)survey->box_fillings[band][stack] +
                PER_ROW_PARTITION * (float)survey->bands[band].box[stack].count;
        }
        forecast.tabulating[band] +=
            PER_ROW_TRIPLE * visited * (float)survey->bands[band].triples +
            (float)count_signatures(stacks, band) * (PER_SIGNATURE + PER_FILLING * fillings[band]);
        forecast.solutions *= fillings[band];
        if (fillings[band] < fillings[forecast.sparsest_band])
            forecast.sparsest_band = band;
    }
    for (unsigned stack = 0; stack < 3; stack++)
        if (stacks[stack].triples > MOST_TRIPLES)
            forecast.splitting += PER_SPLIT_TRIPLE * (float)stacks[stack].triples;
    /* A signature that has a filling at all tends to have a few. */
    const float least = fillings[forecast.sparsest_band], filled_share = least / (least + 2);
    const uint32_t most = MAX(stacks[0].triples, MAX(stacks[1].triples, stacks[2].triples));
    forecast.multiplying =
        all_triples * (PER_PRODUCT * filled_share + PER_PAIR_OF_TRIPLES / (float)most);
    return forecast;
}
