#include "drive/split.h"

#include "base/sync.h"
#include "grid/breach.h"

/* What the branches of one puzzle have in common. */
struct split {
    struct batch *batch; /* NULL if the search stays on one thread */
    const struct solve_options *options;
    struct record *record;
    engine *engine;
    struct allowance allowance;
    uint64_t at_least;   /* solutions seen in the lanes or in a trial, which are counted again */
    atomic_bool stopped; /* so the search has not covered everything */
    atomic_bool out_of_memory;
    atomic_bool mistaken;  /* the engine has given a solution that is none */
    pthread_mutex_t mutex; /* guards the record, `at_least` and `branches` */
    unsigned branches;
};

struct branch {
    struct work work;
    struct search search;
    struct split *split;
    struct pool_turn *turn;
    uint64_t unreported; /* solutions that the record does not count yet */
    candidates allowed[];
};

/* A count stops at its limit, and so never wraps. */
static uint64_t add_up_to(uint64_t limit, uint64_t count, uint64_t more)
{
    return more < limit - MIN(count, limit) ? count + more : limit;
}

static void add_progress(_Atomic uint64_t *seen, uint64_t more)
{
    uint64_t before = *seen;
    while (!atomic_compare_exchange_weak(seen, &before, add_up_to(ALL_SOLUTIONS, before, more)))
        continue;
}

static void add_solutions(struct split *split, const uint8_t *cells, uint64_t count)
{
    struct batch *batch = split->batch;
    struct record *record = split->record;
    const uint64_t limit = split->options->limit;
    lock(&split->mutex);
    if (cells && record->result.solutions == 0)
        memcpy(record->result.solution, cells, shape_cells(record->puzzle.shape));
    if (batch && batch->list && record->result.solutions < limit)
        batch->list(batch, record, cells);
    record->result.solutions = add_up_to(limit, record->result.solutions, count);
    if (record->result.solutions == limit)
        split->stopped = true;
    unlock(&split->mutex);
    if (batch)
        add_progress(batch->solutions_seen, count);
}

static bool found(struct search *search, const uint8_t *cells, uint64_t count)
{
    enum { REPORT_EVERY = 1 << 16 };
    struct branch *branch = CONTAINER_OF(search, struct branch, search);
    const struct puzzle *puzzle = &branch->split->record->puzzle;
    if (cells && !puzzle_is_classic(puzzle) && !puzzle_is_solved_by(puzzle, cells)) {
        branch->split->mistaken = branch->split->stopped = true;
        return false;
    }
    branch->unreported = add_up_to(ALL_SOLUTIONS, branch->unreported, count);
    /* With no limit to watch, threads need not meet at the mutex for each solution. */
    if (cells || search->limit != ALL_SOLUTIONS || branch->unreported >= REPORT_EVERY) {
        add_solutions(branch->split, cells, branch->unreported);
        branch->unreported = 0;
    }
    return !branch->split->stopped;
}

static enum order poll(struct search *search)
{
    const struct branch *branch = CONTAINER_OF(search, struct branch, search);
    if (!turn_goes_on(&branch->turn->turn) || branch->split->stopped)
        return ORDER_STOP;
    return branch->split->batch && pool_turn_should_share(branch->turn) ? ORDER_SHARE : ORDER_GO_ON;
}

static void conclude(const struct split *split)
{
    struct result *result = &split->record->result;
    if (split->mistaken) {
        record_reject_solution(split->record);
        return;
    }
    if (split->out_of_memory) {
        result->solutions = 0;
        record_reject(split->record, split->record->origin.line, "out of memory");
        return;
    }
    result->solutions = MAX(result->solutions, split->at_least);
    record_conclude(split->record, split->options->limit, !split->stopped);
    if (split->options->method == METHOD_LOCAL_SEARCH && result->solutions) {
        result->status = STATUS_SOLVED;
        result->complete = false;
    }
}

