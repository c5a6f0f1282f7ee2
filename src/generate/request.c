#include "generate/request.h"

#include "generate/kind.h"
#include "rate/general/route.h"

bool request_names_rating(const struct request *request)
{
    return request->levels || !range_is(request->tenths, ANY_RATING);
}

bool request_names_difficulty(const struct request *request)
{
    return request_names_rating(request) || request->technique;
}

bool request_is_plain(const struct request *request)
{
    return request->shape.size == 9 && !request->rules && range_is(request->clues, ANY_CLUES) &&
           range_is(request->tenths, ANY_RATING) && !request->technique &&
           !request_mixes_levels(request);
}

bool request_can_be_rated(const struct request *request)
{
    return !(request->rules >> ADDED_NONCONSECUTIVE & 1);
}

static struct range overlap(struct range a, struct range b)
{
    return (struct range){MAX(a.low, b.low), MIN(a.high, b.high)};
}

struct range request_tenths(const struct request *request, enum level level)
{
    struct range tenths = request->tenths;
    if (level != LEVEL_ANY)
        tenths = overlap(
            tenths, (struct range){level == LEVEL_EASY ? 0 : level_limits[level - 1],
                                   level == LEVEL_EVIL ? NO_CEILING : level_limits[level] - 1U});
    const struct technique *technique = request->technique;
    if (technique)
        tenths = overlap(tenths, (struct range){technique->tenths, request_names_rating(request)
                                                                       ? NO_CEILING
                                                                       : technique->most_tenths});
    return tenths;
}

/*
 * Known from exhaustive searches, that of 9x9 by McGuire, Tugemann and Civario. In any size, two
 * values that no clue shows could change places.
 */
static unsigned fewest_clues(const struct request *request)
{
    static const uint8_t proved[MAX_GENERATED_SIZE + 1] = {[4] = 4, [6] = 8, [8] = 14, [9] = 17};
    const unsigned size = request->shape.size;
    return request->rules ? 0 : MAX(proved[size], size - 1);
}

/* Whole orbits make up the clues. Only the centre of an odd grid, or an axis, has smaller ones. */
static bool clues_fit_symmetry(const struct request *request)
{
    const bool odd = request->shape.size % 2;
    const bool pairs_only =
        request->symmetry != SYMMETRY_NONE && request->symmetry != SYMMETRY_DIAGONAL && !odd;
    const unsigned orbit = request->symmetry == SYMMETRY_ROTATE_90 ? 4 : pairs_only ? 2 : 1;
    return request->clues.low % orbit <= odd ||
           roundup(request->clues.low, orbit) <= request->clues.high;
}

static bool can_be_drawn(const struct request *request, struct text *reason)
{
    const unsigned size = request->shape.size;
    const struct kind *kind = kind_for(request->rules);
    const char *obstacle = size <= MAX_GENERATED_SIZE && kind && kind->obstacle
                               ? kind->obstacle(request->shape, request->rules)
                               : NULL;
    if (size > MAX_GENERATED_SIZE) {
        text_format(reason, "the largest puzzles that can be made are %dx%d", MAX_GENERATED_SIZE,
                    MAX_GENERATED_SIZE);
    } else if (obstacle) {
        text_add(reason, obstacle);
    } else if (!kind) {
        text_add(reason, "puzzles cannot be made with the rules ");
        added_rules_format(request->rules, reason);
    } else if (request->clues.high < fewest_clues(request)) {
        text_format(reason, "no %ux%u puzzle with fewer than %u clues has just one solution", size,
                    size, fewest_clues(request));
    } else if (request->clues.low > size * size) {
        text_format(reason, "a %ux%u puzzle has only %u cells", size, size, size * size);
    } else if (!clues_fit_symmetry(request)) {
        text_add(reason, "there can be no ");
        request_describe(request, reason);
    } else {
        return true;
    }
    return false;
}

/* Why the techniques that rate such puzzles cannot meet the request; or NULL. */
static const char *obstacle_to_rating(const struct request *request)
{
    const struct technique *technique = request->technique;
    if (request_names_difficulty(request) && !request_can_be_rated(request))
        return "nonconsecutive puzzles cannot be rated, so no level, rating or technique can be "
               "met";
    if (technique && technique->needs && !(technique->needs & request->rules))
        return "that technique is for other rules; see --rules";
    if (request->rules &&
        (request->tenths.low > GENERAL_TRIAL_TENTHS || (technique && !technique->seek)))
        return "only classic 9x9 puzzles are rated with that technique, or past 9.5";
    if (!request->rules && request->shape.size != 9 &&
        (request->tenths.low > PAST_FISH_TENTHS || (technique && !is_basic(technique))))
        return "of classic puzzles, only 9x9 are rated past singles, locked candidates, subsets "
               "and fish";
    return NULL;
}

bool request_is_possible(const struct request *request, struct text *reason)
{
    if (!can_be_drawn(request, reason))
        return false;
    const char *obstacle = obstacle_to_rating(request);
    if (obstacle) {
        text_add(reason, obstacle);
        return false;
    }
    EACH_BIT (level, request->levels ? request->levels : 1U << LEVEL_ANY) {
        const struct range tenths = request_tenths(request, (enum level)level);
        if (tenths.low <= tenths.high)
            continue;
        struct request at_level = *request;
        at_level.levels &= 1U << level;
        text_add(reason, "there can be no ");
        request_describe(&at_level, reason);
        return false;
    }
    return true;
}

void request_describe(const struct request *request, struct text *out)
{
    const struct range clues = request->clues, tenths = request->tenths;
    EACH_BIT (level, request->levels)
        text_format(out, "%s%s", level_names[level], request->levels >> level > 1 ? " or " : " ");
    text_format(out, "%ux%u puzzle", request->shape.size, request->shape.size);
    if (clues.low == clues.high)
        text_format(out, " with %u clues", clues.low);
    else if (!range_is(clues, ANY_CLUES))
        text_format(out, " with %u to %u clues", clues.low, clues.high);
    if (request->symmetry != SYMMETRY_NONE)
        text_format(out, " in the symmetry %s", symmetry_names[request->symmetry]);
    if (!range_is(tenths, ANY_RATING))
        text_format(out, " rated %u.%u", tenths.low / 10, tenths.low % 10);
    if (!range_is(tenths, ANY_RATING) && tenths.high > tenths.low)
        text_format(out, " to %u.%u", tenths.high / 10, tenths.high % 10);
    if (request->technique)
        text_format(out, " that needs the technique '%s'", request->technique->name);
}
