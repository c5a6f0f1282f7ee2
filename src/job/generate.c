#include "job/generate.h"

#include "base/latch.h"
#include "base/random.h"

enum { BLOCK_DRAFTS = 1024 };

/* Drafts that lose their clues in step, so that each round of uniqueness tests fills the lanes. */
struct block {
    struct queue queue;
    struct task task;
    struct latch done;
    const struct generate_options *options;
    uint64_t first_number;
    size_t count;
    bool out_of_memory;
    struct draft drafts[BLOCK_DRAFTS];
    struct record records[BLOCK_DRAFTS];
    bool wanted[BLOCK_DRAFTS];
};

/* The hashes of the puzzles so far, in an open table that is at most half full. */
struct seen {
    uint64_t *hashes;
    size_t slots;
};

static void make_block(struct task *task, struct worker *worker)
{
    struct block *block = CONTAINER_OF(task, struct block, task);
    const struct generate_options *options = block->options;
    uint8_t unread_solution[81 + CELLS_SLACK];
    for (size_t i = 0; i < block->count; i++)
        draft_init(&block->drafts[i], options->seed, block->first_number + i, options->symmetry);
    for (unsigned step = 0; step < block->drafts[0].count && !block->queue.cancelled; step++) {
        for (size_t i = 0; i < block->count; i++) {
            draft_remove_next(&block->drafts[i]);
            block->records[i] = (struct record){.puzzle.cells = block->drafts[i].cells,
                                                .result.solution = unread_solution,
                                                .puzzle.shape = CLASSIC_SHAPE,
                                                .result.status = STATUS_PENDING};
        }
        block->out_of_memory |=
            !solve_here(worker, &block->queue, options->kernel, 2, block->records, block->count);
        for (size_t i = 0; i < block->count; i++)
            if (block->records[i].result.status != STATUS_UNIQUE)
                draft_undo(&block->drafts[i]);
    }
    for (size_t i = 0; i < block->count && !block->queue.cancelled; i++)
        block->wanted[i] =
            puzzle_has_level(block->drafts[i].cells, block->drafts[i].solution, options->level);
}

static void finish_block(struct queue *queue)
{
    latch_open(&CONTAINER_OF(queue, struct block, queue)->done);
}

static void start_block(struct block *block, struct pool *pool,
                        const struct generate_options *options, uint64_t *next_number)
{
    enum { DRAFTS_PER_PUZZLE_OF_A_LEVEL = 16 };
    const uint64_t few = MIN(options->count, BLOCK_DRAFTS) *
                         (options->level == LEVEL_ANY ? 1 : DRAFTS_PER_PUZZLE_OF_A_LEVEL);
    block->count = MIN(few, BLOCK_DRAFTS);
    block->first_number = *next_number;
    *next_number += block->count;
    block->options = options;
    block->task.run = make_block;
    block->done = (struct latch)CLOSED_LATCH;
    queue_init(&block->queue, pool, finish_block);
    queue_submit(&block->queue, &block->task);
}

static bool is_new(struct seen *seen, const uint8_t *cells)
{
    const uint64_t hash = hash_of((struct span){(const char *)cells, 81}) | 1;
    size_t slot = (hash >> 1) % seen->slots;
    for (; seen->hashes[slot]; slot = (slot + 1) % seen->slots)
        if (seen->hashes[slot] == hash)
            return false;
    seen->hashes[slot] = hash;
    return true;
}

int generate(struct pool *pool, const struct generate_options *options,
             int (*take)(const struct record *puzzle, void *context), void *context)
{
    const size_t block_count = pool_cpus(pool);
    struct block *blocks = calloc(block_count, sizeof *blocks);
    struct seen seen = {calloc(options->count + 1, 2 * sizeof *seen.hashes),
                        2 * options->count + 2};
    int error = blocks && seen.hashes ? 0 : ENOMEM;
    uint64_t next_number = 0, made = 0;
    size_t started = 0;
    for (; !error && started < block_count; started++)
        start_block(&blocks[started], pool, options, &next_number);

    for (size_t turn = 0; !error && made < options->count; turn++) {
        struct block *block = &blocks[turn % block_count];
        latch_wait(&block->done, FOREVER);
        error = block->out_of_memory ? ENOMEM : 0;
        for (size_t i = 0; i < block->count && !error && made < options->count; i++)
            if (block->wanted[i] && is_new(&seen, block->drafts[i].cells)) {
                error = take(&block->records[i], context);
                made++;
            }
        if (!error && made < options->count)
            start_block(block, pool, options, &next_number);
    }
    for (size_t i = 0; i < started; i++)
        blocks[i].queue.cancelled = true;
    for (size_t i = 0; i < started; i++)
        latch_wait(&blocks[i].done, FOREVER);
    free(seen.hashes);
    free(blocks);
    return error;
}
