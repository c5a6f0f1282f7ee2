/*
 * An easy puzzle needs only last empty cells and hidden singles in boxes, which players find by
 * cross-hatching. Each lane plays out one draft's thinning with those steps in place of a solver.
 * Where they cannot refill an erased clue but naked singles can, the real thinning takes that clue
 * out and leaves a puzzle that is not easy; and losing more clues cannot make it easy again. Of the
 * few drafts that never come to that, the solver then checks the clues that were kept.
 */
#include "generate/crosshatch.h"

#include "generate/probes.h"

enum { LANES = 16, BANDS = 3 };

/*
 * For each lane, some cells of one band. A box has ten bits: its cells in reading order, and a
 * spare one that catches a carry. In octal, a figure is thus a row of the left box.
 *
 *     bit   29  28 ... 20   19  18 ... 10   9  8 ... 0
 *           -   right box   -   middle box  -  left box
 */
typedef uint32_t lanes __attribute__((vector_size(LANES * sizeof(uint32_t))));

enum {
    EACH_BOX = 1 | 1 << 10 | 1 << 20,
    LEFT_COLUMN = 0111,
    TOP_ROW = 0007 * EACH_BOX,
    WHOLE_BAND = 0777 * EACH_BOX,
    CARRIES = 01000 * EACH_BOX,
};

/* These are macros, since how a vector is passed to a function depends on the instruction set. */
#define FOLD(cells, step) ((cells) | (cells) >> (step) | (cells) >> 2 * (step))
#define TWO_OF(a, b, c) (((a) & (b)) | (((a) | (b)) & (c)))
#define FOLD_TWICE(cells, step) TWO_OF(cells, (cells) >> (step), (cells) >> 2 * (step))
#define ALL_ONES_IF_EMPTY(cells) ((((cells) | -(cells)) >> 31) - 1)

struct hatching {
    lanes of_digit[9][BANDS]; /* in the solution */
    lanes blanks[BANDS];      /* the clues that are gone for good */
    lanes erased[BANDS];      /* the orbit that is on trial */
    lanes open[BANDS];        /* those of both that are not yet refilled */
    lanes stuck;              /* all ones where easy steps have failed, and naked singles count */

    struct draft *drafts[LANES]; /* NULL for an idle lane */
    const uint16_t *next[LANES], *end[LANES];
    uint32_t bit_of[81], orbit_of[81][BANDS];
    struct draft *waiting, *last;
    unsigned busy;
};

/* The solution is known, so a digit's place is a hidden single if it has no wrong place left. */
ALWAYS_INLINE void fill_singles(const struct hatching *it, lanes *open)
{
    lanes has_wrong_digit[BANDS] = {0};
    UNROLLED (digit, 9) {
        const lanes *own = it->of_digit[digit];
        lanes placed[BANDS];
        UNROLLED (band, BANDS)
            placed[band] = own[band] & ~it->open[band];
        const lanes stacked = placed[0] | placed[1] | placed[2];
        const lanes columns = (FOLD(stacked, 3) & TOP_ROW) * LEFT_COLUMN;
        UNROLLED (band, BANDS) {
            const lanes overlaid = FOLD(placed[band], 10);
            const lanes rows = (FOLD(overlaid, 1) & LEFT_COLUMN) * TOP_ROW;
            const lanes wrong = open[band] & ~(own[band] | rows | columns);
            const lanes carries = (wrong + WHOLE_BAND) & CARRIES;
            open[band] &= ~own[band] | (carries - (carries >> 9));
            has_wrong_digit[band] |= wrong;
        }
    }
    UNROLLED (band, BANDS)
        open[band] &= has_wrong_digit[band] | ~it->stuck;
}

/* An open cell stays so only if its row and its column each have two. */
ALWAYS_INLINE void fill_last_cells_of_lines(lanes *open)
{
    const lanes stacked = open[0] | open[1] | open[2], doubled = TWO_OF(open[0], open[1], open[2]);
    const lanes columns = ((FOLD(doubled, 3) | FOLD_TWICE(stacked, 3)) & TOP_ROW) * LEFT_COLUMN;
    UNROLLED (band, BANDS) {
        const lanes once = FOLD(open[band], 10), twice = FOLD_TWICE(open[band], 10);
        open[band] &= columns & ((FOLD(twice, 1) | FOLD_TWICE(once, 1)) & LEFT_COLUMN) * TOP_ROW;
    }
}

static void unload_lane(struct hatching *it, unsigned lane, bool uneasy)
{
    struct draft *draft = it->drafts[lane];
    if (!draft)
        return;
    it->busy--;
    draft->abandoned = uneasy;
    for (unsigned cell = 0; cell < 81 && !uneasy; cell++)
        if (it->blanks[cell / 27][lane] & it->bit_of[cell]) {
            draft->puzzle.cells[cell] = 0;
            draft->clues--;
        }
}

/* An idle lane is given any orbits to go through, and nobody reads its outcome. */
static void load_lane(struct hatching *it, unsigned lane)
{
    struct draft *draft = it->drafts[lane] = it->waiting < it->last ? it->waiting++ : NULL;
    if (!draft) {
        it->next[lane] = it->last[-1].first;
        it->end[lane] = it->last[-1].end;
        return;
    }
    it->busy++;
    it->next[lane] = draft->first;
    it->end[lane] = draft->end;
    UNROLLED (band, BANDS) {
        uint32_t of_value[10] = {0};
        for (int cell = 27 * band; cell < 27 * (band + 1); cell++)
            of_value[draft->solution[cell]] |= it->bit_of[cell];
        UNROLLED (digit, 9)
            it->of_digit[digit][band][lane] = of_value[digit + 1];
        it->blanks[band][lane] = 0;
    }
}

