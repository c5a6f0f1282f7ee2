/* Counting by bands, against the oracle, the lanes and published counts. */
#include <string.h>

#include "base/macros.h"
#include "grid/result.h"
#include "solve/engines.h"
#include "solve/lanes/kernel.h"
#include "support/oracle.h"
#include "support/unit.h"

#define FULL_BAND "123456789456789123789123456"
#define BAND_AND_COLUMN FULL_BAND "2........5........8........3........6........9........"

enum { MOST_GIFTS = 12 };

/* Stands in for the pool: takes a few branches if `sharing`, and searches them afterwards. */
struct host {
    struct search search;
    struct oracle_grid puzzle;
    bool sharing, stopped;
    uint64_t solutions, shown, polls, stop_at_poll;
    size_t count;
    candidates branches[1 + MOST_GIFTS][81];
};

static enum order poll(struct search *search)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    assert_false(host->stopped);
    host->stopped = ++host->polls == host->stop_at_poll;
    if (host->stopped)
        return ORDER_STOP;
    return host->sharing && host->count <= MOST_GIFTS ? ORDER_SHARE : ORDER_GO_ON;
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    assert_false(host->stopped);
    assert_true(cells ? oracle_accepts(&host->puzzle, cells) : search->shown_one);
    for (unsigned cell = 0; cells && cell < 81; cell++)
        assert_true(search->branch[cell] >> (cells[cell] - 1) & 1);
    host->shown += cells != NULL;
    host->solutions += count;
    host->stopped = host->solutions >= search->limit;
    return !host->stopped;
}

static bool give(struct search *search, const candidates *branch)
{
    struct host *host = CONTAINER_OF(search, struct host, search);
    memcpy(host->branches[host->count++], branch, sizeof *host->branches);
    return true;
}

static struct host host_for(struct oracle_grid puzzle, bool sharing)
{
    struct host host = {.puzzle = puzzle, .sharing = sharing, .count = 1};
    host.search = (struct search){.shape = CLASSIC_SHAPE,
                                  .kernel = kernel_find("auto"),
                                  .limit = ALL_SOLUTIONS,
                                  .poll = poll,
                                  .found = found,
                                  .give = give};
    for (unsigned cell = 0; cell < 81; cell++)
        host.branches[0][cell] = puzzle.cells[cell] ? 1U << (puzzle.cells[cell] - 1) : 511;
    return host;
}

static enum ending run(engine *search, struct host *host)
{
    enum ending ending = ENDING_EXHAUSTED;
    for (size_t i = 0; i < host->count && ending == ENDING_EXHAUSTED; i++) {
        host->search.branch = host->branches[i];
        host->search.shown_one = false;
        ending = search(&host->search);
    }
    return ending;
}

static uint64_t count_with(engine *search, struct host host)
{
    assert_int_equal(run(search, &host), ENDING_EXHAUSTED);
    assert_int_equal(host.shown > 0, host.solutions > 0);
    return host.solutions;
}

static struct oracle_grid transposed(struct oracle_grid puzzle)
{
    struct oracle_grid turned = puzzle;
    for (unsigned cell = 0; cell < 81; cell++)
        turned.cells[cell] = puzzle.cells[cell % 9 * 9 + cell / 9];
    return turned;
}

TEST(short_counts_agree_with_the_oracle)
{
    uint64_t seed = 1, all = 0, unsolvable = 0;
    for (int i = 0; i < 200; i++) {
        const struct oracle_grid puzzle = oracle_puzzle(&seed, 3, 3, i < 20 ? 2 * i : 44 + i % 10);
        const uint64_t count = oracle_count(&puzzle, ALL_SOLUTIONS);
        assert_int_equal(count_with(search_bands, host_for(puzzle, i % 2)), count);
        all += count;
        unsolvable += count == 0;
    }
    assert_true(all > 5000 && unsolvable > 10);
}

TEST(longer_counts_and_pencil_marks_agree_with_the_lanes)
{
    uint64_t seed = 2, all = 0;
    for (int i = 0; i < 24; i++) {
        const int removals = i % 3 * 40;
        struct host host = host_for(oracle_puzzle(&seed, 3, 3, 58 + removals / 25), false);
        for (int k = 0; k < removals; k++) {
            const unsigned cell = oracle_random(&seed, 81);
            if (!host.puzzle.cells[cell])
                host.branches[0][cell] &= ~(1U << oracle_random(&seed, 9));
        }
        const uint64_t count = count_with(search_lanes, host);
        assert_int_equal(count_with(search_bands_or_lanes, host), count);
        host.sharing = true;
        assert_int_equal(count_with(search_bands, host), count);
        all += count;
    }
    assert_true(all > 100000);
}

