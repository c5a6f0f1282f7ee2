#include "job/generate_source.h"

#include <errno.h>
#include <inttypes.h>

#include "generate/make.h"
#include "task/unsolved.h"

enum { FIRST_DRAFTS_PER_PUZZLE = 8, SORTED_IN_PIECE = 256 };

struct draft_piece {
    struct piece piece;
    struct attempt attempt;
    nanos finished; /* on the clock of the source's work */
    bool gave_up;
};

/* The part of the request that is for one level, or for LEVEL_ANY. */
struct quota {
    uint64_t next_number;  /* belongs to `fill` */
    _Atomic uint64_t left; /* lowered by `admit` */
};

struct generator {
    struct source source;
    struct request request;
    const struct kernel *kernel;
    nanos timeout;
    struct quota quotas[LEVEL_ANY + 1];
    enum level filling;

    /* The rest belongs to `admit`. */
    uint64_t found, handed_on;
    nanos last_found;
    /* The hashes of the puzzles so far, in an open table that is at most half full. */
    uint64_t *hashes;
    size_t slots;
    struct records held; /* puzzles of mixed levels, until they can be sorted */
    struct text failure;
};

static struct generator *generator_of(struct source *source)
{
    return CONTAINER_OF(source, struct generator, source);
}

static struct draft_piece *drafts_of(struct piece *piece)
{
    return CONTAINER_OF(piece, struct draft_piece, piece);
}

/* A small request starts small. Each piece then doubles the drafts so far, up to what is best. */
static int number_drafts(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    struct generator *generator = generator_of(source);
    const struct request *request = &generator->request;
    while (generator->filling < LEVEL_ANY && !generator->quotas[generator->filling].left)
        generator->filling++;
    struct quota *quota = &generator->quotas[generator->filling];
    const uint64_t first =
        quota->left * (request_names_difficulty(request) ? FIRST_DRAFTS_PER_PUZZLE : 1);
    const size_t count =
        MIN(MAX(first, quota->next_number), drafts_at_once(request, generator->filling));
    drafts_of(piece)->attempt = (struct attempt){request, generator->kernel, generator->filling,
                                                 quota->next_number, .count = first ? count : 0};
    quota->next_number += count;
    return 0;
}

/* A turn that also ends at a deadline, and once the quota is met. */
struct patience {
    struct pool_turn turn;
    bool (*job_goes_on)(struct turn *turn);
    const struct quota *quota;
    nanos deadline;
    bool ran_out;
};

static bool is_patient(struct turn *turn)
{
    struct patience *patience = CONTAINER_OF(turn, struct patience, turn.turn);
    const bool wanted = patience->job_goes_on(turn) && patience->quota->left;
    patience->ran_out |= patience->turn.allowance->used > patience->deadline;
    return wanted && !patience->ran_out;
}

static void wait_longer(struct patience *patience, nanos timeout, size_t puzzles)
{
    const nanos times = (nanos)MAX(puzzles, 1);
    patience->deadline = patience->turn.allowance->used + MIN(timeout, FOREVER / times) * times;
}

static int make_puzzles(struct source *source, struct piece *piece, struct turn *job_turn)
{
    const struct generator *generator = generator_of(source);
    struct attempt *attempt = &drafts_of(piece)->attempt;
    struct patience patience = {*pool_turn_of(job_turn), job_turn->goes_on,
                                .quota = &generator->quotas[attempt->level]};
    struct turn *turn = &patience.turn.turn;
    turn->goes_on = is_patient;
    wait_longer(&patience, generator->timeout, attempt->count);
    make_drafts(attempt, &piece->records, turn);
    wait_longer(&patience, generator->timeout, 1);
    for (size_t i = 0; i < attempt->count && !piece->records.failed && turn_goes_on(turn); i++)
        if (add_if_wanted(attempt, &attempt->drafts[i], &piece->records, turn))
            wait_longer(&patience, generator->timeout, 1);
    drafts_of(piece)->gave_up = patience.ran_out;
    drafts_of(piece)->finished = turn_time_used(turn);
    return 0;
}

static bool is_new(struct generator *generator, const struct record *record)
{
    /* A puzzle with rules of its own may have no clues to tell it by. */
    const uint8_t *cells = record->puzzle.cells;
    const size_t count = shape_cells(record->puzzle.shape);
    uint64_t hash = hash_of((struct span){(const char *)cells, count});
    if (record->puzzle.rules)
        hash += 3 * hash_of((struct span){(const char *)record->result.solution, count});
    hash |= 1;
    size_t slot = (hash >> 1) % generator->slots;
    for (; generator->hashes[slot]; slot = (slot + 1) % generator->slots)
        if (generator->hashes[slot] == hash)
            return false;
    generator->hashes[slot] = hash;
    return true;
}

