#include "vision/judge/digits.h"

#include <stdlib.h>

#include "vision/judge/marks.h"
#include "vision/judge/twins.h"
#include "vision/report.h"

/* What the grid's digits have in common. Lengths are in a patch's pixels. */
struct type {
    float height, contrast, peak;
    point middle;
    float faintest; /* the share of that contrast below which a mark is noise */
    bool pencilled; /* the grid has pencil marks */
};

struct reader {
    const struct network *network;
    struct seen_grid *grid;
    unsigned count;
    struct mark *marks[FINDING_CELLS], storage[FINDING_CELLS];
};

static float length_of(const struct mark *mark)
{
    return MAX(box_height(mark->main), box_width(mark->main));
}

/* Lists the marks that are as strong and as large as nearly any, and so are surely digits. */
static unsigned list_plainest(const struct reader *reader, const struct mark **plain)
{
    /* Even a sparse grid has digits in this top share of its cells: four of a 9x9. */
    const float top = 1 - 0.45F / (float)reader->grid->size;
    float values[FINDING_CELLS];
    for (unsigned i = 0; i < reader->count; i++)
        values[i] = length_of(reader->marks[i]) > 0.2F * PATCH ? reader->marks[i]->contrast : 0;
    const float strong = MAX(0.45F * quantile(values, reader->count, top), 0.04F);
    for (unsigned i = 0; i < reader->count; i++)
        values[i] = reader->marks[i]->contrast > strong ? length_of(reader->marks[i]) : 0;
    const float large = MAX(0.68F * quantile(values, reader->count, top), 0.2F * PATCH);
    unsigned count = 0;
    for (unsigned i = 0; i < reader->count; i++)
        if (reader->marks[i]->contrast > strong && length_of(reader->marks[i]) > large)
            plain[count++] = reader->marks[i];
    return count;
}

static struct type type_of(const struct reader *reader)
{
    const struct mark *plain[FINDING_CELLS];
    const unsigned count = list_plainest(reader, plain);
    float heights[FINDING_CELLS], contrasts[FINDING_CELLS], peaks[FINDING_CELLS];
    float xs[FINDING_CELLS], ys[FINDING_CELLS];
    for (unsigned i = 0; i < count; i++) {
        heights[i] = box_height(plain[i]->main);
        contrasts[i] = plain[i]->contrast;
        peaks[i] = plain[i]->peak;
        xs[i] = crealf(box_middle(plain[i]->main));
        ys[i] = cimagf(box_middle(plain[i]->main));
    }
    struct type type = {.height = median(heights, count),
                        .contrast = median(contrasts, count),
                        .peak = median(peaks, count),
                        .middle = median(xs, count) + median(ys, count) * I};
    for (unsigned i = 0; i < reader->count; i++)
        contrasts[i] = reader->marks[i]->contrast;
    /* The cleanest cells are blank, so what they show is the grain of the picture. */
    const float noise = quantile(contrasts, reader->count, 0.15F);
    type.faintest = 0.06F + 0.2F * ramp(noise, 0, 0.06F * type.contrast);
    return type;
}

/* The blanks of a screenshot have no grain, which leaves `faintest` near its least. */
static bool is_grainy(const struct type *type)
{
    return type->faintest > 0.11F;
}

static bool has_dark_ink(const struct reader *reader)
{
    const struct mark *plain[FINDING_CELLS];
    const unsigned count = list_plainest(reader, plain);
    unsigned dark = 0;
    for (unsigned i = 0; i < count; i++)
        dark += plain[i]->dark;
    return 2 * dark > count;
}

/* Whether it is a photograph of dark print. */
static bool is_on_paper(const struct reader *reader)
{
    const struct type type = type_of(reader);
    return is_grainy(&type) && has_dark_ink(reader);
}

