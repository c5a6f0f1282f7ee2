#include "solve/lanes/stream.h"

#include "grid/breach.h"
#include "solve/engines.h"
#include "solve/lanes/walk.h"

enum {
    ROUNDS_BETWEEN_AUDITS = 16,
    /* A puzzle that has been here for so many rounds is overdue. */
    PATIENCE = 384,
    /* Past either of these, the general engine's better branching is likely to repay its slower
       nodes. */
    ROUND_BUDGET = 768,
    GUESS_BUDGET = 4096,
    /* Past so many guesses, a count is long enough to need a deadline and every thread. */
    COUNTING_BUDGET = 65536,
};

/*
 * Diving pays if most puzzles end at a second solution, after few dead ends. So those puzzles add
 * to a score, and all others and the dead ends take from it.
 */
enum { FOR_MULTIPLE = 1, FOR_OTHER = -2, FOR_DEAD_END = -1, SCORE_TO_DIVE = 256, TOP_SCORE = 512 };

struct stream {
    struct record *record[MAX_LANES];
    struct stream_batch *batch_of[MAX_LANES];
    unsigned entered[MAX_LANES]; /* the round in which its puzzle did */
    /* The lanes that work on one puzzle form a ring. */
    uint16_t next_sibling[MAX_LANES], previous_sibling[MAX_LANES];
    struct lane_set overdue;    /* their puzzles get idle lanes before new puzzles do */
    struct lane_set older;      /* their puzzles came before the latest batch */
    struct stream_batch *batch; /* NULL when all its records have been taken */
    nanos now;
    unsigned rounds;
    int score;
    struct walk walk;
};

struct stream *stream_create(const struct kernel *kernel)
{
    struct stream *stream = aligned_alloc(_Alignof(struct stream), sizeof *stream);
    if (!stream)
        return NULL;
    memset(stream, 0, offsetof(struct stream, walk));
    walk_init(&stream->walk, kernel);
    return stream;
}

void stream_destroy(struct stream *stream)
{
    free(stream);
}

const struct kernel *stream_kernel(const struct stream *stream)
{
    return stream->walk.kernel;
}

static void count_down(struct stream_batch *batch)
{
    if (--batch->unfinished == 0)
        batch->done(batch);
}

/* Returns true if it was the last lane of its puzzle. */
ALWAYS_INLINE bool free_lane(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    record->result.guesses += walk_take_guesses(&stream->walk, lane);
    lane_remove(&stream->walk.lanes.busy, lane);
    const uint16_t next = stream->next_sibling[lane], previous = stream->previous_sibling[lane];
    stream->next_sibling[previous] = next;
    stream->previous_sibling[next] = previous;
    return next == lane;
}

/* Takes a puzzle out of all its lanes, and back to its batch. */
ALWAYS_INLINE void let_go(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    while (!free_lane(stream, stream->next_sibling[lane]))
        continue;
    record->result.time += stream->now;
    if (record->puzzle.candidates && record->result.solutions &&
        !puzzle_is_solved_by(&record->puzzle, record->result.solution))
        record_reject_solution(record);
    count_down(stream->batch_of[lane]);
}

/* For a puzzle that has reached its limit, or whose last lane has nothing left to try. */
ALWAYS_INLINE void conclude(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    const uint64_t limit = stream->batch_of[lane]->limit;
    record_conclude(record, limit, true);
    stream->score += limit == 2 && record->result.solutions == 2 ? FOR_MULTIPLE : FOR_OTHER;
    let_go(stream, lane);
}

ALWAYS_INLINE void leave_node(struct stream *stream, uint64_t lane)
{
    if (walk_backtrack(&stream->walk, lane))
        return;
    if (stream->next_sibling[lane] == lane)
        conclude(stream, lane);
    else
        free_lane(stream, lane);
}

/* Returns true if that settles the lane's puzzle. */
static bool take_solution(struct stream *stream, uint64_t lane)
{
    struct result *result = &stream->record[lane]->result;
    if (result->solutions == 0)
        stream->walk.kernel->get_solution(&stream->walk.lanes, lane, result->solution);
    result->solutions += walk_solutions(&stream->walk, lane);
    return (result->solutions >= stream->batch_of[lane]->limit) |
           ((stream->next_sibling[lane] == lane) & !walk_has_branch(&stream->walk, lane));
}

/* The lanes are sorted first, since no branch could predict which puzzles go on. */
static void take_solutions(struct stream *stream, const struct lane_set *solved)
{
    const struct lane_set *busy = &stream->walk.lanes.busy;
    struct lane_set settled;
    for (uint64_t i = 0; i < LANE_WORDS; i++) {
        uint64_t word = 0;
        EACH_BIT (bit, solved->word[i])
            word |= (uint64_t)take_solution(stream, 64 * i + bit) << bit;
        settled.word[i] = word;
    }
    EACH_LANE (lane, settled)
        if (lane_in(busy, lane)) /* another of its lanes may have reached the limit too */
            conclude(stream, lane);
    for (uint64_t i = 0; i < LANE_WORDS; i++)
        EACH_BIT (bit, solved->word[i] & busy->word[i])
            leave_node(stream, 64 * i + bit);
}

static bool is_over_budget(const struct record *record, uint64_t limit, unsigned age)
{
    const uint64_t guesses = record->result.guesses;
    if (record->puzzle.candidates) /* no other engine does better with pencil marks */
        return guesses > COUNTING_BUDGET;
    if (record->result.solutions > 1) /* a long count is quicker by bands */
        return guesses > (limit > COUNTING_BUDGET ? GUESS_BUDGET : COUNTING_BUDGET);
    return guesses > GUESS_BUDGET || age > ROUND_BUDGET;
}

