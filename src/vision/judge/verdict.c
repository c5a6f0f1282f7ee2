#include "vision/judge/verdict.h"

#include <stdio.h>

#include "base/text.h"
#include "vision/judge/settle.h"

static const float BEYOND_DOUBT = 0.97F;
/* Where more misread cells than this are to be expected, a unique reading may be mere luck. */
static const float MOST_MISREADINGS = 5;

struct tally {
    unsigned digits; /* cells that most likely hold one */
    unsigned signs;  /* that hold something else */
    unsigned hidden; /* of those, the ones with no ink to be seen, as under glare or a cover */
    unsigned doubtful;
    unsigned written; /* that likely hold handwriting; one that surely does counts twice */
    unsigned smudged; /* blanks with some ink */
    unsigned obscured;
    float by_hand;     /* the sum of the odds of handwriting */
    float misreadings; /* how many are to be expected */
};

static float confidence(const struct guess *guess, struct shape shape)
{
    const uint8_t best = guess_best(guess);
    return best <= shape.size ? guess->odds[best] : 0;
}

static struct tally tally_of(const struct guesses *guesses, struct shape shape)
{
    struct tally tally = {0};
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        const struct guess *guess = &guesses->cells[cell];
        const float sure = confidence(guess, shape);
        tally.digits += guess_best(guess) && sure >= LEAST_DIGIT_ODDS;
        tally.signs += sure < LEAST_DIGIT_ODDS;
        tally.hidden += sure < LEAST_DIGIT_ODDS && !guess->marked;
        tally.doubtful += sure < BEYOND_DOUBT;
        tally.written += guess->surely_written ? 2 : guess->by_hand > 0.9F;
        tally.smudged += !guess_best(guess) && guess->marked;
        tally.obscured += guess->obscured;
        tally.by_hand += guess->by_hand;
        tally.misreadings += 1 - sure;
    }
    return tally;
}

/* Either a digit or two stand out from the print, or a quarter of them all look written. */
static bool is_handwritten(const struct tally *tally)
{
    return tally->written >= 2 || tally->by_hand > 0.5F + 0.25F * (float)tally->digits;
}

static bool is_nearly_full(unsigned filled, struct shape shape)
{
    return filled > shape_cells(shape) * 7 / 8;
}

static void add_cell_name(struct text *out, struct shape shape, unsigned cell)
{
    text_format(out, "r%uc%u", cell / shape.size + 1, cell % shape.size + 1);
}

static void name_doubtful(struct text *out, const struct guesses *guesses, struct shape shape,
                          const struct tally *tally)
{
    enum { MOST_NAMED = 12 };
    const bool written_too = tally->written || is_handwritten(tally);
    const bool obscured_too = !tally->doubtful && !written_too;
    unsigned count = 0;
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        const struct guess *guess = &guesses->cells[cell];
        if (confidence(guess, shape) >= BEYOND_DOUBT && !(written_too && guess->by_hand > 0.5F) &&
            !(obscured_too && guess->obscured))
            continue;
        if (++count <= MOST_NAMED) {
            text_add(out, count == 1 ? "; doubtful: " : ", ");
            add_cell_name(out, shape, cell);
        }
    }
    if (count > MOST_NAMED)
        text_format(out, " and %u more", count - MOST_NAMED);
}

static void show_reading(struct text *out, const struct guesses *guesses, struct shape shape)
{
    text_add(out, "; read as ");
    for (unsigned cell = 0; cell < shape_cells(shape); cell++) {
        const struct guess *guess = &guesses->cells[cell];
        text_format(out, "%c",
                    confidence(guess, shape) < LEAST_DIGIT_ODDS ? '?'
                                                                : ".123456789"[guess_best(guess)]);
    }
}

/* Says where the solver has overruled the first impression. */
static void name_changes(struct text *out, const struct guesses *guesses,
                         const struct finding *finding)
{
    for (unsigned cell = 0; cell < shape_cells(finding->shape); cell++) {
        if (finding->cells[cell] == guess_best(&guesses->cells[cell]))
            continue;
        text_add(out, out->length ? ", " : "unclear, and read so as to give one solution: ");
        add_cell_name(out, finding->shape, cell);
        if (finding->cells[cell])
            text_format(out, " as %u", finding->cells[cell]);
        else
            text_add(out, " as blank");
    }
}