/* `shift` moves each patch from its cell's middle, by a share of the cell. */
static void extract_marks(struct reader *reader, point shift)
{
    const struct seen_grid *grid = reader->grid;
    struct cell cells[FINDING_CELLS];
    for (unsigned i = 0; i < reader->count; i++) {
        cells[i] = grid->cells[i];
        cells[i].centre = cell_place(&grid->cells[i], crealf(shift), cimagf(shift));
        mark_extract(reader->marks[i] = &reader->storage[i], grid->image, &cells[i], false);
    }
    if (!is_on_paper(reader))
        return;
    for (unsigned i = 0; i < reader->count; i++)
        if (reader->marks[i]->unevenly_lit)
            mark_extract(reader->marks[i], grid->image, &cells[i], true);
}

/* A spreadsheet sets its digits at a side or in a corner, where a search of the middle misses the
 * narrow ones. Going only half the way there keeps the grid's lines out of the patch's core. */
static void follow_alignment(struct reader *reader)
{
    const struct type type = type_of(reader);
    const point offset = type.middle / PATCH - (0.5F + 0.5F * I);
    if (type.height > 0 && cabsf(offset) > 0.2F)
        extract_marks(reader, offset / 2);
}

static void turn(struct reader *reader)
{
    const unsigned size = reader->grid->size;
    struct mark *before[FINDING_CELLS];
    for (unsigned cell = 0; cell < reader->count; cell++)
        mark_turn(before[cell] = reader->marks[cell]);
    for (unsigned cell = 0; cell < reader->count; cell++)
        reader->marks[cell] = before[cell_before_turn(size, cell)];
    grid_turn(reader->grid);
}

/* The share of a sample of the marks that look like upright digits. */
static float uprightness(const struct reader *reader)
{
    enum { SAMPLE = 16 };
    const struct mark *plain[FINDING_CELLS];
    const unsigned count = list_plainest(reader, plain), taken = MIN(count, SAMPLE);
    float sum = 0;
    for (unsigned i = 0; i < taken; i++) {
        const struct mark *mark = plain[i * count / taken];
        const struct glyph glyph = mark_glyph(mark, mark->main);
        const struct opinion opinion = network_judge(reader->network, &glyph);
        for (unsigned digit = 1; digit <= reader->grid->size; digit++)
            sum += opinion.digit[digit];
    }
    return sum / (float)MAX(taken, 1);
}

/* Most pictures are upright already, so a turn that leaves no doubt ends the search. */
static void turn_upright(struct reader *reader)
{
    unsigned best = 0;
    float best_score = 0;
    for (unsigned turns = 0; turns < 4; turns++, turn(reader)) {
        const float score = uprightness(reader);
        if (score > 0.97F)
            return;
        if (score > best_score) {
            best_score = score;
            best = turns;
        }
    }
    for (unsigned i = 0; i < best; i++)
        turn(reader);
}

/* A shaking hand smears the strokes that lie across its way, until only the others seem strong. */
static void recover_faint_strokes(struct mark *mark, const struct type *type)
{
    if (mark->contrast < 0.8F * type->contrast || box_height(mark->main) >= 0.92F * type->height)
        return;
    mark_find_blots(mark, FAINT_INK);
    if (fabsf(box_height(mark->main) / type->height - 1) > 0.2F)
        mark_find_blots(mark, STRONG_INK);
}

/* They are plain to see and well under a digit's height, and more than a few specks. */
static bool has_pencil_marks(const struct reader *reader, const struct type *type)
{
    unsigned count = 0;
    for (unsigned cell = 0; cell < reader->count; cell++) {
        const struct mark *mark = reader->marks[cell];
        count += mark->contrast > 0.3F * type->contrast && length_of(mark) > 0.2F * type->height &&
                 length_of(mark) < 0.6F * type->height;
    }
    return 2 * count > reader->grid->size;
}

/* The main blot, with the others that lie where a digit would: a worn one falls into pieces. */
static struct box gather_pieces(const struct mark *mark, const struct type *type)
{
    struct box box = mark->main;
    for (int i = 0; i < mark->blot_count && box_height(mark->main) < 0.92F * type->height; i++) {
        const point offset = box_middle(mark->blots[i].box) - type->middle;
        if (fabsf(crealf(offset)) < 0.35F * type->height &&
            fabsf(cimagf(offset)) < 0.52F * type->height)
            box = box_union(box, mark->blots[i].box);
    }
    return box;
}

