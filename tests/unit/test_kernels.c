/* Every kernel that this processor can run, and the widest one's logic on any processor. */
#include "solve/lanes/stream.h"
#include "solve/lanes/walk.h"
#include "support/kernel_wide.h"
#include "support/property.h"
#include "support/unit.h"

enum { MOST_KERNELS = 4 };

/* The portable one comes first. */
static size_t find_kernels(const struct kernel *kernels[MOST_KERNELS])
{
    static const char *const names[] = {"avx2", "avx512"};
    size_t count = 0;
    kernels[count++] = &kernel_portable;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if ((kernels[count] = kernel_find(names[i])))
            count++;
    kernels[count] = &kernel_wide;
    return count + 1;
}

static struct walk *new_walk(const struct kernel *kernel)
{
    struct walk *walk = aligned_alloc(_Alignof(struct walk), sizeof *walk);
    assert_non_null(walk);
    walk_init(walk, kernel);
    return walk;
}

static struct node node_in(const struct walk *walk, size_t lane)
{
    struct node node;
    for (size_t i = 0; i < sizeof node; i++)
        ((uint8_t *)&node)[i] = walk->lanes.sheet[sheet_offset(walk->kernel->lanes, lane, i)];
    return node;
}

TEST(auto_is_the_widest_kernel_that_runs_here)
{
    const struct kernel *kernels[MOST_KERNELS];
    const size_t count = find_kernels(kernels);
    assert_ptr_equal(kernel_find("auto"), kernels[count - 2]);
    assert_ptr_equal(kernel_find("portable"), &kernel_portable);
    assert_null(kernel_find("mmx"));
}

TEST(every_kernel_encodes_and_decodes_alike)
{
    const struct kernel *kernels[MOST_KERNELS];
    const size_t count = find_kernels(kernels);
    for (size_t k = 0; k < count; k++) {
        struct walk *walk = new_walk(kernels[k]);
        uint64_t seed = 1;
        for (unsigned lane = 0; lane < kernels[k]->lanes; lane++) {
            struct oracle_grid grid = oracle_puzzle(&seed, 3, 3, lane % 2 ? (int)lane % 82 : 0);
            memset(grid.cells + 81, (int)lane, CELLS_SLACK);
            walk_start(walk, lane, grid.cells);
            struct node expected, node = node_in(walk, lane);
            node_of_clues(&expected, grid.cells);
            assert_memory_equal(&node, &expected, sizeof node);
            if (memchr(grid.cells, 0, 81) || oracle_clashes(&grid))
                continue;
            uint8_t cells[81 + CELLS_SLACK];
            kernels[k]->get_solution(&walk->lanes, lane, cells);
            assert_memory_equal(cells, grid.cells, 81);
        }
        free(walk);
    }
}

/* The clues as candidates; if `with_marks`, some other cells lose a digit each. */
static void random_candidates(uint64_t *seed, bool with_marks, candidates allowed[81])
{
    struct oracle_grid grid = oracle_puzzle(seed, 3, 3, 35 + (int)oracle_random(seed, 30));
    for (int cell = 0; cell < 81; cell++) {
        allowed[cell] = grid.cells[cell] ? 1U << (grid.cells[cell] - 1) : 511;
        if (with_marks && !grid.cells[cell] && oracle_random(seed, 8) == 0)
            allowed[cell] ^= 1U << oracle_random(seed, 9);
    }
}

/* Lane l holds what lane l % 128 does in the portable kernel's walk, moved on by l / 128. */
static void compare_rounds(const struct kernel *kernel, candidates (*allowed)[81])
{
    struct walk *ours = new_walk(kernel), *portable = new_walk(&kernel_portable);
    for (unsigned lane = 0; lane < kernel->lanes; lane++) {
        walk_start_from(ours, lane, allowed[(lane + lane / 128) % 128]);
        walk_start_from(portable, lane % 128, allowed[lane % 128]);
    }
    for (int round = 0; round < 4; round++) {
        const struct round_outcome a = walk_round(ours, SEE_SOME),
                                   b = walk_round(portable, SEE_SOME);
        for (unsigned lane = 0; lane < kernel->lanes; lane++) {
            const unsigned twin = (lane + lane / 128) % 128;
            assert_int_equal(lane_in(&a.dead, lane), lane_in(&b.dead, twin));
            assert_int_equal(lane_in(&a.solved, lane), lane_in(&b.solved, twin));
            assert_int_equal(lane_in(&a.stuck, lane), lane_in(&b.stuck, twin));
            assert_int_equal(lane_in(&a.mirrored, lane), lane_in(&b.mirrored, twin));
            const struct node x = node_in(ours, lane), y = node_in(portable, twin);
            assert_memory_equal(&x, &y, sizeof x);
        }
    }
    free(ours);
    free(portable);
}

TEST(every_kernel_makes_the_same_rounds_in_every_lane)
{
    const struct kernel *kernels[MOST_KERNELS];
    const size_t count = find_kernels(kernels);
    static candidates allowed[128][81];
    uint64_t seed = 2;
    for (int with_marks = 0; with_marks < 2; with_marks++) {
        for (int i = 0; i < 128; i++)
            random_candidates(&seed, with_marks && i % 2, allowed[i]);
        for (size_t k = 1; k < count; k++)
            compare_rounds(kernels[k], allowed);
    }
}

