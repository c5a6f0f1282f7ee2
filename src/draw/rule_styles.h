/* How each kind of rule is drawn and told. Colour only helps: a page in greys says as much. */
#pragma once

#include "draw/frame.h"
#include "draw/showing.h"

/* From the paper upwards. The grid's own lines come before the last. */
enum layer { SHADES, STROKES, RINGS, BULBS, OVER_GRID, LAYERS };

typedef void mark(const struct frame *frame, const struct rule *rule);

struct rule_style {
    const char *sentence; /* for under the grid */
    mark *marks[LAYERS];
    const char *tag; /* letters that tell its mark from others of that shape */
    colour colour;
};

/* By enum rule_kind. */
extern const struct rule_style rule_styles[RULE_KINDS];
