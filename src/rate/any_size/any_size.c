#include "rate/any_size/any_size.h"

#include <ctype.h>

#include "rate/any_size/sheet.h"

static const struct technique trial = {.name = "trial and error", .tenths = TRIAL_TENTHS};

bool carries_over(const struct technique *technique)
{
    return sheet_rule_for(technique->find) != NULL;
}

static void begin_reason(struct sheet *sheet, const struct technique *technique)
{
    if (!sheet->reason)
        return;
    sheet->reason->length = 0;
    text_format(sheet->reason, "%c%s: ", toupper(technique->name[0]), technique->name + 1);
}

static void fill_by_trial(struct sheet *sheet, const uint8_t *solution)
{
    unsigned best = 0;
    for (unsigned cell = 0; cell < sheet->size * sheet->size; cell++)
        if (sheet->digits[cell] &&
            (!sheet->digits[best] || count_of(sheet->digits[cell]) < count_of(sheet->digits[best])))
            best = cell;
    const unsigned digit = solution[best] - 1U;
    begin_reason(sheet, &trial);
    sheet_explain(sheet, "no simpler step applies, and a search finds that %D cannot stand in %c",
                  sheet->digits[best] & ~(1U << digit), best);
    sheet_place(sheet, best, digit);
}

/* Takes the easiest step, unless that is past the ceiling. Returns its technique either way. */
static const struct technique *take_easiest(struct sheet *sheet, const uint8_t *solution,
                                            unsigned ceiling)
{
    sheet->mark_count = 0;
    sheet->places_digit = false;
    for (const struct technique *technique = techniques; technique < techniques + technique_count;
         technique++) {
        sheet_rule *find = sheet_rule_for(technique->find);
        if (!find)
            continue;
        if (technique->tenths > ceiling)
            return technique;
        begin_reason(sheet, technique);
        if (find(sheet, technique->variant)) {
            sheet_take_step(sheet);
            return technique;
        }
    }
    fill_by_trial(sheet, solution);
    sheet_take_step(sheet);
    return &trial;
}

struct assessment assess_any_size(const struct puzzle *puzzle, const uint8_t *solution,
                                  unsigned ceiling, struct turn *turn)
{
    struct assessment found = {.rating.technique = techniques[0].name, .halt = NOT_HALTED};
    struct sheet sheet;
    sheet_init(&sheet, puzzle, NULL);
    while (sheet.empty && found.halt == NOT_HALTED) {
        const struct technique *technique = take_easiest(&sheet, solution, ceiling);
        if (technique->tenths > found.rating.tenths)
            found.rating =
                (struct rating){.technique = technique->name, .tenths = technique->tenths};
        if (technique->tenths > ceiling)
            found.halt = PAST_CEILING;
        else if (technique != &trial)
            found.used |= only_technique(technique);
        if (found.halt == NOT_HALTED && !turn_goes_on(turn))
            found.halt = TURN_ENDED;
    }
    found.rating.estimate = found.halt != NOT_HALTED;
    return found;
}

enum halt find_hints_any_size(const struct puzzle *puzzle, const uint8_t *solution,
                              struct turn *turn, hint_taker *take, void *context)
{
    struct text reason = {0};
    struct sheet sheet;
    enum halt halt = NOT_HALTED;
    sheet_init(&sheet, puzzle, &reason);
    for (bool wanted = true; wanted && sheet.empty && halt == NOT_HALTED;) {
        const struct technique *technique = take_easiest(&sheet, solution, NO_CEILING);
        const size_t placed = sheet.places_digit;
        wanted = !reason.failed &&
                 take(context,
                      &(struct hint){technique->name, technique->tenths, text_span(&reason),
                                     sheet.marks, sheet.marks, placed, sheet.mark_count - placed});
        halt = reason.failed                   ? OUT_OF_MEMORY
               : wanted && !turn_goes_on(turn) ? TURN_ENDED
                                               : NOT_HALTED;
    }
    text_free(&reason);
    return halt;
}
