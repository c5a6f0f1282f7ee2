/* The pool's side of base/turn.h: turns that share the processors, and keep to an allowance. */
#pragma once

#include "base/turn.h"
#include "pool/pool.h"

/*
 * The time allowed for one thing, which several threads may work on. It is used up only while at
 * least one of them has a processor, so a timeout does not depend on what else the pool is doing.
 */
struct allowance {
    nanos limit;
    atomic_bool ended; /* may also be set by its owner */
    _Atomic nanos used, charged_until;
};

struct pool_turn {
    struct turn turn;
    struct worker *worker;
    struct queue *queue;
    struct allowance *allowance;
    nanos uncharged_since;
};

void pool_turn_begin(struct pool_turn *turn, struct worker *worker, struct queue *queue,
                     struct allowance *allowance);
/* Brings the allowance's `used` up to date. The turn may go on, also with another allowance. */
void pool_turn_charge(struct pool_turn *turn);
/* True if a processor is idle, and the work has lasted long enough to be worth waking it for. */
bool pool_turn_should_share(const struct pool_turn *turn);

/* For a turn that came from the pool, as does every turn given to a source, a task or a sink. */
static inline struct pool_turn *pool_turn_of(struct turn *turn)
{
    return (struct pool_turn *)turn;
}

/* How much of its allowance has been used. */
nanos turn_time_used(struct turn *turn);

/* These bracket a call that may wait for long, such as reading a pipe. */
void turn_step_out(struct turn *turn);
void turn_step_in(struct turn *turn);
