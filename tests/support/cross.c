/* The property tests of the engines, for a processor that has no cmocka at hand. */
#include <stdio.h>

#include "support/property.h"

int main(void)
{
    static const uint64_t limits[] = {1, 2, 300};
    int failed = 0, passed = 0;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const struct solve_options options = {
            .kernel = kernel_find("auto"), .limit = limits[i], .seed = i};
        *(count_random_disagreements(CLASSIC_SHAPE, 0, 60, 400, options, 2) ? &failed : &passed) +=
            1;
        *(count_random_disagreements(shape_of_size(12), 40, 80, 20, options, 2) ? &failed
                                                                                : &passed) += 1;
    }
    struct oracle_grid many = oracle_parse(
        "1234567894567891237891234562.4......3.5......8.7......5.2......6.1......9.8......");
    const struct solve_options counting = {.kernel = kernel_find("auto"), .limit = 100000};
    *(count_disagreements(&many, 1, counting, 2) ? &failed : &passed) += 1;
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
