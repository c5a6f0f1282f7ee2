/*
 * Dynamic chains: suppose that a candidate is true, follow the singles and the cages' sums, and
 * come to a contradiction. Only the consequences that it rests on are counted and told. A chain
 * with patterns also uses the easier techniques wherever it would otherwise end.
 */
#include "rate/chain/rank.h"
#include "rate/general/combinations.h"
#include "rate/techniques.h"

enum { MOST_CONSEQUENCES = 1024 };
/* Patterns go up to hidden pairs, and in a larger grid they would take minutes. */
enum { HARDEST_PATTERN_TENTHS = 34, LARGEST_SIZE_WITH_PATTERNS = 9 };

/* Whose candidates have dwindled: a cell's, a digit's in a house, a cage's, or a pattern's. */
enum __attribute__((packed)) source { SUPPOSED, OF_CELL, OF_HOUSE, OF_CAGE, OF_PATTERN };

/* A digit that is placed, candidates that go, or at the end a contradiction. */
struct consequence {
    enum source source;
    uint8_t digit;
    uint16_t cell, index; /* of the house, the cage or the technique */
    bool places, needed;
};

struct supposition {
    const struct pencil_grid *start;
    struct pencil_grid grid;
    unsigned count;
    bool uses_patterns, absurd;
    struct consequence consequences[MOST_CONSEQUENCES + 1];
    struct cell_bits pattern_cells[MOST_CONSEQUENCES]; /* of each consequence that has a pattern */
    uint16_t removed_by[MAX_CELLS][MAX_SIZE]; /* of the candidates that have gone since the start */
};

static bool goes_on(const struct supposition *guess)
{
    return !guess->absurd && guess->count < MOST_CONSEQUENCES;
}

/* The consequence that is about to be added takes these candidates. */
static void blame(struct supposition *guess, unsigned cell, members digits)
{
    EACH_BIT (digit, guess->grid.digits[cell] & digits)
        guess->removed_by[cell][digit] = (uint16_t)guess->count;
}

static void add(struct supposition *guess, enum source source, unsigned index, unsigned cell,
                unsigned digit)
{
    guess->consequences[guess->count++] =
        (struct consequence){source, (uint8_t)digit, (uint16_t)cell, .index = (uint16_t)index};
}

static void place(struct supposition *guess, enum source source, unsigned index, unsigned cell,
                  unsigned digit)
{
    const struct cell_bits rivals = rivals_of(&guess->grid, cell, digit);
    blame(guess, cell, ~0U);
    EACH_CELL_IN (rival, &rivals)
        blame(guess, rival, 1U << digit);
    add(guess, source, index, cell, digit);
    guess->consequences[guess->count - 1].places = true;
    pencil_grid_place(&guess->grid, cell, digit);
}

static void contradict(struct supposition *guess, enum source source, unsigned index, unsigned cell,
                       unsigned digit)
{
    add(guess, source, index, cell, digit);
    guess->absurd = true;
}

static void follow_cells(struct supposition *guess)
{
    const struct pencil_grid *grid = &guess->grid;
    for (unsigned cell = 0; cell < grid->geometry->cell_count && goes_on(guess); cell++)
        if (is_one(grid->digits[cell]))
            place(guess, OF_CELL, 0, cell, first_of(grid->digits[cell]));
        else if (!grid->digits[cell] && !grid->values[cell])
            contradict(guess, OF_CELL, 0, cell, 0);
}

static void follow_houses(struct supposition *guess)
{
    const struct pencil_grid *grid = &guess->grid;
    const struct geometry *geometry = grid->geometry;
    for (unsigned house = 0; house < geometry->house_count; house++)
        for (unsigned digit = 0; digit < geometry->size && goes_on(guess); digit++) {
            const members places = grid->places[house][digit];
            if (is_one(places))
                place(guess, OF_HOUSE, house, geometry->houses[house].cells[first_of(places)],
                      digit);
            else if (!places && !(grid->placed[house] >> digit & 1))
                contradict(guess, OF_HOUSE, house, 0, digit);
        }
}

