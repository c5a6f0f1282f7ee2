/* Singles, locked candidates, subsets and fish, in any size. */
#include "rate/any_size/sheet.h"

static unsigned first_unit(const struct sheet *sheet, unsigned where)
{
    return where == IN_BOX ? BOX * sheet->size : 0;
}

static unsigned unit_limit(const struct sheet *sheet, unsigned where)
{
    return (where == IN_BOX ? UNIT_KINDS : BOX) * sheet->size;
}

static bool last_cell(struct sheet *sheet, unsigned variant)
{
    (void)variant;
    for (unsigned unit = 0; unit < UNIT_KINDS * sheet->size; unit++) {
        members empty = 0;
        for (unsigned digit = 0; digit < sheet->size; digit++)
            empty |= sheet->places[unit][digit];
        if (is_one(empty)) {
            const unsigned cell = sheet->cell_at[unit][first_of(empty)];
            sheet_explain(sheet, "%u has only one empty cell", unit);
            return sheet_place(sheet, cell, first_of(sheet->digits[cell]));
        }
    }
    return false;
}

static bool hidden_single(struct sheet *sheet, unsigned where)
{
    for (unsigned unit = first_unit(sheet, where); unit < unit_limit(sheet, where); unit++)
        for (unsigned digit = 0; digit < sheet->size; digit++)
            if (is_one(sheet->places[unit][digit])) {
                sheet_explain(sheet, "%D has only one place in %u", 1U << digit, unit);
                return sheet_place(
                    sheet, sheet->cell_at[unit][first_of(sheet->places[unit][digit])], digit);
            }
    return false;
}

static bool naked_single(struct sheet *sheet, unsigned variant)
{
    (void)variant;
    for (unsigned cell = 0; cell < sheet->size * sheet->size; cell++)
        if (is_one(sheet->digits[cell])) {
            sheet_explain(sheet, "%c has only one candidate left", cell);
            return sheet_place(sheet, cell, first_of(sheet->digits[cell]));
        }
    return false;
}

/* The digit's places in `unit` that are not in `other` too. */
static members places_outside(const struct sheet *sheet, unsigned unit, unsigned digit,
                              unsigned other)
{
    members outside = 0;
    EACH_BIT (place, sheet->places[unit][digit])
        if (sheet->in[sheet->cell_at[unit][place]][other / sheet->size].unit != other)
            outside |= 1U << place;
    return outside;
}

/* If the digit's places in `unit` all lie in one unit of that kind, it has no other place there. */
static bool locked_in(struct sheet *sheet, unsigned unit, unsigned digit, enum unit_kind kind,
                      bool direct)
{
    const members places = sheet->places[unit][digit];
    const unsigned other = sheet->in[sheet->cell_at[unit][first_of(places)]][kind].unit;
    if (places_outside(sheet, unit, digit, other))
        return false;
    unsigned third = 0;
    EACH_BIT (place, places_outside(sheet, other, digit, unit)) {
        const unsigned cell = sheet->cell_at[other][place];
        if (!direct) {
            sheet_remove(sheet, cell, 1U << digit);
            continue;
        }
        third = sheet->in[cell][unit / sheet->size].unit;
        const members left = places_outside(sheet, third, digit, other);
        if (is_one(left) && sheet_place(sheet, sheet->cell_at[third][first_of(left)], digit))
            break;
    }
    if (sheet->mark_count)
        sheet_explain(sheet, "in %u, %D can only be in %u (%C)", unit, 1U << digit, other, unit,
                      places);
    if (sheet->places_digit)
        sheet_explain(sheet, ", which leaves it one place in %u", third);
    return sheet->mark_count;
}

static bool locked(struct sheet *sheet, unsigned variant)
{
    const unsigned where = variant & ~(unsigned)DIRECT;
    const bool direct = variant & DIRECT;
    for (unsigned unit = first_unit(sheet, where); unit < unit_limit(sheet, where); unit++)
        for (unsigned digit = 0; digit < sheet->size; digit++)
            if (sheet->places[unit][digit] &&
                (where == IN_BOX ? locked_in(sheet, unit, digit, ROW, direct) ||
                                       locked_in(sheet, unit, digit, COLUMN, direct)
                                 : locked_in(sheet, unit, digit, BOX, direct)))
                return true;
    return false;
}

/* A subset is so many items whose options together are just as many. */
struct subset {
    members options[MAX_SIZE]; /* of each item */
    unsigned size;
    unsigned unit, digit; /* where it is sought */
    bool direct;
    bool (*use)(struct sheet *sheet, const struct subset *subset, members items, members options);
};

