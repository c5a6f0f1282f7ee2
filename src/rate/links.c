/*
 * Strong links of one digit. A link is a unit in which the digit has two ends to choose from; an
 * end is a cell, or a group of cells in one box and one line. If links are chained so that each
 * one's far end rules out the next one's near end, one of the two outer ends holds the digit.
 */
#include "rate/step.h"

enum { MOST_LINKS = 4, MAX_LINKS = 2 * (2 * 9 + 9 * 18) };

struct link {
    cell_set near, far, near_sees, far_sees;
    unsigned unit;
    bool grouped;
};

struct chain {
    const struct board *board;
    enum link_pattern pattern;
    unsigned digit, length, count;
    bool groups; /* are allowed */
    const struct link *path[MOST_LINKS];
    struct link links[MAX_LINKS];
};

static void add_link(struct chain *chain, unsigned unit, unsigned near, unsigned far)
{
    const bool grouped = size_of_nine(near | far) > 2;
    if (grouped && !chain->groups)
        return;
    const cell_set a = cells_at(unit, near), b = cells_at(unit, far);
    for (unsigned i = chain->count; i > 0 && chain->links[i - 1].unit == unit; i--)
        if (chain->links[i - 1].near == a)
            return;
    chain->links[chain->count++] =
        (struct link){a, b, seen_by_all(a), seen_by_all(b), unit, grouped};
    chain->links[chain->count++] =
        (struct link){b, a, seen_by_all(b), seen_by_all(a), unit, grouped};
}

static void find_links(struct chain *chain)
{
    /* By place: the thirds of a line or the rows of a box, then the columns of a box. */
    static const unsigned triads[] = {0007, 0070, 0700, 0111, 0222, 0444};
    chain->count = 0;
    for (unsigned unit = 0; unit < UNITS; unit++) {
        const unsigned places = chain->board->places[unit][chain->digit],
                       ways = unit < FIRST_BOX ? 3 : 6;
        if (size_of_nine(places) == 2) {
            add_link(chain, unit, places & -places, places & (places - 1));
            continue;
        }
        for (unsigned i = 0; places && chain->groups && i < ways; i++)
            for (unsigned k = 0; k < ways; k++) {
                const unsigned near = places & triads[i], far = places & ~near;
                if (near && far && !(far & ~triads[k]))
                    add_link(chain, unit, near, far);
            }
    }
}

static enum link_pattern pattern_of_two(const struct link *first, const struct link *second)
{
    const unsigned low = MIN(first->unit, second->unit) / 9,
                   high = MAX(first->unit, second->unit) / 9;
    if (first->grouped || second->grouped)
        return GROUPED_LINKS;
    if (high != BOX)
        return low == high ? SKYSCRAPER : KITE;
    return low == COLUMN ? TURBOT_FISH : KITE;
}

static bool concludes(const struct chain *chain, cell_set used, struct step *step)
{
    const struct link *first = chain->path[0], *last = chain->path[chain->length - 1];
    if ((chain->length == 2 && pattern_of_two(first, last) != chain->pattern) ||
        !step_remove(step, chain->board, first->near_sees & last->far_sees & ~used,
                     1U << chain->digit))
        return false;
    explain(step, "%d is", chain->digit);
    for (unsigned i = 0; i < chain->length; i++)
        explain(step, i ? ", and in %u at (%C) or (%C)" : " in %u at (%C) or (%C)",
                chain->path[i]->unit, chain->path[i]->near, chain->path[i]->far);
    explain(step, "; the inner ends exclude each other, which leaves it in one of %C",
            first->near | last->far);
    step->surcharge = chain->length > 2 && chain->groups ? 3 : 0;
    return true;
}

static bool extend(struct chain *chain, unsigned depth, cell_set used, struct step *step)
{
    if (depth == chain->length)
        return concludes(chain, used, step);
    for (const struct link *link = chain->links; link < chain->links + chain->count; link++) {
        if ((link->near | link->far) & used ||
            (depth && link->near & ~chain->path[depth - 1]->far_sees))
            continue;
        chain->path[depth] = link;
        if (extend(chain, depth + 1, used | link->near | link->far, step))
            return true;
    }
    return false;
}

bool find_strong_links(const struct board *board, unsigned pattern, struct step *step)
{
    struct chain chain;
    chain.board = board;
    chain.pattern = pattern;
    chain.length = pattern == FOUR_LINKS ? 4 : pattern == THREE_LINKS ? 3 : 2;
    for (int groups = pattern == GROUPED_LINKS; groups <= (pattern >= GROUPED_LINKS); groups++)
        for (chain.digit = 0; chain.digit < 9; chain.digit++) {
            chain.groups = groups;
            find_links(&chain);
            if (extend(&chain, 0, 0, step))
                return true;
        }
    return false;
}
