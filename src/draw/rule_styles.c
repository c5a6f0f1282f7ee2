#include "draw/rule_styles.h"

#include "draw/marks.h"

enum {
    LILAC = 0xe3c8f0,
    GREEN = 0xb9e6b4,
    BLUE = 0xb8daf5,
    PEACH = 0xfbd3b0,
    TEAL = 0xafe3df,
    YELLOW = 0xf3e59c,
    PINK = 0xf8c9d8,
    SHADE = 0xe8e8e8,
    SILVER = 0xcfcfcf
};

// clang-format off
#define TAGGED_LINE {[STROKES] = mark_broad_line, [OVER_GRID] = mark_tag}
#define RINGED_LINE {[STROKES] = mark_thin_line, [RINGS] = mark_rings, [OVER_GRID] = mark_tag}
#define TAGGED_CELLS {[SHADES] = mark_shade, [OVER_GRID] = mark_every_tag}
#define AREA {[SHADES] = mark_shade, [STROKES] = mark_outline}
#define OUTSIDE_CLUE {[OVER_GRID] = mark_outside}

const struct rule_style rule_styles[RULE_KINDS] = {
    [RULE_DIAGONAL_DOWN] = {"No digit repeats on a marked diagonal.",
        .marks = {[STROKES] = mark_diagonal}},
    [RULE_DIAGONAL_UP] = {"No digit repeats on a marked diagonal.",
        .marks = {[STROKES] = mark_diagonal}},
    [RULE_ANTI_KNIGHT] = {.sentence = "Anti-knight: cells a knight's move apart differ."},
    [RULE_ANTI_KING] = {.sentence = "Anti-king: cells that touch at a corner differ."},
    [RULE_DISJOINT] = {.sentence = "Disjoint groups: cells at the same place in their boxes differ."},
    [RULE_NONCONSECUTIVE] = {.sentence =
        "Nonconsecutive: cells side by side with no dot between them never differ by 1."},
    [RULE_NEGATIVE_RATIO] = {.sentence =
        "Cells side by side with no dot are never in a black dot's ratio (2, if there is none)."},
    [RULE_NEGATIVE_XV] = {.sentence = "Cells side by side with no X or V add up to neither 10 nor 5."},
    [RULE_EXTRA_REGION] = {"No digit repeats in an outlined grey area.", AREA, .colour = SHADE},
    [RULE_WINDOW] = {"No digit repeats in an outlined grey area.", AREA, .colour = SHADE},
    [RULE_KILLER] = {"Killer: the digits in a dashed cage differ, and add up to its number.",
        .marks = {[OVER_GRID] = mark_cage}},
    [RULE_ODD] = {"A grey disc is odd.", {[BULBS] = mark_disc}, .colour = SILVER},
    [RULE_EVEN] = {"A grey square is even.", {[BULBS] = mark_square}, .colour = SILVER},
    [RULE_MAXIMUM] = {"A cell marked max is greater than the cells beside it that are not.",
        TAGGED_CELLS, "max", SHADE},
    [RULE_MINIMUM] = {"A cell marked min is less than the cells beside it that are not.",
        TAGGED_CELLS, "min", SHADE},
    [RULE_DIFFERENCE] = {"Across a white dot, digits differ by 1, or by the dot's number.",
        {[OVER_GRID] = mark_dot}, .colour = WHITE},
    [RULE_RATIO] = {"Across a black dot, one digit is twice the other, or as many times as it says.",
        {[OVER_GRID] = mark_dot}, .colour = BLACK},
    [RULE_XV] = {"Digits add up to 10 across an X, and to 5 across a V.",
        .marks = {[OVER_GRID] = mark_letter}},
    [RULE_CLONE] = {"A clone has the same digits as its original, cell for cell.",
        {[SHADES] = mark_shade}, .colour = YELLOW},
    [RULE_QUADRUPLE] = {"The digits in a circle on a corner are among the four cells around it.",
        .marks = {[OVER_GRID] = mark_quadruple}},
    [RULE_ARROW] = {"The digits along an arrow add up to the number in its circle.",
        .marks = {[STROKES] = mark_arrow, [RINGS] = mark_arrow_bulb}},
    [RULE_ROW_INDEXER] = {"A cell marked row says in which row its column has the cell's row number.",
        TAGGED_CELLS, "row", BLUE},
    [RULE_COLUMN_INDEXER] = {
        "A cell marked col says in which column its row has the cell's column number.",
        TAGGED_CELLS, "col", PINK},
    [RULE_BOX_INDEXER] = {"A cell marked box, the k-th of its box, says which cell of the box holds k.",
        TAGGED_CELLS, "box", GREEN},
    [RULE_THERMOMETER] = {"Digits rise along a thermometer, from its bulb.",
        {[STROKES] = mark_broad_line, [BULBS] = mark_disc}, .colour = SILVER},
    [RULE_SLOW_THERMOMETER] = {"Along a thermometer marked slow, digits rise or stay the same.",
        {[STROKES] = mark_broad_line, [BULBS] = mark_disc, [OVER_GRID] = mark_tag}, "slow", PEACH},
    [RULE_PALINDROME] = {"Palindrome: a line marked P reads the same both ways.",
        TAGGED_LINE, "P", SILVER},
    [RULE_BETWEEN] = {"The digits on a line marked B lie between those in its circles.",
        RINGED_LINE, .tag = "B"},
    [RULE_LOCKOUT] = {"Lockout: the ends of a line marked L differ by at least its number, and the "
        "other digits lie outside their range.", RINGED_LINE, .tag = "L"},
    [RULE_RENBAN] = {"Renban: a line marked R holds consecutive digits, in any order.",
        TAGGED_LINE, "R", LILAC},
    [RULE_WHISPERS] = {"Whispers: neighbours on a line marked W differ by at least its number.",
        TAGGED_LINE, "W", GREEN},
    [RULE_REGION_SUM] = {"A line marked S has the same sum on each visit to a box.",
        TAGGED_LINE, "S", BLUE},
    [RULE_ENTROPIC] = {"Any three cells running on a line marked E hold a low, a middle and a high digit.",
        TAGGED_LINE, "E", PEACH},
    [RULE_MODULAR] = {"Any three cells running on a line marked M leave different remainders by 3.",
        TAGGED_LINE, "M", TEAL},
    [RULE_NABNER] = {"Nabner: no two digits on a line marked N are equal or consecutive.",
        TAGGED_LINE, "N", YELLOW},
    [RULE_DOUBLE_ARROW] = {"The circles of a line marked D add up to the digits between them.",
        RINGED_LINE, .tag = "D"},
    [RULE_ZIPPER] = {"Zipper: on a line marked Z, pairs equally far from the middle have one sum, "
        "which a middle cell holds.", TAGGED_LINE, "Z", PINK},
    [RULE_LITTLE_KILLER] = {"A number with a small arrow is the sum of that diagonal.",
        .marks = OUTSIDE_CLUE},
    [RULE_SANDWICH] = {"Sandwich: a plain number outside is the sum between its line's least and "
        "greatest digit.", .marks = OUTSIDE_CLUE},
    [RULE_X_SUM] = {"A number marked X is the sum of the nearest digits, as many as the first says.",
        OUTSIDE_CLUE, .tag = "X"},
    [RULE_SKYSCRAPER] = {"Skyscraper: a number marked sky counts the digits that exceed all before "
        "them.", OUTSIDE_CLUE, .tag = "sky"},
};
// clang-format on
