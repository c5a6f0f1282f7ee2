/* The shapes that rules are drawn with. */
#pragma once

#include "draw/rule_styles.h"

/* On the rule's cells. */
mark mark_shade, mark_outline, mark_cage, mark_every_tag;
/* On its first cell. */
mark mark_disc, mark_square, mark_tag;
/* Through its cells, in order; the rings are at both ends. */
mark mark_broad_line, mark_thin_line, mark_rings, mark_arrow, mark_arrow_bulb;
/* Where its cells meet. */
mark mark_dot, mark_letter, mark_quadruple;
mark mark_diagonal, mark_outside;
