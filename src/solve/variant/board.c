/*
 * All-different is built into the board: singles, hidden singles, and pointing in its general form,
 * in which a value leaves every cell that sees all its places in a house. Functions that take
 * `words` are compiled twice, since up to 11x11 half a cellset is empty.
 */
#include "solve/variant/board.h"

enum { HALF_WORDS = CELLSET_WORDS / 2 };

static bool is_small(const struct board *board)
{
    return board->model->cells <= 64 * HALF_WORDS;
}

static void forget_work(struct board *board)
{
    board->single_count = board->shaken_values = 0;
    memset(board->shaken_houses, 0, sizeof board->shaken_houses);
    board->changed = (struct cellset){{0}};
    for (unsigned w = 0; w < board->words; w++)
        board->awake[w] = 0;
}

bool board_load(struct board *board, struct model *model, const candidates *branch)
{
    board->model = model;
    board->count = board->words = 0;
    board->work = 0;
    forget_work(board);
    struct state *state = &board->state;
    memset(state, 0, sizeof *state);
    const unsigned every = every_value(model->shape);
    struct cellset blank = {{0}};
    for (unsigned cell = 0; cell < model->cells; cell++) {
        const unsigned allowed = branch[cell] & model->allowed[cell];
        if (!allowed)
            return false;
        state->cell[cell] = (values)allowed;
        if (allowed == every)
            cellset_add(&blank, cell);
        else
            EACH_BIT (bit, allowed)
                cellset_add(&state->value[bit].places, cell);
        if (at_most_one(allowed))
            board->singles[board->single_count++] = (uint8_t)cell;
    }
    EACH_BIT (bit, every) {
        state->value[bit].places = cellset_either(state->value[bit].places, blank);
        state->value[bit].houses = every_house(model);
        board->shaken_houses[bit] = UINT64_MAX;
    }
    board->shaken_values = every;
    return true;
}

void board_wake_all(struct board *board)
{
    for (unsigned rank = 0; rank < board->count; rank++)
        board->awake[rank / 64] |= bit_in_word(rank);
}

bool board_watch(struct board *board)
{
    struct model *model = board->model;
    const size_t words = (model->count + 63) / 64;
    if (!words)
        return true;
    const size_t bytes = (model->cells + 1) * words * sizeof *board->awake;
    uint64_t *sets = model_take(model, bytes);
    const struct constraint **order = model_take(model, model->count * sizeof(void *));
    if (!sets || !order)
        return false;
    board->words = (unsigned)words;
    board->awake = memset(sets, 0, bytes);
    board->watchers = sets + words;
    board->order = order;
    board->count = model->count;
    unsigned rank = 0;
    for (unsigned cost = 0; cost < COSTS; cost++)
        for (const struct constraint *c = model->constraints; c < model->constraints + model->count;
             c++) {
            if (c->cost != cost)
                continue;
            for (unsigned i = 0; i < c->count; i++)
                board->watchers[c->cells[i] * words + rank / 64] |= bit_in_word(rank);
            order[rank++] = c;
        }
    board_wake_all(board);
    return true;
}

/* Takes a value from cells that have it: board_narrow(), a word at a time. */
ALWAYS_INLINE bool strike(struct board *board, unsigned bit, const uint64_t *cells, int words)
{
    uint64_t houses = 0;
    unsigned singles = board->single_count;
    UNROLLED (w, words) {
        board->state.value[bit].places.word[w] &= ~cells[w];
        board->changed.word[w] |= cells[w];
        EACH_BIT (place, cells[w]) {
            const unsigned cell = 64 * (unsigned)w + (unsigned)place;
            const unsigned left = board->state.cell[cell] ^ 1U << bit;
            if (!left)
                return false;
            board->state.cell[cell] = (values)left;
            houses |= board->model->houses_of[cell];
            board->singles[singles] = (uint8_t)cell;
            singles += at_most_one(left);
        }
    }
    board->single_count = singles;
    board->shaken_houses[bit] |= houses;
    board->shaken_values |= (unsigned)(houses != 0) << bit;
    return true;
}