/* What forbids reading it, whatever its digits give; NULL if nothing does. */
static const char *objection_to(enum extent extent, const struct tally *tally, struct shape shape)
{
    if (extent == EXTENT_CUT_OFF)
        return "the grid is cut off by the picture's border";
    if (extent == EXTENT_PARTIAL)
        return "no whole grid of 9x9, 6x6 or 4x4 cells can be made out";
    if (tally->digits + tally->signs == 0)
        return "the grid has no digits";
    if (extent == EXTENT_EMBEDDED && tally->signs > 2)
        return "the grid is larger than 9x9, or is no Sudoku";
    if (is_handwritten(tally))
        return "the grid seems to hold handwriting or letters, and only printed digits are read";
    /* A solved grid stays unique whichever of its digits is overlooked. */
    const bool nearly_full = is_nearly_full(tally->digits, shape);
    if (tally->misreadings > MOST_MISREADINGS || (nearly_full && tally->smudged && tally->doubtful))
        return "the digits are too unclear";
    return NULL;
}

/* The same for a grid whose uniqueness does not vouch for it. */
static const char *objection_unless_unique(enum extent extent, const struct tally *tally,
                                           const struct drawing *drawing, const uint8_t *cells)
{
    if (tally->doubtful || tally->written || tally->obscured)
        return "some cells are unclear, and no one likely reading of them has a single solution";
    if (extent == EXTENT_EMBEDDED)
        return "the grid seems to be part of a larger one, and has no single solution by itself";
    if (drawing->decorated && count_solutions(drawing->shape, cells) > 1)
        return "the digits alone have several solutions, and marks or tints in or about the grid "
               "may be rules";
    return NULL;
}

static enum standing standing_of_refused(enum extent extent, const struct tally *tally,
                                         const struct drawing *drawing)
{
    const struct shape shape = drawing->shape;
    const bool has_digits = tally->digits > tally->signs - tally->hidden;
    const bool has_many = has_digits && tally->digits >= 2U * shape.size - 2;
    if (drawing->crossword)
        return STANDING_STRAY;
    if (extent == EXTENT_CUT_OFF)
        return has_many ? STANDING_PIECE : STANDING_STRAY;
    if (extent == EXTENT_EXACT ? shape.size < 9 && !drawing->variant && !has_digits : !has_many)
        return STANDING_STRAY;
    const bool has_blanks = !is_nearly_full(tally->digits + tally->signs, shape);
    return extent == EXTENT_EXACT && has_blanks ? STANDING_PUZZLE : STANDING_ANSWER;
}

enum standing give_verdict(enum extent extent, const struct guesses *guesses,
                           const struct drawing *drawing, struct finding *finding)
{
    const struct shape shape = finding->shape = drawing->shape;
    const struct tally tally = tally_of(guesses, shape);
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        finding->cells[cell] = guess_best(&guesses->cells[cell]);

    struct text message = {0};
    const char *objection = objection_to(extent, &tally, shape);
    const bool whole = extent == EXTENT_EXACT || extent == EXTENT_EMBEDDED;
    if (whole && drawing->variant) {
        text_format(&message,
                    "the grid has %s, which are not read from a picture, and its digits "
                    "alone would be another puzzle",
                    drawing->variant);
    } else if (objection || !settle(shape, guesses, finding->cells)) {
        text_add(&message, objection ?: objection_unless_unique(extent, &tally, drawing, finding->cells) ?: "");
        if (message.length)
            name_doubtful(&message, guesses, shape, &tally);
    }
    finding->kind = message.length || message.failed ? FINDING_ERROR : FINDING_PUZZLE;
    if (finding->kind == FINDING_ERROR)
        show_reading(&message, guesses, shape);
    else
        name_changes(&message, guesses, finding);
    (void)snprintf(finding->message, sizeof finding->message, "%s", text_string(&message));
    text_free(&message);

    return finding->kind == FINDING_PUZZLE ? STANDING_PUZZLE
                                           : standing_of_refused(extent, &tally, drawing);
}