/* Beside arrays of numbers, each of which is also written in its node. */
TEST(the_stacks_share_their_pool_and_lose_no_slot)
{
    enum { STACKS = 2 * SPARE_LISTS + 1, DEPTH = 6 };
    struct walk *walk = new_walk(&kernel_portable);
    struct stacks *stacks = &walk->lanes.stacks;
    uint64_t seed = 3, plain[STACKS][DEPTH];
    size_t depth[STACKS] = {0};
    for (uint64_t step = 0; step < 50000; step++) {
        const size_t lane = oracle_random(&seed, STACKS), action = oracle_random(&seed, 10);
        assert_int_equal(stack_is_empty(stacks, lane), depth[lane] == 0);
        if (action == 0) {
            stack_clear(stacks, lane);
            depth[lane] = 0;
        } else if (action < 3 && depth[lane]) {
            assert_int_equal(load_word(stack_take_oldest(stacks, lane)), plain[lane][0]);
            memmove(plain[lane], plain[lane] + 1, --depth[lane] * sizeof **plain);
        } else if (action < 5 && depth[lane]) {
            assert_int_equal(load_word(&stacks->node[stacks->top[lane]]),
                             plain[lane][--depth[lane]]);
            stack_pop(stacks, lane);
        } else if (depth[lane] < DEPTH) {
            store_word(stack_push(stacks, lane), plain[lane][depth[lane]++] = step);
        }
    }
    assert_in_range(stacks->untouched - MAX_LANES, DEPTH, STACKS * DEPTH);
    free(walk);
}

TEST(every_kernel_agrees_with_the_oracle)
{
    const struct kernel *kernels[MOST_KERNELS];
    const size_t count = find_kernels(kernels);
    for (size_t k = 0; k < count; k++) {
        const struct solve_options options = {.kernel = kernels[k], .limit = 5, .seed = k};
        assert_int_equal(count_random_disagreements(CLASSIC_SHAPE, 0, 58, 600, options, 1), 0);
    }
}

static void do_nothing(struct stream_batch *batch)
{
    (void)batch;
}

static void solve_in_stream(const struct kernel *kernel, struct record *records, size_t count)
{
    const atomic_bool cancelled = false;
    struct stream_batch batch = {.records = records,
                                 .count = count,
                                 .limit = 2,
                                 .cancelled = &cancelled,
                                 .done = do_nothing};
    struct stream *stream = stream_create(kernel);
    assert_non_null(stream);
    stream_add(stream, &batch);
    while (stream_step(stream))
        continue;
    while (stream_drain(stream))
        continue;
    stream_destroy(stream);
}

/* The same open puzzles come again and again, with a few of other kinds among them. */
TEST(a_run_of_open_puzzles_takes_fewer_guesses_and_keeps_every_verdict)
{
    enum { KINDS = 100, OTHERS = 3, COUNT = 40 * KINDS, LATER = 25 * KINDS };
    static struct oracle_grid puzzles[KINDS];
    static struct record records[COUNT];
    static uint8_t solutions[COUNT][81 + CELLS_SLACK];
    const struct oracle_grid open = oracle_parse(
        "...851....2.934....8.276..........41.......57......9..847362...163549...259187...");
    uint64_t seed = 5, counts[KINDS];
    for (size_t i = 0; i < KINDS; i++) {
        puzzles[i] = i < OTHERS ? oracle_puzzle(&seed, 3, 3, 35 + 10 * (int)i)
                                : oracle_disguise(&seed, &open);
        counts[i] = oracle_count(&puzzles[i], 2);
    }
    const struct kernel *kernels[MOST_KERNELS];
    for (size_t k = find_kernels(kernels); k-- > 0;) {
        for (size_t i = 0; i < COUNT; i++)
            records[i] = (struct record){
                .puzzle = {.cells = puzzles[i % KINDS].cells, .shape = CLASSIC_SHAPE},
                .result = {.solution = solutions[i], .status = STATUS_PENDING}};
        solve_in_stream(kernels[k], records, COUNT);
        uint64_t at_first = 0, later = 0;
        for (size_t i = 0; i < KINDS; i++) {
            at_first += records[i].result.guesses;
            later += records[LATER + i].result.guesses;
        }
        assert_in_range(later, KINDS, at_first * 9 / 10);
        for (size_t i = 0; i < COUNT; i++) {
            assert_false(is_pending(&records[i]));
            assert_int_equal(records[i].result.solutions, counts[i % KINDS]);
            assert_true(!counts[i % KINDS] || oracle_accepts(&puzzles[i % KINDS], solutions[i]));
            free(records[i].result.message);
        }
    }
}

RUN(T(auto_is_the_widest_kernel_that_runs_here), T(every_kernel_encodes_and_decodes_alike),
    T(every_kernel_makes_the_same_rounds_in_every_lane),
    T(the_stacks_share_their_pool_and_lose_no_slot), T(every_kernel_agrees_with_the_oracle),
    T(a_run_of_open_puzzles_takes_fewer_guesses_and_keeps_every_verdict))
