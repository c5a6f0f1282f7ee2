/* What has been made of some cells of a sheet, and the record for that. */
#pragma once

#include "read/sheet/square.h"

struct sheet_finding {
    struct area area;
    enum finding_kind {
        FOUND_GRID,
        FOUND_DOUBT, /* a grid that may as well stand a row or a column off */
        FOUND_MARKS, /* that make no grid */
    } kind;
};

/* `part` is the document's. */
void finding_to_record(const struct window *window, const struct sheet_finding *finding,
                       struct shape box, const struct part *part, struct records *out);
