/* cmocka, after the headers that it needs, and the puzzles that many tests use. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN(...)                                          \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define T(name) cmocka_unit_test(name)

#define assert_contains(text, part)                                            \
    do {                                                                       \
        const char *whole_ = (text);                                           \
        if (!whole_ || !strstr(whole_, part))                                  \
            fail_msg("'%s' is not in '%s'", part, whole_ ? whole_ : "(null)"); \
    } while (0)

#define EXAMPLE "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define SOLUTION "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
#define UNSOLVABLE \
    "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define CLASHING "535.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
#define HAS_847 "...4......5..8.2.6.....3...2...4....3......1...5.3.8.25...6.3.8..6....95..8......"
#define EMPTY "................................................................................."