ALWAYS_INLINE bool settle_singles(struct board *board, int words)
{
    while (board->single_count) {
        const unsigned cell = board->singles[--board->single_count];
        const unsigned bit = lowest_bit(board->state.cell[cell]);
        struct whereabouts *value = &board->state.value[bit];
        cellset_remove(&value->places, cell);
        value->houses &= ~board->model->houses_of[cell];
        uint64_t seen[CELLSET_WORDS];
        UNROLLED (w, words)
            seen[w] = value->places.word[w] & board->model->peers[cell].word[w];
        if (!strike(board, bit, seen, words))
            return false;
    }
    return true;
}

/* A cell that is, or lies beside, each of the value's places in a house cannot be next to it. */
ALWAYS_INLINE bool shun(struct board *board, unsigned bit, const uint64_t *inside,
                        const struct cellset *first, const struct cellset *last, int words)
{
    uint64_t near[CELLSET_WORDS], any = 0;
    UNROLLED (w, words)
        any |= near[w] = first->word[w] & last->word[w];
    if (!any)
        return true;
    UNROLLED (w, words)
        EACH_BIT (place, inside[w])
            UNROLLED (k, words)
                near[k] &= board->model->nonconsecutive[64 * (unsigned)w + place].word[k];
    EACH_BIT (next, 5U << bit >> 1 & every_value(board->model->shape)) {
        uint64_t seen[CELLSET_WORDS];
        UNROLLED (w, words)
            seen[w] = near[w] & board->state.value[next].places.word[w];
        if (!strike(board, (unsigned)next, seen, words))
            return false;
    }
    return true;
}

/*
 * The value, which is not settled in the house, must be in it. Most often its first and last places
 * there see no other in common, and that is found without a branch.
 */
ALWAYS_INLINE bool confine(struct board *board, unsigned bit, const struct cellset *house,
                           int words)
{
    const uint64_t *places = board->state.value[bit].places.word;
    const struct cellset *peers = board->model->peers;
    uint64_t inside[CELLSET_WORDS], seen[CELLSET_WORDS], any = 0;
    unsigned occupied = 0; /* a bit for each word */
    UNROLLED (w, words) {
        inside[w] = places[w] & house->word[w];
        occupied |= (unsigned)(inside[w] != 0) << w;
    }
    if (!occupied)
        return false;
    const unsigned low = lowest_bit(occupied), high = 31U - (unsigned)__builtin_clz(occupied);
    const unsigned first = 64 * low + (unsigned)__builtin_ctzll(inside[low]);
    const unsigned last = 64 * high + 63 - (unsigned)__builtin_clzll(inside[high]);
    if (first == last)
        return board_narrow(board, first, 1U << bit);
    const struct cellset *beside = board->model->nonconsecutive;
    if (beside && !shun(board, bit, inside, &beside[first], &beside[last], words))
        return false;
    UNROLLED (w, words) {
        seen[w] = (places[w] ^ inside[w]) & peers[first].word[w] & peers[last].word[w];
        any |= seen[w];
    }
    if (!any)
        return true;
    UNROLLED (w, words)
        EACH_BIT (place, inside[w])
            UNROLLED (k, words)
                seen[k] &= peers[64 * (unsigned)w + place].word[k];
    return strike(board, bit, seen, words);
}

/* Few of these values can be struck anywhere, so this looks for that without a branch. */
ALWAYS_INLINE bool require(struct board *board, const uint8_t *cells, unsigned count,
                           unsigned wanted, int words)
{
    EACH_BIT (bit, wanted) {
        uint64_t seen[CELLSET_WORDS], any = 0;
        UNROLLED (w, words)
            seen[w] = board->state.value[bit].places.word[w];
        uint64_t nowhere = UINT64_MAX;
        for (unsigned i = 0; i < count; i++) {
            const uint64_t absent = (uint64_t)(board->state.cell[cells[i]] >> bit & 1) - 1;
            nowhere &= absent;
            UNROLLED (w, words)
                seen[w] &= board->model->peers[cells[i]].word[w] | absent;
        }
        UNROLLED (w, words)
            any |= seen[w];
        if (nowhere || (any && !strike(board, (unsigned)bit, seen, words)))
            return false;
    }
    return true;
}

