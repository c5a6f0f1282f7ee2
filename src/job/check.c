#include "job/check.h"

#include "grid/rules.h"
#include "read/line.h"

/* Any answer that keeps the clues and the rules is correct, whether or not it is the only one. */
static bool is_correct(struct record *record, const uint8_t *answer)
{
    const unsigned size = record->shape.size, cells = size * size;
    struct clash clash = {.second = cells};
    find_clash(record->shape, answer, &clash);
    for (unsigned cell = 0; cell < cells && cell <= clash.second; cell++) {
        const uint8_t clue = record->cells[cell];
        if (answer[cell] == 0)
            record_explain(record, "r%uc%u is blank", cell / size + 1, cell % size + 1);
        else if (clue && answer[cell] != clue)
            record_explain(record, "r%uc%u is %c, but the clue is %c", cell / size + 1,
                           cell % size + 1, symbol_for(record->alphabet, answer[cell]),
                           symbol_for(record->alphabet, clue));
        else
            continue;
        return false;
    }
    return !record_explain_clash(record, answer);
}

void check_record(struct record *record)
{
    if (record->status != STATUS_PENDING)
        return;
    const nanos started = clock_now();
    if (record_explain_clash(record, record->cells)) {
        record->status = STATUS_INVALID;
    } else if (record->answer.data) {
        const bool correct =
            answer_read(record, record->solution) && is_correct(record, record->solution);
        record->status = correct ? STATUS_CORRECT : STATUS_WRONG;
    } else if (is_full(record->shape, record->cells)) {
        memcpy(record->solution, record->cells, shape_cells(record->shape));
        record->status = STATUS_COMPLETE;
    } else {
        record->status = STATUS_VALID;
    }
    record->solutions = record->status == STATUS_CORRECT || record->status == STATUS_COMPLETE;
    record->complete = record->status == STATUS_INVALID || record->status == STATUS_COMPLETE;
    record->time = clock_now() - started;
}
