#include "grid/record.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "grid/breach.h"
#include "grid/clash.h"

void record_explain(struct record *record, const char *format, ...)
{
    char *message;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&message, format, arguments) < 0) {
        message = NULL;
        record->result.lost_message = true;
    }
    va_end(arguments);
    free(record->result.message);
    record->result.message = message;
}

void record_reject(struct record *record, uint64_t line, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line)
        record_explain(record, "line %" PRIu64 ": %s", line, cause);
    else
        record_explain(record, "%s", cause);
    record->result.status = STATUS_ERROR;
    record->puzzle.cells = NULL;
}

void record_refuse_rules(struct record *record, const char *refuser)
{
    struct text names = {0};
    puzzle_name_rules(&record->puzzle, &names);
    record_reject(record, record->origin.line,
                  "%s is for the classic rules only, and this puzzle has others: %s", refuser,
                  text_string(&names));
    record->result.lost_message |= names.failed;
    text_free(&names);
}

void record_reject_solution(struct record *record)
{
    record->result.solutions = 0;
    record->result.complete = false;
    record_reject(record, record->origin.line,
                  "a solution failed its check, which is a fault in sudokud");
}

static bool explain_breach(struct record *record, const uint8_t *cells)
{
    struct text why = {0};
    const bool broken = find_breach(&record->puzzle, cells, &why);
    if (broken)
        record_explain(record, "%s", text_string(&why));
    record->result.lost_message |= why.failed;
    text_free(&why);
    return broken;
}

bool record_explain_clash(struct record *record, const uint8_t *cells)
{
    if (!puzzle_is_classic(&record->puzzle))
        return explain_breach(record, cells);
    struct clash clash;
    if (!find_clash(record->puzzle.shape, cells, &clash))
        return false;
    const unsigned size = record->puzzle.shape.size;
    record_explain(
        record, "%c appears twice in %s %u: r%uc%u and r%uc%u",
        symbol_for(record->puzzle.alphabet, cells[clash.first]), unit_kind_name(clash.kind),
        unit_of(record->puzzle.shape, clash.kind, clash.first) + 1, clash.first / size + 1,
        clash.first % size + 1, clash.second / size + 1, clash.second % size + 1);
    return true;
}

void record_conclude_empty(struct record *record, bool exhausted)
{
    /* Clues that clash have no solution, so only now is it worth looking for them. */
    const bool clashing = record_explain_clash(record, record->puzzle.cells);
    record->result.complete = clashing || exhausted;
    record->result.status = clashing    ? STATUS_INVALID
                            : exhausted ? STATUS_UNSOLVABLE
                                        : STATUS_TIMEOUT;
}