/* Frees the branch. Returns true if it was the last of its puzzle. */
static bool search_branch(struct branch *branch, struct pool_turn *turn)
{
    struct split *split = branch->split;
    branch->turn = turn;
    const enum ending ending = split->stopped ? ENDING_STOPPED : split->engine(&branch->search);
    if (branch->unreported)
        add_solutions(split, NULL, branch->unreported);
    if (ending != ENDING_EXHAUSTED)
        split->stopped = true;
    if (ending == ENDING_NO_MEMORY)
        split->out_of_memory = true;
    pool_turn_charge(turn);

    lock(&split->mutex);
    split->record->result.guesses += branch->search.guesses;
    split->at_least = MAX(split->at_least, branch->search.at_least);
    const bool last = --split->branches == 0;
    unlock(&split->mutex);
    free(branch);
    if (last)
        conclude(split);
    return last;
}

static void end_visit(struct split *split, struct pool_turn *turn)
{
    struct batch *batch = split->batch;
    struct record *record = split->record;
    record->result.time += split->allowance.used;
    free(split);
    batch_end_search(batch, record, turn);
}

static void run_shared_branch(struct work *work, struct worker *worker)
{
    struct branch *branch = CONTAINER_OF(work, struct branch, work);
    struct split *split = branch->split;
    struct pool_turn turn;
    worker_finish_backlog(worker);
    pool_turn_begin(&turn, worker, split->batch->queue, &split->allowance);
    if (search_branch(branch, &turn))
        end_visit(split, &turn);
}

static bool give(struct search *search, const candidates *allowed);

/* The caller fills in what is allowed. */
static struct branch *add_branch(struct split *split)
{
    const struct puzzle *puzzle = &split->record->puzzle;
    struct branch *branch =
        malloc(sizeof *branch + shape_cells(puzzle->shape) * sizeof(candidates));
    if (!branch)
        return NULL;
    *branch = (struct branch){.work.run = run_shared_branch, .split = split};
    branch->search = (struct search){
        .shape = puzzle->shape,
        .rules = puzzle->rules,
        .branch = branch->allowed,
        .kernel = split->options->kernel,
        .limit = split->options->limit,
        .seed = split->options->seed,
        .listing = split->batch && split->batch->list,
        .poll = poll,
        .found = found,
        .give = give,
    };
    lock(&split->mutex);
    split->branches++;
    unlock(&split->mutex);
    return branch;
}

static bool give(struct search *search, const candidates *allowed)
{
    struct split *split = CONTAINER_OF(search, struct branch, search)->split;
    struct branch *branch = split->batch ? add_branch(split) : NULL;
    if (!branch)
        return false;
    memcpy(branch->allowed, allowed, shape_cells(search->shape) * sizeof *allowed);
    queue_submit(split->batch->queue, &branch->work, RANK_FIRST);
    return true;
}

/* Searches the whole puzzle, less what is given away. Returns true if the search has ended. */
static bool search_root(struct split *split, struct batch *batch,
                        const struct solve_options *options, struct record *record,
                        struct pool_turn *turn)
{
    *split = (struct split){
        .batch = batch,
        .options = options,
        .record = record,
        .engine = engine_for(options->method, &record->puzzle, record->result.solutions > 1),
        .allowance.limit = options->timeout,
        .at_least = record->result.solutions,
        .mutex = PTHREAD_MUTEX_INITIALIZER,
    };
    if (!split->engine) {
        record_refuse_rules(record, method_names[options->method]);
        return true;
    }
    /* A textbook method might search for ever without noticing that two clues clash. */
    if (record_explain_clash(record, record->puzzle.cells)) {
        record_conclude_empty(record, true);
        return true;
    }
    struct branch *root = add_branch(split);
    if (!root) {
        split->out_of_memory = true;
        conclude(split);
        return true;
    }
    record->result.solutions = 0;
    puzzle_candidates(&record->puzzle, root->allowed);
    return search_branch(root, turn);
}

void search_on_pool(struct batch *batch, struct record *record, struct pool_turn *turn)
{
    struct split *split = malloc(sizeof *split);
    if (!split) {
        batch->out_of_memory = true;
        batch_end_visit(batch, record);
        return;
    }
    turn->allowance = &split->allowance;
    if (search_root(split, batch, batch->options, record, turn))
        end_visit(split, turn);
}

bool search_here(struct turn *turn, const struct solve_options *options, struct record *record)
{
    struct split split;
    search_root(&split, NULL, options, record, pool_turn_of(turn));
    return !split.out_of_memory;
}