/* What the hot loops leave out: budgets, cancellation and patience. */
static void audit(struct stream *stream)
{
    EACH_LANE (lane, stream->walk.lanes.busy) {
        if (!lane_in(&stream->walk.lanes.busy, lane))
            continue;
        struct stream_batch *batch = stream->batch_of[lane];
        const unsigned age = stream->rounds - stream->entered[lane];
        if (age <= PATIENCE && stream->next_sibling[lane] == lane && !*batch->cancelled)
            continue; /* it is far from every budget, and its record may have left the cache */
        struct record *record = stream->record[lane];
        record->result.guesses += walk_take_guesses(&stream->walk, lane);
        if ((!batch->unbudgeted && is_over_budget(record, batch->limit, age)) ||
            *batch->cancelled) {
            batch->left_pending = true;
            let_go(stream, lane);
        } else if (age > PATIENCE) {
            lane_add(&stream->overdue, lane);
        }
    }
}

static void take_round(struct stream *stream)
{
    struct walk *walk = &stream->walk;
    const struct round_outcome outcome = walk_round(walk, SEE_SOME);
    stream->now = clock_now();
    EACH_LANE (lane, outcome.exhausted)
        leave_node(stream, lane);
    take_solutions(stream, &outcome.solved);
    stream->score = MAX(MIN(stream->score + FOR_DEAD_END * (int)outcome.dead_ends, TOP_SCORE), 0);
    walk->lanes.diving = stream->score > SCORE_TO_DIVE;
    if (++stream->rounds % ROUNDS_BETWEEN_AUDITS == 0)
        audit(stream);
    for (unsigned i = 0; i < LANE_WORDS; i++) {
        stream->overdue.word[i] &= walk->lanes.busy.word[i];
        stream->older.word[i] &= walk->lanes.busy.word[i];
    }
}

static void spread_branches(struct stream *stream, struct lane_set donors)
{
    const struct lane_set idle = walk_idle_lanes(&stream->walk);
    EACH_LANE (lane, idle) {
        const int donor = walk_steal(&stream->walk, lane, &donors);
        if (donor < 0)
            return;
        stream->batch_of[lane] = stream->batch_of[donor];
        stream->entered[lane] = stream->entered[donor];
        stream->record[lane] = stream->record[donor];
        if (lane_in(&stream->overdue, (uint64_t)donor))
            lane_add(&stream->overdue, lane);
        const uint16_t next = stream->next_sibling[donor];
        stream->next_sibling[lane] = next;
        stream->previous_sibling[lane] = (uint16_t)donor;
        stream->next_sibling[donor] = stream->previous_sibling[next] = (uint16_t)lane;
    }
}

ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* A batch is larger than the cache that the rounds leave it, and its grids lie apart from it. */
ALWAYS_INLINE void prefetch_after(const struct record *record, size_t left)
{
    enum { AHEAD = 8 };
    if (left < 2 * AHEAD)
        return;
    if (record[AHEAD].puzzle.cells) {
        prefetch(record[AHEAD].puzzle.cells, 81);
        prefetch(record[AHEAD].result.solution, 81);
    }
    prefetch(&record[2 * AHEAD], offsetof(struct record, origin));
}

static struct record *next_puzzle(struct stream_batch *batch)
{
    while (batch->next < batch->count) {
        struct record *record = &batch->records[batch->next++];
        prefetch_after(record, batch->count - batch->next);
        if (record->result.status == STATUS_PENDING && lanes_may_take(&record->puzzle))
            return record;
        batch->left_pending |= record->result.status == STATUS_PENDING;
    }
    return NULL;
}

static void start_puzzle(struct walk *walk, uint64_t lane, const struct puzzle *puzzle)
{
    if (!puzzle->candidates) {
        walk_start(walk, lane, puzzle->cells);
        return;
    }
    candidates allowed[81];
    puzzle_candidates(puzzle, allowed);
    walk_start_from(walk, lane, allowed);
}

/* Returns false if the batch has ended with a lane still idle. */
static bool take_puzzles(struct stream *stream)
{
    struct stream_batch *batch = stream->batch;
    const struct lane_set idle = walk_idle_lanes(&stream->walk);
    EACH_LANE (lane, idle) {
        struct record *record = next_puzzle(batch);
        if (!record)
            return false;
        batch->unfinished++;
        record->result.time -= stream->now;
        stream->next_sibling[lane] = stream->previous_sibling[lane] = (uint16_t)lane;
        stream->record[lane] = record;
        stream->batch_of[lane] = batch;
        stream->entered[lane] = stream->rounds;
        start_puzzle(&stream->walk, lane, &record->puzzle);
    }
    return true;
}

void stream_add(struct stream *stream, struct stream_batch *batch)
{
    batch->next = 0;
    batch->unfinished = 1; /* stands for the records not yet taken */
    stream->batch = batch;
    /* A batch cannot be written while one puzzle lingers, and its memory leaves the cache. */
    for (unsigned i = 0; i < LANE_WORDS; i++) {
        stream->overdue.word[i] |= stream->older.word[i];
        stream->older.word[i] = stream->walk.lanes.busy.word[i];
    }
    stream->now = clock_now();
}

bool stream_step(struct stream *stream)
{
    spread_branches(stream, stream->overdue);
    if (*stream->batch->cancelled || !take_puzzles(stream)) {
        count_down(stream->batch);
        stream->batch = NULL;
        return false;
    }
    take_round(stream);
    return true;
}

bool stream_drain(struct stream *stream)
{
    if (no_lanes(&stream->walk.lanes.busy))
        return false;
    spread_branches(stream, stream->walk.lanes.busy);
    take_round(stream);
    return true;
}
