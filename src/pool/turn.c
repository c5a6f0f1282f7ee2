#include "pool/turn.h"

#include "base/macros.h"
#include "base/sync.h"

#define WORTH_SHARING (200 * MICROSECOND)
/* Threads meet at an allowance no more often than this. */
#define CHARGE_PERIOD (100 * MICROSECOND)

/* Time that another thread has charged already is not charged again. */
static void charge_until(struct pool_turn *turn, nanos now)
{
    struct allowance *allowance = turn->allowance;
    nanos until = allowance->charged_until;
    while (until < now && !atomic_compare_exchange_weak(&allowance->charged_until, &until, now))
        continue;
    if (until < now)
        allowance->used += now - MAX(until, turn->uncharged_since);
    turn->uncharged_since = now;
}

void pool_turn_charge(struct pool_turn *turn)
{
    charge_until(turn, clock_now());
}

static bool goes_on(struct turn *base)
{
    struct pool_turn *turn = pool_turn_of(base);
    struct allowance *allowance = turn->allowance;
    const nanos now = clock_now();
    if (now - turn->uncharged_since >= MIN(CHARGE_PERIOD, allowance->limit)) {
        charge_until(turn, now);
        if (allowance->used >= allowance->limit)
            allowance->ended = true;
    }
    if (worker_yield(turn->worker)) {
        charge_until(turn, now);
        turn->uncharged_since = clock_now();
    }
    return !allowance->ended && !turn->queue->cancelled;
}

bool pool_turn_should_share(const struct pool_turn *turn)
{
    return pool_is_hungry(turn->queue->pool) && turn->allowance->used > WORTH_SHARING;
}

nanos turn_time_used(struct turn *turn)
{
    pool_turn_charge(pool_turn_of(turn));
    return pool_turn_of(turn)->allowance->used;
}

void turn_step_out(struct turn *turn)
{
    pool_turn_charge(pool_turn_of(turn));
    worker_step_out(pool_turn_of(turn)->worker);
}

void turn_step_in(struct turn *turn)
{
    worker_step_in(pool_turn_of(turn)->worker);
    pool_turn_of(turn)->uncharged_since = clock_now();
}

/* The parts of one turn_spread(). It lives on the caller's stack, until every helper has left. */
struct spread {
    struct work invitation;
    const struct pool_turn *caller;
    turn_part *part;
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool invited; /* the invitation is out, and nobody has taken it up yet */
    pthread_mutex_t mutex;
    pthread_cond_t helper_left;
    unsigned helpers; /* invited or working */
};

static void count_helpers(struct spread *spread, int change)
{
    lock(&spread->mutex);
    spread->helpers += (unsigned)change;
    wake(&spread->helper_left);
    unlock(&spread->mutex);
}

static void run_parts(struct spread *spread, struct pool_turn *turn)
{
    for (size_t index; (index = spread->next++) < spread->count;) {
        if (index + 1 < spread->count && pool_turn_should_share(turn) &&
            !atomic_exchange(&spread->invited, true)) {
            count_helpers(spread, 1);
            queue_submit(turn->queue, &spread->invitation, RANK_FIRST);
        }
        spread->part(spread->context, index, &turn->turn);
    }
}

static void help(struct work *work, struct worker *worker)
{
    struct spread *spread = CONTAINER_OF(work, struct spread, invitation);
    struct pool_turn turn;
    spread->invited = false;
    worker_finish_backlog(worker);
    pool_turn_begin(&turn, worker, spread->caller->queue, spread->caller->allowance);
    run_parts(spread, &turn);
    pool_turn_charge(&turn);
    count_helpers(spread, -1);
}

static void spread_parts(struct turn *base, size_t count, turn_part *part, void *context)
{
    struct pool_turn *turn = pool_turn_of(base);
    struct spread spread = {.invitation.run = help,
                            .caller = turn,
                            .part = part,
                            .context = context,
                            .count = count,
                            .mutex = PTHREAD_MUTEX_INITIALIZER,
                            .helper_left = PTHREAD_COND_INITIALIZER};
    run_parts(&spread, turn);
    if (spread.invited && queue_withdraw(turn->queue, &spread.invitation))
        count_helpers(&spread, -1);
    lock(&spread.mutex);
    const bool helped = spread.helpers > 0;
    unlock(&spread.mutex);
    if (!helped)
        return;
    turn_step_out(base);
    lock(&spread.mutex);
    while (spread.helpers)
        await(&spread.helper_left, &spread.mutex);
    unlock(&spread.mutex);
    turn_step_in(base);
}

void pool_turn_begin(struct pool_turn *turn, struct worker *worker, struct queue *queue,
                     struct allowance *allowance)
{
    *turn = (struct pool_turn){
        {.goes_on = goes_on, .spread = spread_parts}, worker, queue, allowance, clock_now()};
}
