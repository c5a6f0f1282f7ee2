#include "generate/make.h"

#include "generate/crosshatch.h"
#include "generate/kind.h"
#include "generate/walk.h"
#include "rate/assess.h"

/* Hardly any minimal 9x9 puzzle is easier than this, or has fewer or more clues. */
enum { EASIEST_MINIMAL_TENTHS = 12, FEWEST_MINIMAL_CLUES = 20, MOST_MINIMAL_CLUES = 30 };

static struct assessment assess_draft(const struct draft *draft, unsigned ceiling,
                                      struct turn *turn)
{
    return assess(&draft->puzzle, draft->solution,
                  (struct rating_terms){ceiling, .number_only = true}, turn);
}

static unsigned ceiling_of(const struct attempt *attempt)
{
    return request_tenths(attempt->request, attempt->level).high;
}

static bool is_classic_9x9(const struct request *request)
{
    return request->shape.size == 9 && !request->rules;
}

/* A level alone is told without finishing the rating. */
static bool needs_rating(const struct request *request)
{
    return request->technique || !range_is(request->tenths, ANY_RATING) ||
           request_mixes_levels(request);
}

/*
 * A draft that stops at many clues is nearly always easy. So a hard one is thinned to the end, and
 * then given those clues back that leave it hard.
 */
static bool is_thickened(const struct request *request, enum level level)
{
    return request->shape.size == 9 && request->clues.low > MOST_MINIMAL_CLUES &&
           request_tenths(request, level).low >= level_limits[LEVEL_EASY];
}

static bool is_walked(const struct request *request)
{
    return is_classic_9x9(request) && request->symmetry == SYMMETRY_NONE &&
           request->clues.high < FEWEST_MINIMAL_CLUES;
}

size_t drafts_at_once(const struct request *request, enum level level)
{
    enum { FILL_THE_LANES = 1024, FEW = 32 };
    if (!is_classic_9x9(request))
        return request->shape.size < 8 && !request->rules ? FEW : 1;
    if (is_walked(request))
        return 1;
    const bool tries_chains = request_tenths(request, level).high >= level_limits[LEVEL_HARD];
    return (needs_rating(request) && tries_chains) || is_thickened(request, level) ? FEW
                                                                                   : FILL_THE_LANES;
}

/* Other requests start from other grids, so that sets made with one seed share no solutions. */
static uint64_t seed_of(const struct attempt *attempt)
{
    const struct request *request = attempt->request;
    if (request_is_plain(request))
        return request->seed;
    const struct range tenths = request_tenths(request, attempt->level);
    const uint64_t traits[] = {request->rules, request->clues.low, request->clues.high,
                               tenths.low,     tenths.high,        request->symmetry};
    uint64_t seed = request->seed;
    for (size_t i = 0; i < COUNT_OF(traits); i++)
        seed = random_for(seed, traits[i]).state;
    return request->technique ? seed ^ hash_of(span_of(request->technique->name)) : seed;
}

static enum drawing begin_draft(const struct attempt *attempt, struct draft *draft,
                                struct workshop *workshop)
{
    const struct request *request = attempt->request;
    const unsigned cells = shape_cells(request->shape);
    struct puzzle full = {arena_take(workshop->arena, cells + CELLS_SLACK),
                          .shape = request->shape};
    if (!full.cells)
        return DRAWING_NO_MEMORY;
    memset(full.cells, 0, cells);
    const enum drawing drawing = kind_for(request->rules)->draw(&full, workshop);
    if (drawing != DRAWING_DONE)
        return drawing;
    if (!draft_init(draft, &full, full.cells, request->symmetry, &workshop->random,
                    workshop->arena))
        return DRAWING_NO_MEMORY;
    if (range_is(request->clues, ANY_CLUES))
        return DRAWING_DONE;
    const unsigned choices = MIN(request->clues.high, cells) - request->clues.low + 1;
    const unsigned clues = request->clues.low + random_below(&workshop->random, choices);
    if (is_thickened(request, attempt->level)) {
        draft->aim = clues;
    } else {
        draft->enough = clues;
        draft->fewest = request->clues.low;
    }
    return DRAWING_DONE;
}

static bool is_easy_enough(const void *context, const struct draft *draft, struct turn *turn)
{
    const unsigned ceiling = ceiling_of(context);
    const struct assessment assessment = assess_draft(draft, ceiling, turn);
    return assessment.halt == NOT_HALTED && assessment.rating.tenths <= ceiling;
}

static bool is_hard_enough(const void *context, const struct draft *draft, struct turn *turn)
{
    const struct attempt *attempt = context;
    const unsigned least = request_tenths(attempt->request, attempt->level).low;
    const struct assessment assessment = assess_draft(draft, least - 1, turn);
    return assessment.halt == PAST_CEILING || assessment.rating.tenths >= least;
}

