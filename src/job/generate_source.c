#include "job/generate_source.h"

#include <errno.h>

#include "base/random.h"
#include "rate/rate.h"

enum { PIECE_DRAFTS = 1024, DRAFTS_PER_PUZZLE_OF_A_LEVEL = 16 };

/* Drafts that lose their clues in step, so that each round of uniqueness tests fills the lanes. */
struct draft_piece {
    struct piece piece;
    uint64_t first_number;
    struct draft drafts[PIECE_DRAFTS];
    struct record probes[PIECE_DRAFTS];
};

struct generate_source {
    struct source source;
    struct generate_options options;
    size_t piece_drafts;
    uint64_t next_number, made;
    /* The hashes of the puzzles so far, in an open table that is at most half full. */
    uint64_t *hashes;
    size_t slots;
};

static struct generate_source *generator_of(struct source *source)
{
    return CONTAINER_OF(source, struct generate_source, source);
}

static int number_drafts(struct source *source, struct piece *piece, struct turn *turn)
{
    (void)turn;
    struct generate_source *generator = generator_of(source);
    CONTAINER_OF(piece, struct draft_piece, piece)->first_number = generator->next_number;
    generator->next_number += generator->piece_drafts;
    return 0;
}

static bool remove_clues(struct draft_piece *piece, size_t count, const struct kernel *kernel,
                         struct turn *turn)
{
    const struct solve_options options = {.kernel = kernel, .limit = 2};
    uint8_t unread_solution[81 + CELLS_SLACK];
    for (unsigned step = 0; step < piece->drafts[0].count && turn_goes_on(turn); step++) {
        for (size_t i = 0; i < count; i++) {
            draft_remove_next(&piece->drafts[i]);
            piece->probes[i] =
                (struct record){.puzzle = {.cells = piece->drafts[i].cells, .shape = CLASSIC_SHAPE},
                                .result = {.solution = unread_solution, .status = STATUS_PENDING}};
        }
        if (!solve_here(turn, &options, piece->probes, count))
            return false;
        for (size_t i = 0; i < count; i++)
            if (piece->probes[i].result.status != STATUS_UNIQUE)
                draft_undo(&piece->drafts[i]);
    }
    return true;
}

static int make_puzzles(struct source *source, struct piece *piece, struct turn *turn)
{
    const struct generate_options *options = &generator_of(source)->options;
    const size_t count = generator_of(source)->piece_drafts;
    struct draft_piece *drafts = CONTAINER_OF(piece, struct draft_piece, piece);
    for (size_t i = 0; i < count; i++)
        draft_init(&drafts->drafts[i], options->seed, drafts->first_number + i, options->symmetry);
    if (!remove_clues(drafts, count, options->kernel, turn))
        return ENOMEM;
    for (struct draft *draft = drafts->drafts; draft < drafts->drafts + count; draft++) {
        if (!turn_goes_on(turn))
            return ECANCELED;
        if (!puzzle_has_level(draft->cells, draft->solution, options->level))
            continue;
        struct record *record = records_add(&piece->records, 0, FORM_LINE);
        record->puzzle = (struct puzzle){.cells = draft->cells, .shape = CLASSIC_SHAPE};
        record->result = (struct result){
            .solution = draft->solution, .solutions = 1, .status = STATUS_UNIQUE, .complete = true};
    }
    return 0;
}

static bool is_new(struct generate_source *generator, const uint8_t *cells)
{
    const uint64_t hash = hash_of((struct span){(const char *)cells, 81}) | 1;
    size_t slot = (hash >> 1) % generator->slots;
    for (; generator->hashes[slot]; slot = (slot + 1) % generator->slots)
        if (generator->hashes[slot] == hash)
            return false;
    generator->hashes[slot] = hash;
    return true;
}

static int take_new(struct source *source, struct piece *piece)
{
    struct generate_source *generator = generator_of(source);
    struct records *records = &piece->records;
    size_t kept = 0;
    for (size_t i = 0; i < records->count && generator->made < generator->options.count; i++) {
        struct record *record = &records->items[i];
        if (is_new(generator, record->puzzle.cells)) {
            record->origin.index = record->origin.line = ++generator->made;
            records->items[kept++] = *record;
        }
    }
    records->count = kept;
    piece->bytes_read = generator->made;
    piece->last = generator->made == generator->options.count;
    return 0;
}

static void destroy(struct source *source)
{
    free(generator_of(source)->hashes);
    free(generator_of(source));
}

struct source *generate_source_create(const struct generate_options *options)
{
    struct generate_source *generator = malloc(sizeof *generator);
    uint64_t *hashes = calloc(options->count + 1, 2 * sizeof *hashes);
    if (!generator || !hashes) {
        free(generator);
        free(hashes);
        return NULL;
    }
    const uint64_t drafts =
        options->count * (options->level == LEVEL_ANY ? 1 : DRAFTS_PER_PUZZLE_OF_A_LEVEL);
    *generator = (struct generate_source){
        .source = {sizeof(struct draft_piece), NULL, number_drafts, make_puzzles, take_new, destroy,
                   .outline = {.form = FORM_LINE, .several_records = options->count > 1}},
        .options = *options,
        .piece_drafts = MIN(drafts, PIECE_DRAFTS),
        .hashes = hashes,
        .slots = 2 * options->count + 2,
    };
    return &generator->source;
}

static const uint8_t *clues_of(const struct record *record)
{
    return record->puzzle.cells;
}

const struct task task_bare = {.name = "generate", .schema = {.bare_grid = clues_of}};
