/* A small seeded generator (Steele, Lea and Flood's SplitMix64), and a hash. Neither is secret. */
#pragma once

#include <stdint.h>

#include "base/span.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_next(struct random *random)
{
    uint64_t x = random->state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/* The numbers for one of many things that are made from a seed, such as the n-th puzzle. */
static inline struct random random_for(uint64_t seed, uint64_t number)
{
    struct random random = {seed};
    random.state = random_next(&random) + number;
    random.state = random_next(&random);
    return random;
}

static inline unsigned random_below(struct random *random, unsigned bound)
{
    return (unsigned)((random_next(random) >> 32) * bound >> 32);
}

static inline void random_shuffle(struct random *random, uint8_t *items, unsigned count)
{
    for (; count > 1; count--) {
        const unsigned other = random_below(random, count);
        const uint8_t last = items[count - 1];
        items[count - 1] = items[other];
        items[other] = last;
    }
}

/* 64-bit FNV-1a. Its values are stored in the spool, so it must never change. */
static inline uint64_t hash_of(struct span bytes)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (uint8_t)bytes.data[i]) * 0x100000001b3;
    return hash;
}
