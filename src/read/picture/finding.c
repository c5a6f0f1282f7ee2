#include "read/picture/finding.h"

#include "read/picture/limits.h"

static bool is_puzzle(const struct finding *finding)
{
    const struct shape shape = shape_of_box(finding->shape.box_rows, finding->shape.box_columns);
    if (!shape.size || shape.size != finding->shape.size || shape_cells(shape) > FINDING_CELLS)
        return false;
    for (unsigned cell = 0; cell < shape_cells(shape); cell++)
        if (finding->cells[cell] > shape.size)
            return false;
    return true;
}

bool finding_admit(struct finding *finding)
{
    finding->message[FINDING_MESSAGE_BYTES - 1] = '\0';
    for (char *c = finding->message; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    return finding->version == FINDING_VERSION && finding->kind <= FINDING_FILE_ENDS &&
           finding->page <= PICTURE_MAX_PAGES &&
           (finding->kind != FINDING_PUZZLE || is_puzzle(finding));
}
