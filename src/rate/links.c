/*
 * Strong links of one digit. A link is a unit in which the digit has two ends to choose from; an
 * end is a cell, or a group of cells in one box and one line. If links are chained so that each
 * one's far end rules out the next one's near end, one of the two outer ends holds the digit.
 */
#include "rate/step.h"

enum { MOST_LINKS = 4, MAX_LINKS = 2 * (2 * 9 + 9 * 3) }; /* a box splits in at most three ways */

struct link {
    cell_set near, far, near_sees, far_sees; /* of the cells that have the digit */
    unsigned unit;
    bool grouped;
};

struct chain {
    struct link path[MOST_LINKS];
    cell_set removed;
    unsigned digit, surcharge;
    bool ring;
};

struct search {
    enum link_pattern pattern;
    unsigned length, digit, count;
    bool groups;     /* are allowed */
    bool takes_best; /* or else the first */
    cell_set cells;
    struct link links[MAX_LINKS];
    cell_set followers[MAX_LINKS]; /* bit i: link i may come next */
    const struct link *path[MOST_LINKS];
    struct chain best;
};

/* By place: the thirds of a line or the rows of a box, then the columns of a box. */
static const unsigned triads[] = {0007, 0070, 0700, 0111, 0222, 0444};

/* In its longer chains the Explainer splits a box's places in only one of two ways, if they form
 * an L of three, or fill a line but for one. */
static bool is_explainers_split(unsigned near, unsigned far)
{
    const unsigned places = near | far, pair = size_of_nine(near) == 2 ? near : far;
    for (unsigned i = 0; i < COUNT_OF(triads) && size_of_nine(pair) == 2; i++) {
        if (size_of_nine(places) == 4 && !(triads[i] & ~places))
            return false;
        if (size_of_nine(places) == 3 && i >= 3 && size_of_nine(places & triads[i]) == 2)
            return !(pair & ~triads[i]);
    }
    return true;
}

static void add_link(struct search *search, unsigned unit, unsigned near, unsigned far)
{
    if (search->takes_best && unit >= FIRST_BOX && !is_explainers_split(near, far))
        return;
    const bool grouped = size_of_nine(near | far) > 2;
    const cell_set a = cells_at(unit, near), b = cells_at(unit, far);
    for (unsigned i = search->count; i > 0 && search->links[i - 1].unit == unit; i--)
        if (search->links[i - 1].near == a)
            return;
    const cell_set a_sees = seen_by_all(a) & search->cells, b_sees = seen_by_all(b) & search->cells;
    search->links[search->count++] = (struct link){a, b, a_sees, b_sees, unit, grouped};
    search->links[search->count++] = (struct link){b, a, b_sees, a_sees, unit, grouped};
}

static void find_links(struct search *search, const struct board *board)
{
    search->cells = board->cells[search->digit];
    search->count = 0;
    for (unsigned unit = 0; unit < UNITS; unit++) {
        const unsigned places = board->places[unit][search->digit], ways = unit < FIRST_BOX ? 3 : 6;
        if (size_of_nine(places) == 2) {
            add_link(search, unit, places & -places, places & (places - 1));
            continue;
        }
        for (unsigned i = 0; places && search->groups && i < ways; i++) {
            const unsigned near = places & triads[i], far = places & ~near;
            if (!near || !far)
                continue;
            const unsigned first = first_of_nine(far);
            if (!(far & ~triads[first / 3]) || (ways == 6 && !(far & ~triads[3 + first % 3])))
                add_link(search, unit, near, far);
        }
    }
    for (unsigned i = 0; i < search->count; i++) {
        const cell_set beyond = search->links[i].far_sees & ~search->links[i].near;
        cell_set followers = 0;
        for (unsigned k = search->count; k--;)
            followers = followers << 1 | !(search->links[k].near & ~beyond);
        search->followers[i] = followers;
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

static unsigned surcharge_of_four(const struct search *search)
{
    unsigned kinds = 0;
    for (unsigned i = 0; i < search->length; i++) {
        if (search->path[i]->grouped)
            return 3;
        kinds |= 1U << search->path[i]->unit / 9;
    }
    return size_of_nine(kinds) == 3 ? 2 : kinds != 1U << ROW && kinds != 1U << COLUMN;
}

/* Returns whether the search is over. */
static bool conclude(struct search *search, cell_set used)
{
    const struct link *const *path = search->path, *last = path[search->length - 1];
    cell_set removed = path[0]->near_sees & last->far_sees & ~used;
    if (!removed || (search->length == 2 && pattern_of_two(path[0], last) != search->pattern))
        return false;
    const bool ring = search->takes_best && !(path[0]->near & ~last->far_sees);
    for (unsigned i = 1; ring && i < search->length; i++)
        removed |= path[i - 1]->far_sees & path[i]->near_sees & ~used;
    const unsigned surcharge = search->pattern == FOUR_LINKS ? surcharge_of_four(search) : 0;
    struct chain *best = &search->best;
    if (best->removed &&
        (surcharge != best->surcharge ? surcharge > best->surcharge
                                      : count_cells(removed) <= count_cells(best->removed)))
        return false;
    *best = (struct chain){.removed = removed, search->digit, surcharge, ring};
    for (unsigned i = 0; i < search->length; i++)
        best->path[i] = *path[i];
    return !search->takes_best;
}

static bool extend(struct search *search, unsigned depth, cell_set choices, cell_set used)
{
    if (depth && !(search->path[0]->near_sees & ~used))
        return false;
    EACH_CELL (i, choices) {
        const struct link *link = search->path[depth] = &search->links[i];
        const cell_set ends = link->near | link->far;
        if (!(ends & used) && (depth + 1 == search->length
                                   ? conclude(search, used | ends)
                                   : extend(search, depth + 1, search->followers[i], used | ends)))
            return true;
    }
    return false;
}

static void explain_chain(struct step *step, const struct chain *chain, unsigned length)
{
    explain(step, "%d is", chain->digit);
    for (unsigned i = 0; i < length; i++)
        explain(step, i ? ", and in %u at (%C) or (%C)" : " in %u at (%C) or (%C)",
                chain->path[i].unit, chain->path[i].near, chain->path[i].far);
    if (chain->ring)
        explain(step, "; the ends exclude each other in a ring, which leaves it at one side of "
                      "every joint");
    else
        explain(step, "; the inner ends exclude each other, which leaves it in one of %C",
                chain->path[0].near | chain->path[length - 1].far);
}

bool find_strong_links(const struct board *board, unsigned pattern, struct step *step)
{
    struct search search;
    search.pattern = pattern;
    search.takes_best = pattern == THREE_GROUPED_LINKS || pattern == FOUR_LINKS;
    search.groups = search.takes_best || pattern == GROUPED_LINKS;
    search.length = pattern == FOUR_LINKS ? 4 : search.takes_best || pattern == THREE_LINKS ? 3 : 2;
    search.best.removed = 0;
    EACH_OF_NINE (digit, changed_digits(step, board)) {
        search.digit = digit;
        find_links(&search, board);
        if (extend(&search, 0, only_cell(search.count) - 1, 0))
            break;
    }
    if (!search.best.removed)
        return false;
    explain_chain(step, &search.best, search.length);
    step->surcharge = search.best.surcharge;
    return step_remove(step, board, search.best.removed, 1U << search.best.digit);
}
