/* The pool: its turns, and its answers against the oracle. */
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io.h"
#include "base/latch.h"
#include "pool/cpus.h"
#include "support/property.h"
#include "support/unit.h"

static const char *const kernels[] = {"portable", "auto"};

TEST(every_kernel_and_thread_count_agrees_with_the_oracle)
{
    static const uint64_t limits[] = {1, 2, 3, 100};
    static const unsigned threads[] = {1, 2, 7};
    for (size_t k = 0; k < COUNT_OF(kernels); k++)
        for (size_t t = 0; t < COUNT_OF(threads); t++)
            for (size_t l = 0; l < COUNT_OF(limits); l++) {
                const struct solve_options options = {.kernel = kernel_find(kernels[k]),
                                                      .limit = limits[l],
                                                      .seed = 100 * k + 10 * t + l};
                assert_int_equal(count_random_disagreements(CLASSIC_SHAPE, 0, 62,
                                                            limits[l] > 3 ? 100 : 600, options,
                                                            threads[t]),
                                 0);
            }
}

TEST(every_method_agrees_with_the_oracle_in_every_size)
{
    for (unsigned size = MIN_SIZE; size <= MAX_SIZE; size++) {
        struct shape shape = shape_of_size(size);
        for (enum method method = METHOD_AUTO; shape.size && method < METHOD_LOCAL_SEARCH;
             method++) {
            const struct solve_options options = {
                .kernel = kernel_find("auto"), .method = method, .limit = 20, .seed = size};
            const int cells = (int)shape_cells(shape), most = size < 9    ? cells * 2 / 3
                                                              : size < 16 ? cells / 2
                                                                          : cells / 3;
            assert_int_equal(
                count_random_disagreements(shape, most / 2, most, size < 16 ? 40 : 6, options, 3),
                0);
            shape = shape_of_box(shape.box_columns, shape.box_rows);
        }
    }
}

static struct record solve_one(struct oracle_grid puzzle, struct solve_options options,
                               unsigned threads)
{
    uint8_t solution[MAX_CELLS + CELLS_SLACK];
    struct record record = record_of(&puzzle, solution);
    struct pool *pool = pool_create(threads);
    assert_true(solve_and_wait(pool, &options, &record, 1));
    assert_true(record.result.solutions == 0 || oracle_accepts(&puzzle, solution));
    pool_destroy(pool);
    free(record.result.message);
    record.result.message = NULL;
    record.puzzle.cells = record.result.solution = NULL;
    return record;
}

TEST(a_split_count_is_exact_and_stops_at_its_limit)
{
    /* A textbook method gives the count that the lanes must reach. */
    struct oracle_grid puzzle = oracle_parse(
        "1234567894567891237891234562.4......3.5......8.7......5........6........9........");
    struct solve_options options = {kernel_find("auto"), METHOD_CSP_HEURISTICS, ALL_SOLUTIONS,
                                    FOREVER, 0};
    const uint64_t expected = solve_one(puzzle, options, 1).result.solutions;
    assert_in_range(expected, 100000, 1000000);
    options.method = METHOD_AUTO;
    for (unsigned threads = 1; threads <= 7; threads += 3) {
        options.kernel = kernel_find(kernels[threads % 2]);
        options.limit = ALL_SOLUTIONS;
        const struct record all = solve_one(puzzle, options, threads);
        assert_true(all.result.solutions == expected && all.result.complete);
        options.limit = expected - 1;
        const struct record some = solve_one(puzzle, options, threads);
        assert_true(some.result.solutions == expected - 1 && !some.result.complete);
    }
}

TEST(a_timeout_keeps_what_was_found)
{
    const struct solve_options options = {kernel_find("auto"), METHOD_AUTO, ALL_SOLUTIONS, 1, 0};
    const struct record record = solve_one(oracle_parse(EMPTY), options, 2);
    assert_true(record.result.status == STATUS_MULTIPLE && !record.result.complete &&
                record.result.solutions > 2);
}

