/*
 * Every named rule, once. A row calls for two functions, post_ID() in solve/variant and holds_ID()
 * in grid/holds; reading, writing and naming follow from the row.
 */
#pragma once

/* What a rule's cells and value mean, and so how f-puzzles writes it. */
enum __attribute__((packed)) rule_layout {
    LAYOUT_FLAG,      /* the whole grid; no cells */
    LAYOUT_NEGATIVE,  /* the same, but listed under "negative" */
    LAYOUT_CELL,      /* one cell */
    LAYOUT_CELLS,     /* any cells, in no order */
    LAYOUT_CAGE,      /* the same, and `value` is their sum, or 0 for none */
    LAYOUT_DOT,       /* two cells, and `value` is their difference or ratio */
    LAYOUT_LETTER,    /* two cells, and `value` is 10 for an X or 5 for a V */
    LAYOUT_CLONE,     /* `head` cells, then the copy of each */
    LAYOUT_QUADRUPLE, /* the cells around a circle, and its `digits` */
    LAYOUT_ARROW,     /* `head` cells of the bulb, then the line, which starts inside the bulb */
    LAYOUT_LINE,      /* cells in the order in which they are joined */
    LAYOUT_GAP_LINE,  /* the same, and `value` is a least difference */
    LAYOUT_EDGE,      /* a row or column as seen from the clue `value`, one `step` before it */
    LAYOUT_SLANT,     /* the same along a diagonal */
};

/* ROW(kind, ID, our name, the key in f-puzzles, layout) */
#define NAMED_RULES(ROW)                                                                 \
    ROW(DIAGONAL_DOWN, diagonal_down, "diagonal", "diagonal-", FLAG)                     \
    ROW(DIAGONAL_UP, diagonal_up, "diagonal", "diagonal+", FLAG)                         \
    ROW(ANTI_KNIGHT, anti_knight, "anti-knight", "antiknight", FLAG)                     \
    ROW(ANTI_KING, anti_king, "anti-king", "antiking", FLAG)                             \
    ROW(DISJOINT, disjoint, "disjoint", "disjointgroups", FLAG)                          \
    ROW(NONCONSECUTIVE, nonconsecutive, "nonconsecutive", "nonconsecutive", FLAG)        \
    ROW(NEGATIVE_RATIO, negative_ratio, "negative-ratio", "ratio", NEGATIVE)             \
    ROW(NEGATIVE_XV, negative_xv, "negative-xv", "xv", NEGATIVE)                         \
    ROW(EXTRA_REGION, distinct, "extra-region", "extraregion", CELLS)                    \
    ROW(WINDOW, distinct, "windoku", "extraregion", CELLS)                               \
    ROW(KILLER, killer, "killer", "killercage", CAGE)                                    \
    ROW(ODD, odd, "odd", "odd", CELL)                                                    \
    ROW(EVEN, even, "even", "even", CELL)                                                \
    ROW(MAXIMUM, extreme, "maximum", "maximum", CELL)                                    \
    ROW(MINIMUM, extreme, "minimum", "minimum", CELL)                                    \
    ROW(DIFFERENCE, difference, "difference", "difference", DOT)                         \
    ROW(RATIO, ratio, "ratio", "ratio", DOT)                                             \
    ROW(XV, total, "xv", "xv", LETTER)                                                   \
    ROW(CLONE, clone, "clone", "clone", CLONE)                                           \
    ROW(QUADRUPLE, quadruple, "quadruple", "quadruple", QUADRUPLE)                       \
    ROW(ARROW, arrow, "arrow", "arrow", ARROW)                                           \
    ROW(ROW_INDEXER, indexer, "row-indexer", "rowindexer", CELLS)                        \
    ROW(COLUMN_INDEXER, indexer, "column-indexer", "columnindexer", CELLS)               \
    ROW(BOX_INDEXER, indexer, "box-indexer", "boxindexer", CELLS)                        \
    ROW(THERMOMETER, thermometer, "thermometer", "thermometer", LINE)                    \
    ROW(SLOW_THERMOMETER, slow_thermometer, "slow-thermometer", "slowthermometer", LINE) \
    ROW(PALINDROME, palindrome, "palindrome", "palindrome", LINE)                        \
    ROW(BETWEEN, between, "between", "betweenline", LINE)                                \
    ROW(LOCKOUT, lockout, "lockout", "lockout", GAP_LINE)                                \
    ROW(RENBAN, renban, "renban", "renban", LINE)                                        \
    ROW(WHISPERS, whispers, "whispers", "whispers", GAP_LINE)                            \
    ROW(REGION_SUM, region_sum, "region-sum", "regionsumline", LINE)                     \
    ROW(ENTROPIC, entropic, "entropic", "entropicline", LINE)                            \
    ROW(MODULAR, modular, "modular", "modularline", LINE)                                \
    ROW(NABNER, nabner, "nabner", "nabner", LINE)                                        \
    ROW(DOUBLE_ARROW, double_arrow, "double-arrow", "doublearrow", LINE)                 \
    ROW(ZIPPER, zipper, "zipper", "zipperline", LINE)                                    \
    ROW(LITTLE_KILLER, total, "little-killer", "littlekillersum", SLANT)                 \
    ROW(SANDWICH, sandwich, "sandwich", "sandwichsum", EDGE)                             \
    ROW(X_SUM, x_sum, "x-sum", "xsum", EDGE)                                             \
    ROW(SKYSCRAPER, skyscraper, "skyscraper", "skyscraper", EDGE)

enum __attribute__((packed)) rule_kind {
#define KIND(kind, id, name, key, layout) RULE_##kind,
    NAMED_RULES(KIND)
#undef KIND
        RULE_KINDS
};

/* By enum rule_kind. Kinds that share a name or a key stand next to each other. */
extern const struct named_rule {
    const char *name, *key;
    enum rule_layout layout;
} named_rules[RULE_KINDS];