/*
 * Minimal 9x9 puzzles come at every level, and the quickest way is to pick among them. In other
 * sizes, or under other rules, nearly all are too hard or too easy, so there a clue stays if the
 * puzzle would get too hard.
 */
static bool is_rated_while_thinned(const struct attempt *attempt)
{
    const unsigned ceiling = ceiling_of(attempt);
    return is_classic_9x9(attempt->request) ? ceiling < EASIEST_MINIMAL_TENTHS
                                            : ceiling != NO_CEILING;
}

static bool must_end_easy(const struct attempt *attempt)
{
    return is_classic_9x9(attempt->request) && range_is(attempt->request->clues, ANY_CLUES) &&
           !is_rated_while_thinned(attempt) && ceiling_of(attempt) < level_limits[LEVEL_EASY];
}

void make_drafts(struct attempt *attempt, struct records *records, struct turn *turn)
{
    const struct request *request = attempt->request;
    const uint64_t seed = seed_of(attempt), end = attempt->first_number + attempt->count;
    attempt->drafts = records_take(records, attempt->count * sizeof *attempt->drafts);
    attempt->count = 0;
    for (uint64_t number = attempt->first_number; number < end && !records->failed; number++) {
        struct workshop workshop = {
            request->rules, random_for(seed, number), &records->arena, attempt->kernel,
            turn,           ceiling_of(attempt)};
        const enum drawing drawing =
            begin_draft(attempt, &attempt->drafts[attempt->count], &workshop);
        attempt->count += drawing == DRAWING_DONE;
        records->failed = drawing == DRAWING_NO_MEMORY;
    }
    const struct thinning thinning = {
        attempt->kernel, is_rated_while_thinned(attempt) ? is_easy_enough : NULL, attempt};
    records->failed |=
        must_end_easy(attempt)
            ? !thin_easy_drafts(attempt->drafts, attempt->count, attempt->kernel, turn)
            : !thin_drafts(attempt->drafts, attempt->count, &thinning, turn);
}

static bool meets(const struct attempt *attempt, const struct assessment *assessment)
{
    const struct request *request = attempt->request;
    const struct technique *technique = request->technique;
    if (assessment->halt != NOT_HALTED ||
        !range_has(request_tenths(request, attempt->level), assessment->rating.tenths))
        return false;
    if (!technique)
        return true;
    return request_names_rating(request)
               ? (assessment->used & only_technique(technique)) != 0
               : strcmp(assessment->rating.technique, technique->name) == 0;
}

/* The assessment is filled in only where the request needs a rating. */
static bool is_as_asked(const struct attempt *attempt, const struct draft *draft,
                        struct assessment *assessment, struct turn *turn)
{
    const struct request *request = attempt->request;
    if (draft->abandoned || !range_has(request->clues, draft->clues))
        return false;
    if (!needs_rating(request))
        return !request->levels || has_level(&draft->puzzle, draft->solution, attempt->level, turn);
    *assessment = assess_draft(draft, ceiling_of(attempt), turn);
    return meets(attempt, assessment);
}

static bool ends_walk(const void *context, const struct draft *draft, struct turn *turn)
{
    struct assessment assessment = {0};
    return is_as_asked(context, draft, &assessment, turn) || assessment.halt == OUT_OF_MEMORY;
}

bool add_if_wanted(const struct attempt *attempt, struct draft *draft, struct records *records,
                   struct turn *turn)
{
    const struct request *request = attempt->request;
    struct assessment assessment = {0};
    if (draft->aim && is_hard_enough(attempt, draft, turn))
        thicken_draft(draft, request->clues.high, is_hard_enough, attempt, turn);
    if (is_walked(request))
        records->failed |=
            !walk_down(draft, &(struct thinning){attempt->kernel, ends_walk, attempt}, turn);
    const bool wanted = is_as_asked(attempt, draft, &assessment, turn);
    records->failed |= assessment.halt == OUT_OF_MEMORY;
    if (!wanted || records->failed)
        return false;
    if ((draft->aim || is_walked(request)) && !turn_goes_on(turn))
        return false; /* its thickening or its walk may have been cut short */
    struct record *record = records_add(records, 0, FORM_LINE);
    record->puzzle = draft->puzzle;
    record->result = (struct result){
        .solution = draft->solution, .solutions = 1, .status = STATUS_UNIQUE, .complete = true};
    if (request_mixes_levels(request) &&
        (record->result.rating = records_take(records, sizeof assessment.rating)))
        *record->result.rating = assessment.rating;
    return true;
}