static void follow_cage(struct supposition *guess, unsigned index)
{
    struct pencil_grid *grid = &guess->grid;
    const struct open_cage cage = open_cage(grid, grid->geometry->cages[index]);
    struct digit_sets found;
    members fitting[MAX_VARIANT_SIZE], any_lost = 0;
    list_fitting(grid, &cage, &found, fitting);
    if (cage.count ? !found.count : cage.sum != 0) {
        contradict(guess, OF_CAGE, index, 0, 0);
        return;
    }
    for (unsigned i = 0; i < cage.count; i++) {
        const members lost = grid->digits[cage.cells[i]] & ~fitting[i];
        blame(guess, cage.cells[i], lost);
        EACH_BIT (digit, lost)
            pencil_grid_remove(grid, cage.cells[i], (unsigned)digit);
        any_lost |= lost;
    }
    if (any_lost)
        add(guess, OF_CAGE, index, 0, 0);
}

/* The cells that its reason speaks of, and the rest of their cages, whose sums it may have used. */
static struct cell_bits cells_of_pattern(const struct move *move)
{
    const struct geometry *geometry = move->grid->geometry;
    struct cell_bits spoken = move->named;
    bits_add_all(&spoken, &move->housed);
    struct cell_bits cells = spoken;
    EACH_CELL_IN (cell, &spoken) {
        const unsigned cage = geometry->around[cell].cage;
        for (unsigned i = 0; cage != NO_CAGE && i < geometry->cages[cage]->count; i++)
            bits_add(&cells, geometry->cages[cage]->cells[i]);
    }
    return cells;
}

static void follow_pattern(struct supposition *guess)
{
    struct text unread_reason = {0};
    struct move move;
    move_begin(&move, &guess->grid, NULL, &unread_reason);
    const struct technique *it = techniques;
    while (it->tenths <= HARDEST_PATTERN_TENTHS &&
           !(it->seek && it->seek(&guess->grid, it->variant, &move)))
        it++;
    text_free(&unread_reason);
    guess->pattern_cells[guess->count] = cells_of_pattern(&move);
    if (move.places) {
        place(guess, OF_PATTERN, (unsigned)(it - techniques), move.cell, move.digit);
    } else if (move.removes) {
        for (unsigned cell = 0; cell < guess->grid.geometry->cell_count; cell++)
            blame(guess, cell, move.removed[cell]);
        add(guess, OF_PATTERN, (unsigned)(it - techniques), 0, 0);
        move_apply(&move, &guess->grid);
    }
}

static void suppose(struct supposition *guess, unsigned cell, unsigned digit)
{
    guess->grid = *guess->start;
    guess->count = 0;
    guess->absurd = false;
    place(guess, SUPPOSED, 0, cell, digit);
    for (unsigned before = 0; before < guess->count && goes_on(guess);) {
        before = guess->count;
        follow_cells(guess);
        follow_houses(guess);
        for (unsigned i = 0; i < guess->start->geometry->cage_count && goes_on(guess); i++)
            follow_cage(guess, i);
        if (guess->uses_patterns && guess->count == before)
            follow_pattern(guess);
    }
}

/* Marks the consequences before the n-th that took any of these digits from the cell. */
static void need_removals(struct supposition *guess, unsigned n, unsigned cell, members digits)
{
    EACH_BIT (digit, digits & guess->start->digits[cell] & ~guess->grid.digits[cell])
        if (guess->removed_by[cell][digit] < n)
            guess->consequences[guess->removed_by[cell][digit]].needed = true;
}

static void need_causes(struct supposition *guess, unsigned n)
{
    const struct geometry *geometry = guess->start->geometry;
    const struct consequence it = guess->consequences[n];
    if (it.source == OF_CELL)
        need_removals(guess, n, it.cell, ~0U);
    for (unsigned i = 0; it.source == OF_HOUSE && i < geometry->size; i++)
        need_removals(guess, n, geometry->houses[it.index].cells[i], 1U << it.digit);
    for (unsigned i = 0; it.source == OF_CAGE && i < geometry->cages[it.index]->count; i++)
        need_removals(guess, n, geometry->cages[it.index]->cells[i], ~0U);
    if (it.source == OF_PATTERN)
        EACH_CELL_IN (cell, &guess->pattern_cells[n])
            need_removals(guess, n, cell, ~0U);
}

