#include "rate/techniques.h"

#include <ctype.h>

/* A chain's rating grows with its size, which has no set limit. */
enum { UNBOUNDED = UINT8_MAX };

enum {
    CAGES = 1U << ADDED_KILLER,
    JIGSAW = 1U << ADDED_JIGSAW,
    ANY_VARIANT = (1U << ADDED_RULES) - 1,
};

const struct technique techniques[] = {
    {"none", 0, 0, NULL, 0, NULL, 0},
    {"last empty cell", 10, 10, find_last_cell, 0, seek_last_cell, 0},
    {"last cell of a cage", 11, 11, NULL, 0, seek_last_cell_of_cage, CAGES},
    {"hidden single in a box", 12, 12, find_hidden_single, IN_BOX, seek_hidden_single, 0},
    {"hidden single in a line", 15, 15, find_hidden_single, IN_LINE, seek_hidden_single, 0},
    {"innie or outie", 16, 16, NULL, 0, seek_innie_or_outie, CAGES},
    {"direct pointing", 17, 17, find_locked, IN_BOX | DIRECT, seek_locked, 0},
    {"sole combination", 18, 18, NULL, 0, seek_sole_combination, CAGES},
    {"direct claiming", 19, 19, find_locked, IN_LINE | DIRECT, seek_locked, 0},
    {"direct hidden pair", 20, 20, find_hidden_set, 2 | DIRECT, seek_hidden_set, 0},
    {"naked single", 23, 23, find_naked_single, 0, seek_naked_single, 0},
    {"cage combinations", 24, 24, NULL, 0, seek_combinations, CAGES},
    {"direct hidden triple", 25, 25, find_hidden_set, 3 | DIRECT, seek_hidden_set, 0},
    {"pointing", 26, 26, find_locked, IN_BOX, seek_locked, 0},
    {"cage permutations", 27, 27, NULL, 0, seek_permutations, CAGES},
    {"claiming", 28, 28, find_locked, IN_LINE, seek_locked, 0},
    {"locked in a cage", 29, 29, NULL, 0, seek_locked_in_cage, CAGES},
    {"common peers", 29, 29, NULL, 0, seek_common_peers, ANY_VARIANT},
    {"naked pair", 30, 30, find_naked_set, 2, seek_naked_set, 0},
    {"X-wing", 32, 32, find_fish, 2, seek_fish, 0},
    {"innies and outies", 33, 39, NULL, 0, seek_innies_and_outies, CAGES},
    {"hidden pair", 34, 34, find_hidden_set, 2, seek_hidden_set, 0},
    {"blocked combination", 35, 35, NULL, 0, seek_blocked_combination, CAGES},
    {"naked triple", 36, 36, find_naked_set, 3, seek_naked_set, 0},
    {"law of leftovers", 37, 37, NULL, 0, seek_leftovers, JIGSAW},
    {"swordfish", 38, 38, find_fish, 3, seek_fish, 0},
    {"hidden triple", 40, 40, find_hidden_set, 3, seek_hidden_set, 0},
    {"skyscraper", 40, 40, find_strong_links, SKYSCRAPER, NULL, 0},
    {"kite", 41, 41, find_strong_links, KITE, NULL, 0},
    {"turbot fish", 42, 42, find_strong_links, TURBOT_FISH, seek_two_links, 0},
    {"grouped strong links", 43, 43, find_strong_links, GROUPED_LINKS, NULL, 0},
    {"XY-wing", 42, 42, find_xy_wing, 2, seek_xy_wing, 0},
    {"XYZ-wing", 44, 44, find_xy_wing, 3, NULL, 0},
    {"innie-outie difference", 43, 49, NULL, 0, seek_innie_outie_difference, CAGES},
    {"unique rectangle", 45, 47, find_unique_loop, 4, NULL, 0},
    {"unique loop of 6", 46, 48, find_unique_loop, 6, NULL, 0},
    {"unique loop of 8", 47, 49, find_unique_loop, 8, NULL, 0},
    {"unique loop of 10 or more", 50, 52, find_unique_loop, 18, NULL, 0},
    {"naked quad", 50, 50, find_naked_set, 4, seek_naked_set, 0},
    {"jellyfish", 52, 52, find_fish, 4, seek_fish, 0},
    {"hidden quad", 54, 54, find_hidden_set, 4, seek_hidden_set, 0},
    {"three strong links", 54, 54, find_strong_links, THREE_LINKS, seek_three_links, 0},
    {"three grouped strong links", 57, 57, find_strong_links, THREE_GROUPED_LINKS, NULL, 0},
    {"WXYZ-wing", 55, 56, find_set_wing, 4, NULL, 0},
    {"BUG", 56, 62, find_bug, 0, NULL, 0},
    {"four strong links", 58, 61, find_strong_links, FOUR_LINKS, NULL, 0},
    {"VWXYZ-wing", 62, 64, find_set_wing, 5, NULL, 0},
    {"aligned pair exclusion", 62, 62, find_aligned_exclusion, 2, NULL, 0},
    {"UVWXYZ-wing", 66, 66, find_set_wing, 6, NULL, 0},
    {"X-cycle", 65, UNBOUNDED, find_static_chain, 0, NULL, 0},
    {"Y-cycle", 65, UNBOUNDED, NULL, Y_CYCLE, seek_y_chain, 0},
    {"X-chain", 66, UNBOUNDED, NULL, X_FORCING_CHAIN, seek_x_chain, 0},
    {"cycle", 70, UNBOUNDED, NULL, MIXED_CYCLE, NULL, 0},
    {"forcing chain", 70, UNBOUNDED, NULL, MIXED_FORCING_CHAIN, seek_mixed_chain, 0},
    {"TUVWXYZ-wing", 75, 75, find_set_wing, 7, NULL, 0},
    {"aligned triplet exclusion", 75, 75, find_aligned_exclusion, 3, NULL, 0},
    {"Nishio", 75, UNBOUNDED, find_forcing_chains, NISHIO, NULL, 0},
    {"multiple chains", 80, UNBOUNDED, find_forcing_chains, MULTIPLE, NULL, 0},
    {"dynamic chains", 85, UNBOUNDED, find_forcing_chains, DYNAMIC_PLAIN, seek_contradiction, 0},
    {"dynamic chains with patterns", 90, UNBOUNDED, find_forcing_chains, DYNAMIC_PLUS,
     seek_contradiction, 0},
    {"nested forcing chains", FIRST_NESTED_TENTHS, UNBOUNDED, find_forcing_chains, NESTED_STATIC,
     NULL, 0},
    {"nested multiple chains", 100, UNBOUNDED, find_forcing_chains, NESTED_MULTIPLE, NULL, 0},
    {"nested dynamic chains", 105, UNBOUNDED, find_nested_dynamic_chains, 0, NULL, 0},
    {"trial and error", 200, 200, find_by_trial, 0, NULL, 0},
};

const unsigned technique_count = COUNT_OF(techniques);

_Static_assert(COUNT_OF(techniques) <= MAX_TECHNIQUES, "a set has a bit for each");

static int folded(char letter)
{
    return letter == '-' || letter == '_' ? ' ' : tolower((unsigned char)letter);
}

const struct technique *technique_named(const char *name)
{
    for (unsigned row = 1; row < technique_count; row++)
        for (size_t i = 0; folded(name[i]) == folded(techniques[row].name[i]); i++)
            if (!name[i])
                return &techniques[row];
    return NULL;
}

void list_techniques(struct text *out)
{
    for (unsigned row = 1; row < technique_count; row++)
        text_format(out, "%s%s", row > 1 ? ", " : "", techniques[row].name);
}
