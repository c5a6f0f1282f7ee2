#include "rate/techniques.h"

#include <ctype.h>

/* A chain's rating grows with its size, which has no set limit. */
enum { UNBOUNDED = UINT8_MAX };

const struct technique techniques[] = {
    {"none", 0, 0, NULL, 0},
    {"last empty cell", 10, 10, find_last_cell, 0},
    {"hidden single in a box", 12, 12, find_hidden_single, IN_BOX},
    {"hidden single in a line", 15, 15, find_hidden_single, IN_LINE},
    {"direct pointing", 17, 17, find_locked, IN_BOX | DIRECT},
    {"direct claiming", 19, 19, find_locked, IN_LINE | DIRECT},
    {"direct hidden pair", 20, 20, find_hidden_set, 2 | DIRECT},
    {"naked single", 23, 23, find_naked_single, 0},
    {"direct hidden triple", 25, 25, find_hidden_set, 3 | DIRECT},
    {"pointing", 26, 26, find_locked, IN_BOX},
    {"claiming", 28, 28, find_locked, IN_LINE},
    {"naked pair", 30, 30, find_naked_set, 2},
    {"X-wing", 32, 32, find_fish, 2},
    {"hidden pair", 34, 34, find_hidden_set, 2},
    {"naked triple", 36, 36, find_naked_set, 3},
    {"swordfish", 38, 38, find_fish, 3},
    {"hidden triple", 40, 40, find_hidden_set, 3},
    {"skyscraper", 40, 40, find_strong_links, SKYSCRAPER},
    {"kite", 41, 41, find_strong_links, KITE},
    {"turbot fish", 42, 42, find_strong_links, TURBOT_FISH},
    {"grouped strong links", 43, 43, find_strong_links, GROUPED_LINKS},
    {"XY-wing", 42, 42, find_xy_wing, 2},
    {"XYZ-wing", 44, 44, find_xy_wing, 3},
    {"unique rectangle", 45, 47, find_unique_loop, 4},
    {"unique loop of 6", 46, 48, find_unique_loop, 6},
    {"unique loop of 8", 47, 49, find_unique_loop, 8},
    {"unique loop of 10 or more", 50, 52, find_unique_loop, 18},
    {"naked quad", 50, 50, find_naked_set, 4},
    {"jellyfish", 52, 52, find_fish, 4},
    {"hidden quad", 54, 54, find_hidden_set, 4},
    {"three strong links", 54, 54, find_strong_links, THREE_LINKS},
    {"three grouped strong links", 57, 57, find_strong_links, THREE_GROUPED_LINKS},
    {"WXYZ-wing", 55, 56, find_set_wing, 4},
    {"BUG", 56, 62, find_bug, 0},
    {"four strong links", 58, 61, find_strong_links, FOUR_LINKS},
    {"VWXYZ-wing", 62, 64, find_set_wing, 5},
    {"aligned pair exclusion", 62, 62, find_aligned_exclusion, 2},
    {"UVWXYZ-wing", 66, 66, find_set_wing, 6},
    {"X-cycle", 65, UNBOUNDED, find_static_chain, 0},
    {"Y-cycle", 65, UNBOUNDED, NULL, Y_CYCLE},
    {"X-chain", 66, UNBOUNDED, NULL, X_FORCING_CHAIN},
    {"cycle", 70, UNBOUNDED, NULL, MIXED_CYCLE},
    {"forcing chain", 70, UNBOUNDED, NULL, MIXED_FORCING_CHAIN},
    {"TUVWXYZ-wing", 75, 75, find_set_wing, 7},
    {"aligned triplet exclusion", 75, 75, find_aligned_exclusion, 3},
    {"Nishio", 75, UNBOUNDED, find_forcing_chains, NISHIO},
    {"multiple chains", 80, UNBOUNDED, find_forcing_chains, MULTIPLE},
    {"dynamic chains", 85, UNBOUNDED, find_forcing_chains, DYNAMIC_PLAIN},
    {"dynamic chains with patterns", 90, UNBOUNDED, find_forcing_chains, DYNAMIC_PLUS},
    {"nested forcing chains", FIRST_NESTED_TENTHS, UNBOUNDED, find_forcing_chains, NESTED_STATIC},
    {"nested multiple chains", 100, UNBOUNDED, find_forcing_chains, NESTED_MULTIPLE},
    {"nested dynamic chains", 105, UNBOUNDED, find_nested_dynamic_chains, 0},
    {"trial and error", 200, 200, find_by_trial, 0},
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
