#include "solve/lanes/stream.h"

#include "solve/lanes/walk.h"

enum {
    ROUNDS_BETWEEN_AUDITS = 16,
    /* A puzzle that has been in the lanes for so many rounds gets idle ones before new puzzles do.
     */
    PATIENCE = 128,
    /* Past either of these, the general engine's better branching is likely to repay its slower
       nodes. */
    ROUND_BUDGET = 496,
    GUESS_BUDGET = 4096,
    /* Past so many guesses, a count is long enough to need a deadline and every thread. */
    COUNTING_BUDGET = 65536,
};

struct stream {
    struct record *record[MAX_LANES];
    struct feed *feed_of[MAX_LANES];
    uint32_t guesses[MAX_LANES]; /* not yet added to the record's */
    unsigned entered[MAX_LANES]; /* the round in which its puzzle did */
    struct lane_set overdue;
    struct feed *feed; /* NULL when all its records have been taken */
    nanos now;
    unsigned rounds;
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

static void count_down(struct feed *feed)
{
    if (--feed->unfinished == 0)
        feed->done(feed);
}

/* Returns true if it was the last lane of its puzzle. */
static bool free_lane(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    record->guesses += stream->guesses[lane];
    stream->guesses[lane] = 0;
    lane_remove(&stream->walk.busy, lane);
    lane_remove(&stream->overdue, lane);
    return --record->lanes == 0;
}

/* Takes a puzzle out of all its lanes, and back to its feed. */
static void let_go(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    if (!free_lane(stream, lane))
        EACH_LANE (other, stream->walk.busy)
            if (stream->record[other] == record)
                free_lane(stream, other);
    record->time += stream->now;
    stream->feed_of[lane]->left_pending |= record->status == STATUS_PENDING;
    count_down(stream->feed_of[lane]);
}

static void leave_node(struct stream *stream, uint64_t lane)
{
    if (walk_backtrack(&stream->walk, lane))
        return;
    if (stream->record[lane]->lanes > 1) {
        free_lane(stream, lane);
        return;
    }
    record_conclude(stream->record[lane], stream->feed_of[lane]->limit, true);
    let_go(stream, lane);
}

static void take_solution(struct stream *stream, uint64_t lane)
{
    struct record *record = stream->record[lane];
    const uint64_t limit = stream->feed_of[lane]->limit;
    if (record->solutions == 0)
        stream->walk.kernel->decode(stream->walk.top[lane], record->solution);
    record->solutions += walk_solutions(&stream->walk, lane);
    if (record->solutions < limit) {
        leave_node(stream, lane);
        return;
    }
    record_conclude(record, limit, false);
    let_go(stream, lane);
}

/* What the hot loops leave out: budgets, cancellation and patience. */
static void audit(struct stream *stream)
{
    EACH_LANE (lane, stream->walk.busy) {
        if (!lane_in(&stream->walk.busy, lane))
            continue;
        struct record *record = stream->record[lane];
        const struct feed *feed = stream->feed_of[lane];
        record->guesses += stream->guesses[lane];
        stream->guesses[lane] = 0;
        const unsigned age = stream->rounds - stream->entered[lane];
        const bool overrun = record->solutions > 1
                                 ? record->guesses > COUNTING_BUDGET
                                 : record->guesses > GUESS_BUDGET || age > ROUND_BUDGET;
        if ((overrun && !feed->unbudgeted) || *feed->cancelled)
            let_go(stream, lane);
        else if (age > PATIENCE)
            lane_add(&stream->overdue, lane);
    }
}

static void run_round(struct stream *stream)
{
    struct walk *walk = &stream->walk;
    const struct round_outcome outcome = walk_round(walk, SEE_SOME);
    stream->now = clock_now();
    EACH_LANE (lane, outcome.stuck) {
        walk_guess(walk, lane);
        stream->guesses[lane]++;
    }
    EACH_LANE (lane, outcome.mirrored) {
        walk_guess_for_both(walk, lane);
        stream->guesses[lane]++;
    }
    EACH_LANE (lane, outcome.dead)
        leave_node(stream, lane);
    EACH_LANE (lane, outcome.solved)
        if (lane_in(&walk->busy, lane)) /* another lane may have reached the limit */
            take_solution(stream, lane);
    if (++stream->rounds % ROUNDS_BETWEEN_AUDITS == 0)
        audit(stream);
}

static void spread_branches(struct stream *stream, struct lane_set donors)
{
    const struct lane_set idle = walk_idle_lanes(&stream->walk);
    EACH_LANE (lane, idle) {
        const int donor = walk_steal(&stream->walk, lane, &donors);
        if (donor < 0)
            return;
        stream->feed_of[lane] = stream->feed_of[donor];
        stream->entered[lane] = stream->entered[donor];
        stream->record[lane] = stream->record[donor];
        stream->record[lane]->lanes++;
    }
}

static struct record *next_puzzle(struct feed *feed)
{
    while (feed->next < feed->count) {
        struct record *record = &feed->records[feed->next++];
        if (record->status == STATUS_PENDING && record->shape.size == 9)
            return record;
        feed->left_pending |= record->status == STATUS_PENDING;
    }
    return NULL;
}

/* Returns false if the feed has ended with a lane still idle. */
static bool take_puzzles(struct stream *stream)
{
    struct feed *feed = stream->feed;
    const struct lane_set idle = walk_idle_lanes(&stream->walk);
    EACH_LANE (lane, idle) {
        struct record *record = next_puzzle(feed);
        if (!record)
            return false;
        feed->unfinished++;
        record->time -= stream->now;
        record->lanes = 1;
        stream->record[lane] = record;
        stream->feed_of[lane] = feed;
        stream->entered[lane] = stream->rounds;
        stream->walk.kernel->encode(walk_start(&stream->walk, lane), record->cells);
    }
    return true;
}

void stream_feed(struct stream *stream, struct feed *feed)
{
    feed->next = 0;
    feed->unfinished = 1; /* stands for the records not yet taken */
    stream->feed = feed;
    stream->now = clock_now();
}

bool stream_step(struct stream *stream)
{
    spread_branches(stream, stream->overdue);
    if (*stream->feed->cancelled || !take_puzzles(stream)) {
        count_down(stream->feed);
        stream->feed = NULL;
        return false;
    }
    run_round(stream);
    return true;
}

bool stream_drain(struct stream *stream)
{
    if (no_lanes(&stream->walk.busy))
        return false;
    spread_branches(stream, stream->walk.busy);
    run_round(stream);
    return true;
}