/* Returns how many consequences the contradiction rests on. */
static unsigned trace_back(struct supposition *guess)
{
    unsigned needed = 0;
    guess->consequences[guess->count - 1].needed = true;
    for (unsigned n = guess->count; n--;)
        if (guess->consequences[n].needed) {
            need_causes(guess, n);
            needed++;
        }
    return needed;
}

/* "r2c4 and r2c5 lose 8", for what the n-th consequence took. */
static void tell_losses(const struct supposition *guess, unsigned n, struct move *move)
{
    struct cell_bits cells = {0};
    members digits = 0;
    for (unsigned cell = 0; cell < guess->start->geometry->cell_count; cell++)
        EACH_BIT (digit, guess->start->digits[cell] & ~guess->grid.digits[cell])
            if (guess->removed_by[cell][digit] == n) {
                bits_add(&cells, cell);
                digits |= 1U << digit;
            }
    const bool several = bits_next(&cells, bits_next(&cells, 0) + 1) != NO_CELL;
    tell(move, "%C %s %s%D", &cells, several ? "lose" : "loses",
         several && !is_one(digits) ? "some of " : "", digits);
}

static void tell_supposition(const struct supposition *guess, struct move *move)
{
    const struct rule *const *cages = guess->start->geometry->cages;
    const struct consequence *it = guess->consequences, *last = it + guess->count - 1;
    const char *joint = "";
    tell(move, "if %c is %d, then ", it->cell, it->digit);
    while (++it < last) {
        if (!it->needed)
            continue;
        if (it->places)
            tell(move, "%c is %d", it->cell, it->digit);
        else if (it->source == OF_CAGE)
            tell(move, "%K loses combinations", cages[it->index]);
        else
            tell_losses(guess, (unsigned)(it - guess->consequences), move);
        if (it->source == OF_PATTERN)
            tell(move, " (%s)", techniques[it->index].name);
        tell(move, ", ");
        joint = "and ";
    }
    if (last->source == OF_CELL)
        tell(move, "%s%c has no candidate left", joint, last->cell);
    else if (last->source == OF_HOUSE)
        tell(move, "%s%h has no place left for %d", joint, last->index, last->digit);
    else
        tell(move, "%s%K cannot make its sum", joint, cages[last->index]);
}

/* The shortest plain chain is taken. One with patterns costs so much that the first will do. */
bool seek_contradiction(const struct pencil_grid *grid, unsigned variant, struct move *move)
{
    struct supposition guess;
    unsigned best_cell = NO_CELL, best_digit = 0, fewest = UINT32_MAX;
    guess.start = grid;
    guess.uses_patterns = variant == DYNAMIC_PLUS;
    if (guess.uses_patterns && grid->geometry->size > LARGEST_SIZE_WITH_PATTERNS)
        return false;
    for (unsigned cell = 0; cell < grid->geometry->cell_count; cell++)
        EACH_BIT (digit, grid->digits[cell]) {
            if (!turn_goes_on(move->turn))
                return false;
            if (guess.uses_patterns && best_cell != NO_CELL)
                break;
            suppose(&guess, cell, (unsigned)digit);
            const unsigned needed = guess.absurd ? trace_back(&guess) : UINT32_MAX;
            if (needed < fewest) {
                fewest = needed;
                best_cell = cell;
                best_digit = (unsigned)digit;
            }
        }
    if (best_cell == NO_CELL)
        return false;
    suppose(&guess, best_cell, best_digit);
    move->surcharge = length_tenths(2 * trace_back(&guess));
    tell_supposition(&guess, move);
    return move_remove(move, best_cell, 1U << best_digit);
}
