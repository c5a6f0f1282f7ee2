/* What puzzles are wanted, and whether a draft is one of them. */
#pragma once

#include "generate/draft.h"
#include "grid/added_rules.h"
#include "rate/rate.h"

enum { MAX_GENERATED_SIZE = 16, MOST_GENERATED = 1000000000 };

/* Both ends count. */
struct range {
    unsigned low, high;
};

#define ANY_CLUES ((struct range){0, MAX_CELLS})
#define ANY_RATING ((struct range){0, NO_CEILING})

struct request {
    uint64_t count, seed;
    struct shape shape;
    added_rules rules;
    enum symmetry symmetry;
    struct range clues, tenths;
    unsigned levels; /* a bit for each enum level; 0 for any. Several share the count evenly */
    /* NULL for any. It must be the hardest step, unless a rating or a level is asked for too. */
    const struct technique *technique;
};

/* One classic 9x9 puzzle, of any sort. */
#define DEFAULT_REQUEST \
    ((struct request){.count = 1, .seed = 1, {9, 3, 3}, .clues = {0, MAX_CELLS}, {0, NO_CEILING}})

/* False, with the reason, if it is known that no puzzle will do. */
bool request_is_possible(const struct request *request, struct text *reason);
/* "9x9 puzzle with 22 clues, rated 3.0 to 3.8" */
void request_describe(const struct request *request, struct text *out);

/* Asks no more than a level and a symmetry, which some drafts always meet. */
bool request_is_plain(const struct request *request);
bool request_can_be_rated(const struct request *request);
/* Whether it asks for a level or a rating; and for either of those or a technique. */
bool request_names_rating(const struct request *request);
bool request_names_difficulty(const struct request *request);
/* The ratings that will do, for a puzzle of one of its levels or for LEVEL_ANY. */
struct range request_tenths(const struct request *request, enum level level);

static inline bool request_mixes_levels(const struct request *request)
{
    return !at_most_one(request->levels);
}

static inline bool range_has(struct range range, unsigned value)
{
    return range.low <= value && value <= range.high;
}

static inline bool range_is(struct range range, struct range other)
{
    return range.low == other.low && range.high == other.high;
}