bool board_require(struct board *board, const uint8_t *cells, unsigned count, unsigned wanted)
{
    return is_small(board) ? require(board, cells, count, wanted, HALF_WORDS)
                           : require(board, cells, count, wanted, CELLSET_WORDS);
}

/*
 * Of these houses, those in which the value has about as few places as a line and a box share.
 * Pointing seldom comes of more. Folding the words together may count too few, which does no harm.
 */
ALWAYS_INLINE uint64_t with_few_places(const struct board *board, unsigned bit, uint64_t houses,
                                       int words)
{
    const int few = words == HALF_WORDS ? 3 : 4;
    EACH_BIT (house, houses) {
        uint64_t places = 0;
        UNROLLED (w, words)
            places |= board->state.value[bit].places.word[w] & board->model->houses[house].word[w];
        UNROLLED (k, few)
            places &= places - 1;
        houses ^= (uint64_t)(places != 0) << house;
    }
    return houses;
}

/* Takes each value once, and leaves those that are shaken again to wait for the constraints. */
ALWAYS_INLINE bool search_houses(struct board *board, int words)
{
    for (unsigned next = 0; board->shaken_values >> next;) {
        const unsigned bit = next + lowest_bit(board->shaken_values >> next);
        const uint64_t *open = &board->state.value[bit].houses;
        uint64_t houses = with_few_places(board, bit, board->shaken_houses[bit] & *open, words);
        board->shaken_values ^= 1U << bit;
        next = bit + 1;
        board->shaken_houses[bit] = 0;
        while (houses) {
            const struct cellset *house = &board->model->houses[__builtin_ctzll(houses)];
            if (!confine(board, bit, house, words) || !settle_singles(board, words))
                return false;
            houses &= (houses - 1) & *open;
        }
    }
    return true;
}

ALWAYS_INLINE void wake_watchers(struct board *board, int words)
{
    uint64_t any = 0;
    UNROLLED (w, words)
        any |= board->changed.word[w];
    for (unsigned k = 0; any && k < board->words; k++) {
        uint64_t awake = board->awake[k];
        UNROLLED (w, words)
            EACH_BIT (place, board->changed.word[w])
                awake |= board->watchers[(64 * (unsigned)w + place) * board->words + k];
        board->awake[k] = awake;
    }
    UNROLLED (w, words)
        board->changed.word[w] = 0;
}

/* The first awake constraint from `rank` on, which is put to sleep; -1 if there is none. */
ALWAYS_INLINE int take_awake(struct board *board, unsigned rank)
{
    uint64_t from = ~(bit_in_word(rank) - 1);
    for (unsigned k = rank / 64; k < board->words; k++, from = UINT64_MAX)
        if (board->awake[k] & from) {
            const unsigned bit = (unsigned)__builtin_ctzll(board->awake[k] & from);
            board->awake[k] ^= bit_in_word(bit);
            return (int)(64 * k + bit);
        }
    return -1;
}

/* Goes round the constraints, and looks into the houses whenever they all sleep. */
ALWAYS_INLINE bool propagate(struct board *board, int words)
{
    for (int rank = -1;;) {
        const bool settling = board->single_count;
        if (!settle_singles(board, words))
            return false;
        wake_watchers(board, words);
        /* A constraint is seldom the wiser for its own work, but must see its cells settled. */
        if (rank >= 0 && !settling)
            board->awake[rank / 64] &= ~bit_in_word((unsigned)rank);
        rank = take_awake(board, (unsigned)(rank + 1));
        if (rank < 0)
            rank = take_awake(board, 0);
        if (rank >= 0) {
            board->work++;
            if (!board->order[rank]->propagate(board, board->order[rank]))
                return false;
        } else if (!board->shaken_values) {
            return true;
        } else if (!search_houses(board, words)) {
            return false;
        }
    }
}

bool board_propagate(struct board *board)
{
    board->work++;
    if (is_small(board) ? propagate(board, HALF_WORDS) : propagate(board, CELLSET_WORDS))
        return true;
    forget_work(board);
    return false;
}
