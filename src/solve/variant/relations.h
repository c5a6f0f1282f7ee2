/* What the values of two cells may be. The parameter completes the name. */
#pragma once

#include "solve/variant/model.h"

pair_test differ_by, differ_at_least_by, rise_at_least_by, in_ratio, in_no_ratio_of,
    add_to_no_multiple, point_together, in_other_thirds, in_one_third, incongruent, congruent;