ALWAYS_INLINE void take_turn(struct hatching *it)
{
    lanes open[BANDS] = {it->open[0], it->open[1], it->open[2]}, unfilled = {0}, filled = {0};
    fill_singles(it, open);
    fill_last_cells_of_lines(open);
    UNROLLED (band, BANDS) {
        unfilled |= open[band] & it->erased[band];
        filled |= open[band] ^ it->open[band];
    }
    const lanes refilled = ALL_ONES_IF_EMPTY(unfilled), stalled = ALL_ONES_IF_EMPTY(filled);
    const lanes uneasy = refilled & it->stuck, settled = refilled | (stalled & it->stuck);
    it->stuck = (it->stuck | stalled) & ~settled;
    UNROLLED (band, BANDS)
        it->blanks[band] |= it->erased[band] & refilled;
    for (unsigned lane = 0; lane < LANES; lane++) {
        it->next[lane] += settled[lane] & 1;
        if (uneasy[lane] || it->next[lane] == it->end[lane]) {
            unload_lane(it, lane, uneasy[lane]);
            load_lane(it, lane);
        }
        UNROLLED (band, BANDS)
            it->erased[band][lane] = it->orbit_of[*it->next[lane]][band];
    }
    UNROLLED (band, BANDS)
        it->open[band] =
            (open[band] & ~settled) | ((it->blanks[band] | it->erased[band]) & settled);
}

ALWAYS_INLINE void play_out(struct hatching *it)
{
    while (it->busy)
        take_turn(it);
}

#ifdef __x86_64__
__attribute__((target("avx512f"))) static void play_out_avx512(struct hatching *it)
{
    play_out(it);
}

__attribute__((target("avx2"))) static void play_out_avx2(struct hatching *it)
{
    play_out(it);
}
#endif

static void play_out_with(const struct kernel *kernel MAYBE_UNUSED, struct hatching *it)
{
#ifdef __x86_64__
    if (kernel == &kernel_avx512)
        play_out_avx512(it);
    else if (kernel == &kernel_avx2)
        play_out_avx2(it);
    else
#endif
        play_out(it);
}

static void erase_orbit(const struct draft *draft, unsigned first, uint8_t *cells)
{
    for (unsigned cell = first; cells[cell]; cell = image_of(draft, cell))
        cells[cell] = 0;
}

/* For each orbit that the draft has kept, the puzzle that taking it out would then have left. */
static void add_probes(const struct draft *draft, struct probes *probes)
{
    uint8_t cells[81];
    memcpy(cells, draft->solution, sizeof cells);
    for (const uint16_t *orbit = draft->first; orbit < draft->end; orbit++)
        erase_orbit(draft, *orbit, draft->puzzle.cells[*orbit] ? probes_add(probes, cells) : cells);
}

/* Abandons the draft if one of those orbits was not needed. Returns the next draft's first probe.
 */
static size_t read_probes(struct draft *draft, const struct probes *probes, size_t probe)
{
    for (const uint16_t *orbit = draft->first; orbit < draft->end; orbit++)
        if (draft->puzzle.cells[*orbit])
            draft->abandoned |= probe_is_unique(probes, probe++);
    return probe;
}

static bool check_kept_orbits(struct draft *drafts, size_t count, const struct kernel *kernel,
                              struct turn *turn)
{
    struct probes *probes = probes_create(kernel);
    bool has_memory = probes != NULL;
    for (size_t first = 0, next = 0; has_memory && next < count; first = next) {
        for (probes->count = 0; next < count && probes->count + 81 <= MAX_PROBES; next++)
            if (!drafts[next].abandoned)
                add_probes(&drafts[next], probes);
        has_memory = probes_solve(probes, turn);
        for (size_t probe = 0; first < next; first++)
            if (!drafts[first].abandoned)
                probe = read_probes(&drafts[first], probes, probe);
    }
    free(probes);
    return has_memory;
}

bool thin_easy_drafts(struct draft *drafts, size_t count, const struct kernel *kernel,
                      struct turn *turn)
{
    if (!count)
        return true;
    struct hatching it = {.waiting = drafts, .last = drafts + count};
    for (unsigned cell = 0; cell < 81; cell++)
        it.bit_of[cell] = 1U << (cell % 9 / 3 * 10 + cell / 9 % 3 * 3 + cell % 3);
    for (unsigned first = 0; first < 81; first++)
        for (unsigned i = 0, cell = first; i < LARGEST_ORBIT; i++, cell = image_of(drafts, cell))
            it.orbit_of[first][cell / 27] |= it.bit_of[cell];
    for (unsigned lane = 0; lane < LANES; lane++) {
        load_lane(&it, lane);
        UNROLLED (band, BANDS)
            it.open[band][lane] = it.erased[band][lane] = it.orbit_of[*it.next[lane]][band];
    }
    play_out_with(kernel, &it);
    return check_kept_orbits(drafts, count, kernel, turn);
}