TEST(a_puzzle_that_goes_badly_in_lanes_moves_on)
{
    const struct oracle_grid slow = oracle_parse(
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........");
    const struct solve_options options = {kernel_find("auto"), METHOD_AUTO, 2, FOREVER, 0};
    uint64_t seed = 1;
    for (int i = 0; i < 30; i++) {
        const struct record record = solve_one(oracle_disguise(&seed, &slow), options, 1);
        assert_int_equal(record.result.status, STATUS_UNSOLVABLE);
        assert_in_range(record.result.guesses, 0, 10000);
    }
}

struct probe {
    struct queue queue;
    struct work work;
    struct latch started, finished;
};

static void spin_until_cancelled(struct work *work, struct worker *worker)
{
    struct probe *probe = CONTAINER_OF(work, struct probe, work);
    latch_open(&probe->started);
    while (!probe->queue.cancelled)
        worker_yield(worker);
}

static void note_finished(struct queue *queue)
{
    latch_open(&CONTAINER_OF(queue, struct probe, queue)->finished);
}

struct errand {
    struct work work;
    struct latch started, *awaited;
    pthread_t thread;
};

static void run_errand(struct work *work, struct worker *worker MAYBE_UNUSED)
{
    struct errand *errand = CONTAINER_OF(work, struct errand, work);
    errand->thread = pthread_self();
    latch_open(&errand->started);
    latch_wait(errand->awaited, FOREVER);
}

/* Each errand waits for the other to start, so it takes two threads. */
TEST(the_caller_works_first_and_stays_until_the_others_have_finished)
{
    struct pool *pool = pool_create_with_caller(2);
    struct probe probe = {.finished = CLOSED_LATCH};
    struct errand errands[2];
    for (size_t i = 0; i < 2; i++)
        errands[i] = (struct errand){
            .work.run = run_errand, .started = CLOSED_LATCH, .awaited = &errands[1 - i].started};
    queue_init(&probe.queue, pool, note_finished);
    for (size_t i = 0; i < 2; i++)
        queue_submit(&probe.queue, &errands[i].work, RANK_FIRST);
    pool_work_here(pool);
    assert_true(latch_wait(&probe.finished, 0));
    assert_true(pthread_equal(errands[0].thread, pthread_self()));
    assert_false(pthread_equal(errands[1].thread, pthread_self()));
    pool_destroy(pool);
}

TEST(endless_tasks_take_turns_on_one_processor)
{
    struct pool *pool = pool_create(1);
    struct probe probes[6];
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        probes[i] = (struct probe){
            .work.run = spin_until_cancelled, .started = CLOSED_LATCH, .finished = CLOSED_LATCH};
        queue_init(&probes[i].queue, pool, note_finished);
        queue_submit(&probes[i].queue, &probes[i].work, RANK_FIRST);
        assert_true(latch_wait(&probes[i].started, 60 * SECOND));
        assert_false(pool_is_hungry(pool));
    }
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        probes[i].queue.cancelled = true;
        assert_true(latch_wait(&probes[i].finished, 60 * SECOND));
    }
    pool_destroy(pool);
}

TEST(gathered_tasks_wait_for_the_end_of_the_burst)
{
    struct pool *pool = pool_create(1);
    struct probe probe = {
        .work.run = spin_until_cancelled, .started = CLOSED_LATCH, .finished = CLOSED_LATCH};
    queue_init(&probe.queue, pool, note_finished);
    probe.queue.cancelled = true;
    pool_gather(pool, true);
    queue_submit(&probe.queue, &probe.work, RANK_FIRST);
    assert_ptr_equal(TAILQ_FIRST(&probe.queue.waiting), &probe.work);
    pool_gather(pool, false);
    assert_true(latch_wait(&probe.finished, 60 * SECOND));
    pool_destroy(pool);
}

TEST(the_tightest_cgroup_quota_counts)
{
    static const char *const folders[] = {"a", "a/b", "cpu", "cpu/old"};
    static const char *const files[][2] = {{"a/cpu.max", "250000 100000\n"},
                                           {"a/b/cpu.max", "max 100000\n"},
                                           {"cpu/old/cpu.cfs_quota_us", "50000\n"},
                                           {"cpu/old/cpu.cfs_period_us", "100000\n"}};
    char root[] = "/tmp/sudokud-test-XXXXXX";
    const int fd = open(mkdtemp(root), O_RDONLY);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        assert_int_equal(mkdirat(fd, folders[i], 0700), 0);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(
            write_file(fd, files[i][0],
                       &(struct text){.data = (char *)files[i][1], .length = strlen(files[i][1])},
                       false),
            0);

    assert_int_equal(cpus_in_quota("0::/a/b\n", root), 3);
    assert_int_equal(cpus_in_quota("4:cpuset:/a\n3:cpu,cpuacct:/old\n", root), 1);
    assert_int_equal(cpus_in_quota("0::/\n4:cpuset:/old\n", root), UINT_MAX);

    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(unlinkat(fd, files[i][0], 0), 0);
    for (size_t i = COUNT_OF(folders); i > 0; i--)
        assert_int_equal(unlinkat(fd, folders[i - 1], AT_REMOVEDIR), 0);
    assert_int_equal(close(fd) | rmdir(root), 0);
}

RUN(T(every_kernel_and_thread_count_agrees_with_the_oracle),
    T(every_method_agrees_with_the_oracle_in_every_size),
    T(a_split_count_is_exact_and_stops_at_its_limit), T(a_timeout_keeps_what_was_found),
    T(a_puzzle_that_goes_badly_in_lanes_moves_on),
    T(the_caller_works_first_and_stays_until_the_others_have_finished),
    T(endless_tasks_take_turns_on_one_processor), T(gathered_tasks_wait_for_the_end_of_the_burst),
    T(the_tightest_cgroup_quota_counts))