static bool grow(struct sheet *sheet, const struct subset *subset, unsigned from, members items,
                 members options)
{
    if (count_of(items) == subset->size)
        return subset->use(sheet, subset, items, options);
    for (unsigned item = from; item < sheet->size; item++) {
        const members more = options | subset->options[item];
        if (subset->options[item] && count_of(more) <= subset->size &&
            grow(sheet, subset, item + 1, items | 1U << item, more))
            return true;
    }
    return false;
}

static bool use_naked(struct sheet *sheet, const struct subset *subset, members places,
                      members digits)
{
    EACH_BIT (place, every_value(sheet->puzzle.shape) & ~places)
        sheet_remove(sheet, sheet->cell_at[subset->unit][place], digits);
    if (sheet->mark_count)
        sheet_explain(sheet, "in %u, %C can hold only %D", subset->unit, subset->unit, places,
                      digits);
    return sheet->mark_count;
}

static bool naked_set(struct sheet *sheet, unsigned size)
{
    struct subset subset = {.size = size, .use = use_naked};
    for (subset.unit = UNIT_KINDS * sheet->size; subset.unit--;) {
        for (unsigned place = 0; place < sheet->size; place++)
            subset.options[place] = sheet->digits[sheet->cell_at[subset.unit][place]];
        if (grow(sheet, &subset, 0, 0, 0))
            return true;
    }
    return false;
}

static bool use_hidden(struct sheet *sheet, const struct subset *subset, members digits,
                       members places)
{
    const uint16_t *cells = sheet->cell_at[subset->unit];
    EACH_BIT (place, subset->direct ? 0 : places)
        sheet_remove(sheet, cells[place], ~digits);
    for (unsigned digit = 0; subset->direct && !sheet->places_digit && digit < sheet->size; digit++)
        if (is_one(subset->options[digit] & ~places))
            sheet_place(sheet, cells[first_of(subset->options[digit] & ~places)], digit);
    if (sheet->mark_count)
        sheet_explain(sheet, "in %u, %D can only be in %C", subset->unit, digits, subset->unit,
                      places);
    if (sheet->places_digit)
        sheet_explain(sheet, ", which leaves %D one place there",
                      1U << (sheet->marks[0].digit - 1));
    return sheet->mark_count;
}

static bool hidden_set(struct sheet *sheet, unsigned variant)
{
    struct subset subset = {
        .size = variant & ~(unsigned)DIRECT, .direct = variant & DIRECT, .use = use_hidden};
    for (subset.unit = UNIT_KINDS * sheet->size; subset.unit--;) {
        memcpy(subset.options, sheet->places[subset.unit], sizeof subset.options);
        if (grow(sheet, &subset, 0, 0, 0))
            return true;
    }
    return false;
}

/* `subset->unit` is the first row or the first column. */
static bool use_fish(struct sheet *sheet, const struct subset *subset, members lines,
                     members crossings)
{
    EACH_BIT (line, every_value(sheet->puzzle.shape) & ~lines)
        EACH_BIT (crossing, crossings)
            sheet_remove(sheet, sheet->cell_at[subset->unit + line][crossing], 1U << subset->digit);
    if (sheet->mark_count)
        sheet_explain(sheet,
                      subset->unit ? "in columns %N, %D can only be in rows %N"
                                   : "in rows %N, %D can only be in columns %N",
                      lines, 1U << subset->digit, crossings);
    return sheet->mark_count;
}

static bool fish(struct sheet *sheet, unsigned size)
{
    struct subset subset = {.size = size, .use = use_fish};
    for (; subset.unit < BOX * sheet->size; subset.unit += sheet->size)
        for (subset.digit = 0; subset.digit < sheet->size; subset.digit++) {
            for (unsigned line = 0; line < sheet->size; line++)
                subset.options[line] = sheet->places[subset.unit + line][subset.digit];
            if (grow(sheet, &subset, 0, 0, 0))
                return true;
        }
    return false;
}

sheet_rule *sheet_rule_for(rule *for_9x9)
{
    static const struct {
        rule *for_9x9;
        sheet_rule *for_any_size;
    } likes[] = {
        {find_last_cell, last_cell},
        {find_hidden_single, hidden_single},
        {find_naked_single, naked_single},
        {find_locked, locked},
        {find_naked_set, naked_set},
        {find_hidden_set, hidden_set},
        {find_fish, fish},
    };
    for (size_t i = 0; i < COUNT_OF(likes); i++)
        if (likes[i].for_9x9 == for_9x9)
            return likes[i].for_any_size;
    return NULL;
}
