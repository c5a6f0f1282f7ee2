/* Puzzles with any of the rules that a setting can name. */
#include "generate/variant.h"

enum { BRIEFLY = 30, AT_LENGTH = 2000 };

static bool asks_for(added_rules rules, enum added_rule rule)
{
    return rules >> rule & 1;
}

static const char *obstacle(struct shape shape, added_rules rules)
{
    uint8_t blanks[MAX_VARIANT_CELLS] = {0};
    struct puzzle empty = {blanks, .shape = shape};
    struct arena arena = {0};
    const char *cause = puzzle_add_rules(&empty, rules & ~(added_rules)GENERATED_RULES, &arena);
    const struct glance glance =
        cause ? (struct glance){0} : glance_at(&empty, 1, AT_LENGTH, NULL, NULL);
    arena_free(&arena);
    return glance.decided && !glance.solutions ? "no grid with these boxes keeps all those rules"
                                               : cause;
}

/*
 * Starts from any solution. Cells then take a random value in turn, if a solution with that and the
 * earlier ones is soon found, and else keep the last solution's.
 */
static enum drawing fill(struct puzzle *puzzle, struct workshop *workshop)
{
    const unsigned cells = shape_cells(puzzle->shape);
    uint8_t solution[MAX_VARIANT_CELLS], order[MAX_VARIANT_CELLS];
    struct glance glance = glance_at(puzzle, 1, UINT64_MAX, workshop->turn, solution);
    if (!glance.solutions)
        return glance.out_of_memory ? DRAWING_NO_MEMORY : DRAWING_FAILED;
    for (unsigned cell = 0; cell < cells; cell++)
        order[cell] = (uint8_t)cell;
    random_shuffle(&workshop->random, order, cells);
    for (unsigned i = 0; i < cells && !glance.out_of_memory; i++) {
        puzzle->cells[order[i]] =
            (uint8_t)(1 + random_below(&workshop->random, puzzle->shape.size));
        glance = glance_at(puzzle, 1, (uint64_t)BRIEFLY * (i < puzzle->shape.size ? 10 : 1),
                           workshop->turn, solution);
        puzzle->cells[order[i]] = solution[order[i]];
    }
    return glance.out_of_memory ? DRAWING_NO_MEMORY : DRAWING_DONE;
}

static enum drawing draw(struct puzzle *puzzle, struct workshop *workshop)
{
    const added_rules asked = workshop->rules;
    struct rules *rules = NULL;
    if (puzzle_add_rules(puzzle, asked & ~(added_rules)GENERATED_RULES, workshop->arena) ||
        !(puzzle->rules = rules = rules_copy(workshop->arena, puzzle->rules, puzzle->shape)))
        return DRAWING_NO_MEMORY;
    enum drawing drawing =
        asks_for(asked, ADDED_JIGSAW) ? draw_regions(puzzle, rules, workshop) : DRAWING_DONE;
    if (drawing == DRAWING_DONE)
        drawing = rules->count || rules->regions ? fill(puzzle, workshop)
                                                 : kind_classic.draw(puzzle, workshop);
    if (drawing == DRAWING_DONE && asks_for(asked, ADDED_KILLER))
        drawing = draw_cages(puzzle, rules, workshop);
    return drawing == DRAWING_DONE && !turn_goes_on(workshop->turn) ? DRAWING_FAILED : drawing;
}

const struct kind kind_variant = {
    .rules = (1U << ADDED_RULES) - 1, .draw = draw, .obstacle = obstacle};