static void keep_new(struct generator *generator, struct records *records, struct quota *quota)
{
    size_t kept = 0;
    for (size_t i = 0; i < records->count && kept < quota->left; i++)
        if (is_new(generator, &records->items[i])) {
            records->items[i].origin.index = ++generator->found;
            records->items[kept++] = records->items[i];
        }
    records->count = kept;
    quota->left -= kept;
}

static int give_up(struct generator *generator, enum level level)
{
    struct request unmet = generator->request;
    unmet.levels &= 1U << level;
    struct text *words = &generator->failure;
    text_add(words, generator->found ? "found no further " : "found no ");
    request_describe(&unmet, words);
    text_format(words, " within the timeout of %g s", seconds_of(generator->timeout));
    if (generator->found)
        text_format(words, ", after %" PRIu64 " of %" PRIu64, generator->found, unmet.count);
    text_add(words, "; ask for less, or raise the timeout");
    generator->source.failure = text_string(words);
    return ETIMEDOUT;
}

static int easier_first(const void *a, const void *b)
{
    const struct record *first = a, *second = b;
    const int harder = first->result.rating->tenths - second->result.rating->tenths;
    return harder ? harder : first->origin.index < second->origin.index ? -1 : 1;
}

/* Holds the piece's puzzles back. Once all are there, it gives the piece the next in order. */
static void sort_by_rating(struct generator *generator, struct records *records)
{
    struct records *held = &generator->held;
    for (size_t i = 0; i < records->count; i++)
        records_add_copy(held, &records->items[i]);
    records->count = 0;
    records->failed |= held->failed;
    if (held->failed || held->count < generator->request.count)
        return;
    if (generator->handed_on == 0)
        qsort(held->items, held->count, sizeof *held->items, easier_first);
    const size_t end = MIN(generator->handed_on + SORTED_IN_PIECE, held->count);
    for (size_t i = generator->handed_on; i < end; i++)
        records_add_copy(records, &held->items[i])->result.rating = NULL;
}

static int take_new(struct source *source, struct piece *piece)
{
    struct generator *generator = generator_of(source);
    const struct draft_piece *drafts = drafts_of(piece);
    struct records *records = &piece->records;
    struct quota *quota = &generator->quotas[drafts->attempt.level];
    keep_new(generator, records, quota);
    if (records->count)
        generator->last_found = MAX(generator->last_found, drafts->finished);
    if (quota->left &&
        (drafts->gave_up || drafts->finished - generator->last_found > generator->timeout))
        return give_up(generator, drafts->attempt.level);
    if (request_mixes_levels(&generator->request))
        sort_by_rating(generator, records);
    for (size_t i = 0; i < records->count; i++)
        records->items[i].origin.index = records->items[i].origin.line = ++generator->handed_on;
    piece->bytes_read = generator->found;
    piece->last = generator->handed_on == generator->request.count;
    return records->failed ? ENOMEM : 0;
}

static void destroy(struct source *source)
{
    struct generator *generator = generator_of(source);
    records_free(&generator->held);
    text_free(&generator->failure);
    free(generator->hashes);
    free(generator);
}

/* What cannot be shared evenly goes to the easier levels. */
static void share_out(struct generator *generator)
{
    const struct request *request = &generator->request;
    const unsigned levels = request->levels ? request->levels : 1U << LEVEL_ANY;
    const uint64_t shares = (uint64_t)__builtin_popcount(levels);
    uint64_t spread = request->count + shares;
    EACH_BIT (level, levels)
        generator->quotas[level].left = --spread / shares;
}

struct source *generate_source_create(const struct request *request,
                                      const struct solve_options *options)
{
    struct generator *generator = malloc(sizeof *generator);
    uint64_t *hashes = calloc(request->count + 1, 2 * sizeof *hashes);
    if (!generator || !hashes) {
        free(generator);
        free(hashes);
        return NULL;
    }
    *generator = (struct generator){
        .source = {sizeof(struct draft_piece), NULL, number_drafts, make_puzzles, take_new, destroy,
                   .outline = {.form = FORM_LINE, .several_records = request->count > 1}},
        .request = *request,
        .kernel = options->kernel,
        .timeout = request_is_plain(request) ? FOREVER : options->timeout,
        .hashes = hashes,
        .slots = 2 * request->count + 2,
    };
    share_out(generator);
    return &generator->source;
}

const struct task task_bare = {.name = "generate", .schema = {.bare_grid = clues_unless_error}};