TEST(a_long_count_is_the_same_however_it_is_turned_or_shared)
{
    uint64_t seed = 3, all = 0, gifts = 0;
    for (int i = 0; i < 6; i++) {
        const struct oracle_grid puzzle = oracle_puzzle(&seed, 3, 3, 63 + i % 3);
        const uint64_t count = count_with(search_bands, host_for(puzzle, false));
        for (int turned = 0; turned < 2; turned++) {
            const struct oracle_grid other = oracle_disguise(&seed, &puzzle);
            struct host host = host_for(turned ? transposed(other) : other, true);
            assert_int_equal(run(search_bands, &host), ENDING_EXHAUSTED);
            assert_int_equal(host.solutions, count);
            gifts += host.count - 1;
        }
        all += count;
    }
    assert_true(all > 100000000 && gifts > 20);
}

/* Felgenhauer and Jarvis give 108,374,976 for this band, up to 72 orders of the lower rows. */
TEST(a_full_band_has_the_published_count)
{
    const struct oracle_grid band =
        oracle_parse(FULL_BAND "......................................................");
    assert_int_equal(count_with(search_bands, host_for(band, false)), 72 * 108374976ULL);
    assert_int_equal(count_with(search_bands_or_lanes, host_for(transposed(band), true)),
                     72 * 108374976ULL);
}

TEST(an_empty_band_is_not_turned_into_a_stack_that_must_be_split)
{
    const struct oracle_grid puzzle = oracle_parse(
        "3.9...4.67.154...326..381...92.6.8..8.6.25.19...8.7.62...........................");
    for (int turned = 0; turned < 2; turned++) {
        struct host host = host_for(turned ? transposed(puzzle) : puzzle, false);
        host.search.branch = host.branches[0];
        host.search.shown_one = true;
        assert_int_equal(search_bands(&host.search), ENDING_EXHAUSTED);
        assert_int_equal(host.search.guesses, 0);
    }
}

TEST(a_count_of_a_few_milliseconds_is_shared)
{
    struct host host = host_for(
        oracle_parse(
            "....8...4.9......2........6369752148........7.....8..9........5.2..7...3........1"),
        true);
    assert_int_equal(run(search_bands_or_lanes, &host), ENDING_EXHAUSTED);
    assert_int_equal(host.solutions, 128689268);
    assert_true(host.count > 1);
}

TEST(it_stops_at_any_poll_with_a_lower_bound)
{
    struct host whole = host_for(oracle_parse(BAND_AND_COLUMN), false);
    assert_int_equal(run(search_bands, &whole), ENDING_EXHAUSTED);
    assert_int_equal(whole.solutions, 6696000);
    assert_true(whole.polls > 3);
    for (uint64_t last = 1; last <= whole.polls; last++) {
        struct host host = host_for(whole.puzzle, false);
        host.stop_at_poll = last;
        assert_int_equal(run(search_bands, &host), ENDING_STOPPED);
        assert_in_range(host.solutions, 0, whole.solutions);
    }
}

TEST(the_empty_grid_reports_as_it_goes_and_stops_at_a_limit)
{
    static const uint64_t limits[] = {1000, 1ULL << 40};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct host host = host_for(oracle_parse(EMPTY), false);
        host.search.limit = limits[i];
        assert_int_equal(run(search_bands_or_lanes, &host), ENDING_STOPPED);
        assert_in_range(host.solutions, limits[i], 16 * limits[i]);
    }
}

TEST(a_listing_shows_every_solution)
{
    struct host host = host_for(oracle_parse(HAS_847), false);
    host.search.listing = true;
    assert_int_equal(run(search_bands_or_lanes, &host), ENDING_EXHAUSTED);
    assert_int_equal(host.shown, 847);
}

RUN(T(short_counts_agree_with_the_oracle), T(longer_counts_and_pencil_marks_agree_with_the_lanes),
    T(a_long_count_is_the_same_however_it_is_turned_or_shared),
    T(a_full_band_has_the_published_count),
    T(an_empty_band_is_not_turned_into_a_stack_that_must_be_split),
    T(a_count_of_a_few_milliseconds_is_shared), T(it_stops_at_any_poll_with_a_lower_bound),
    T(the_empty_grid_reports_as_it_goes_and_stops_at_a_limit), T(a_listing_shows_every_solution))
