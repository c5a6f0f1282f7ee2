#include "solve/bands/product.h"

#include <string.h>

bool product_fits(const struct survey *survey)
{
    uint64_t signatures = 0;
    for (unsigned i = 0; i < 3; i++) {
        signatures += count_signatures(survey->stacks, i);
        if (survey->stacks[i].triples > MOST_TRIPLES)
            return false;
        for (unsigned band = 0; band < 3; band++)
            if (survey->stacks[i].box[band].count > MOST_PARTITIONS)
                return false;
    }
    return signatures <= MOST_SIGNATURES;
}

/* `tables` are those of the leading band and of the two that follow it, cyclically. */
static void list_triples(struct stack_triples *list, const struct survey *survey, unsigned stack,
                         unsigned leading_band, const struct table tables[3])
{
    const struct chute *chute = &survey->stacks[stack];
    const struct chute_box *first = &chute->box[leading_band],
                           *second = &chute->box[(leading_band + 1) % 3],
                           *third = &chute->box[(leading_band + 2) % 3];
    list->partitions = first->count;
    list->stride = tables[0].stride[stack];
    unsigned count = 0;
    for (unsigned i = 0; i < first->count; i++) {
        list->start[i] = count;
        partition next[COMPLETIONS];
        const unsigned completions = chute_completions(chute, leading_band, first->used[i], next);
        for (unsigned k = 0; k < completions; k++) {
            const partition last = third_partition(first->used[i], next[k]);
            list->triples[count++] = (struct triple){
                second->index[catalog_number(&survey->catalog, next[k])] * tables[1].stride[stack],
                third->index[catalog_number(&survey->catalog, last)] * tables[2].stride[stack],
            };
        }
    }
    list->start[first->count] = count;
}

/* Lists the innermost stack's triples for which a row of the leading band's table is not 0. */
static unsigned list_terms(struct product *product, const uint16_t *row)
{
    const struct stack_triples *inner = &product->stacks[0];
    uint16_t filled[MOST_PARTITIONS];
    unsigned filled_count = 0, count = 0;
    for (unsigned i = 0; i < inner->partitions; i++) {
        filled[filled_count] = (uint16_t)i;
        filled_count += row[i] != 0;
    }
    for (unsigned i = 0; i < filled_count; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): set just above
        for (unsigned k = inner->start[filled[i]]; k < inner->start[filled[i] + 1]; k++)
            product->terms[count++] = (struct term){inner->triples[k], row[filled[i]]};
    return count;
}

static uint64_t sum_terms(const struct term *terms, unsigned count, const uint16_t *second,
                          const uint16_t *third)
{
    uint64_t sum = 0;
#pragma GCC unroll 2
    for (unsigned i = 0; i < count; i++)
        sum += (uint64_t)terms[i].fillings * second[terms[i].triple.second] *
               third[terms[i].triple.third];
    return sum;
}

/*
 * Counts the solutions in which the leading band has the partitions x and y in the outer stacks. A
 * term is under 2^33, and a report is due long before 2^31 of them, so no sum overflows.
 */
static bool count_row(struct product *product, const struct table tables[3], unsigned x, unsigned y,
                      struct meter *meter)
{
    const struct stack_triples *middle = &product->stacks[1], *outer = &product->stacks[2];
    const unsigned terms =
        list_terms(product, tables[0].fillings + (x * outer->stride + y * middle->stride));
    for (unsigned i = outer->start[x]; terms && i < outer->start[x + 1]; i++) {
        const uint16_t *second = tables[1].fillings + outer->triples[i].second,
                       *third = tables[2].fillings + outer->triples[i].third;
        uint64_t sum = 0;
        for (unsigned k = middle->start[y]; k < middle->start[y + 1]; k++)
            sum += sum_terms(product->terms, terms, second + middle->triples[k].second,
                             third + middle->triples[k].third);
        if (!meter_add(meter, sum, (uint64_t)terms * (middle->start[y + 1] - middle->start[y])))
            return false;
    }
    return meter_add(meter, 0, product->stacks[0].partitions);
}

void product_count(struct product *product, const struct survey *survey, unsigned leading_band,
                   struct meter *meter)
{
    unsigned inner = 0; /* the stack with the most triples, for long innermost loops */
    for (unsigned stack = 1; stack < 3; stack++)
        if (survey->stacks[stack].triples > survey->stacks[inner].triples)
            inner = stack;

    struct table tables[3];
    uint16_t *space = product->fillings;
    for (unsigned i = 0; i < 3; i++) {
        const unsigned band = (leading_band + i) % 3;
        uint32_t size = 1;
        for (unsigned k = 0; k < 3; k++) {
            tables[i].stride[(inner + k) % 3] = size;
            size *= survey->stacks[(inner + k) % 3].box[band].count;
        }
        tables[i].fillings = memset(space, 0, size * sizeof *space);
        space += size;
        if (!tabulate(&product->tabulator, survey, band, &tables[i], meter))
            return;
    }
    for (unsigned k = 0; k < 3; k++)
        list_triples(&product->stacks[k], survey, (inner + k) % 3, leading_band, tables);
    for (unsigned x = 0; x < product->stacks[2].partitions; x++)
        for (unsigned y = 0; y < product->stacks[1].partitions; y++)
            if (!count_row(product, tables, x, y, meter))
                return;
}