/*
 * The network judges only a mark's shape. Its word counts as far as the mark is like the grid's
 * other digits: as strong and as tall (`presence`), in one piece (`wholeness`), and in the same
 * place (not `astray`). Each ramp runs from what specks and pencil marks reach to what print keeps.
 */
static struct guess guess_mark(const struct network *network, const struct mark *mark,
                               const struct type *type)
{
    const struct box box = type->pencilled ? mark->main : gather_pieces(mark, type);
    /* On a screen nothing shows through the paper, and a pale mark is a yellow digit or the like.
     */
    const float strength = ramp(MAX(mark->contrast / type->contrast, mark->peak / type->peak),
                                type->faintest, type->faintest + (is_grainy(type) ? 0.25F : 0.12F));
    const float presence = strength * ramp(box_height(box) / type->height, 0.6F, 0.78F);
    struct guess guess = {.odds = {1}, .paper = mark->paper, .marked = strength > 0};
    if (presence == 0)
        return guess;

    guess.glyph = mark_glyph(mark, box);
    guess.contrast = mark->contrast / type->contrast;
    const struct opinion opinion = network_judge(network, &guess.glyph);
    const float wholeness = ramp(box_height(mark->main) / type->height, 0.5F, 0.7F);
    const float astray = ramp(cabsf(box_middle(box) - type->middle) / PATCH, 0.14F, 0.24F);
    /* Only a bold mark in one piece can be a sign that must not be overlooked. */
    const float bold = wholeness * ramp(presence, 0.6F, 1) * ramp(guess.contrast, 0.3F, 0.55F);
    const float belief = presence * (0.4F + 0.6F * wholeness) * (1 - 0.9F * astray);
    const float no_digit = opinion.digit[NO_DIGIT];
    for (int digit = 1; digit <= DIGITS; digit++)
        guess.odds[digit] = belief * opinion.digit[digit];
    guess.odds[0] = (1 - bold) * (1 - belief * (1 - no_digit));
    const float misfit = MAX(ramp(fabsf(box_height(box) / type->height - 1), 0.12F, 0.3F), astray);
    guess.by_hand = bold * (1 - no_digit) * MAX(opinion.by_hand, misfit);
    return guess;
}

/* A stroke that lies along the edge of a shadow is lost with it. What is left is still no blank. */
static bool is_stump(const struct mark *mark, const struct type *type)
{
    return mark->shadowed && !type->pencilled && mark->contrast > 0.6F * type->contrast &&
           length_of(mark) > 0.25F * type->height;
}

void guess_digits(const struct network *network, struct seen_grid *grid, struct guesses *guesses)
{
    struct reader *reader = allocate(1, sizeof *reader);
    reader->network = network;
    reader->grid = grid;
    reader->count = grid->size * grid->size;
    extract_marks(reader, 0);
    follow_alignment(reader);
    turn_upright(reader);
    struct type type = type_of(reader);
    for (unsigned cell = 0; cell < reader->count; cell++)
        recover_faint_strokes(reader->marks[cell], &type);
    type.pencilled = has_pencil_marks(reader, &type);
    for (unsigned cell = 0; cell < reader->count; cell++) {
        const struct mark *mark = reader->marks[cell];
        guesses->cells[cell] = type.height > 0 ? guess_mark(network, mark, &type)
                                               : (struct guess){.odds = {1}, .paper = mark->paper};
    }
    guesses->ink = type.height > 0 ? type.peak : UINT8_MAX / 2.0F;
    guesses->dark = has_dark_ink(reader);
    guesses->grainy = is_grainy(&type) && !type.pencilled;
    for (unsigned cell = 0; cell < reader->count; cell++) {
        struct guess *guess = &guesses->cells[cell];
        if (is_stump(reader->marks[cell], &type))
            guess->odds[0] = 0;
        /* A shadow's edge can make a 6 of an 8, and a camera can leave only a smudge of a digit. */
        guess->obscured =
            guess_best(guess) ? reader->marks[cell]->shadowed : guess->marked && guesses->grainy;
    }
    compare_twins(guesses, reader->count);
    free(reader);
}
