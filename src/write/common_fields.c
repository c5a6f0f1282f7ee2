#include "write/common_fields.h"

#include "write/source.h"

static struct value index_of(const struct record *record)
{
    return (struct value){VALUE_NUMBER, .number = record->origin.index};
}

static struct value puzzle_of(const struct record *record)
{
    return (struct value){VALUE_GRID, .cells = record->puzzle.cells};
}

static struct value solution_of(const struct record *record)
{
    const struct result *result = &record->result;
    return (struct value){
        VALUE_GRID, .cells = result->solutions || result->carries_answer ? result->solution : NULL};
}

static struct value status_of(const struct record *record)
{
    return (struct value){VALUE_WORD, .word = status_names[record->result.status].text};
}

static struct value message_in(const struct record *record)
{
    const char *message = record->result.message;
    return message ? (struct value){VALUE_TEXT, .text = span_of(message)} : NO_VALUE;
}

static struct value solutions_of(const struct record *record)
{
    return (struct value){VALUE_NUMBER, .number = record->result.solutions};
}

static struct value complete_of(const struct record *record)
{
    return (struct value){VALUE_BOOL, .flag = record->result.complete};
}

static struct value guesses_of(const struct record *record)
{
    return (struct value){VALUE_NUMBER, .number = record->result.guesses};
}

static struct value time_of(const struct record *record)
{
    return (struct value){VALUE_NUMBER, .decimals = 9, .number = (uint64_t)record->result.time};
}

static struct value source_of(const struct record *record)
{
    return needs_source(record) ? (struct value){.kind = VALUE_SOURCE} : NO_VALUE;
}

const struct field common_fields[] = {
    {.name = "index", .of = index_of},
    {.name = "puzzle", .of = puzzle_of},
    {.name = "solution", .of = solution_of},
    {.name = "status", .of = status_of},
    {.name = "message", .of = message_in},
    {.name = "solutions", .of = solutions_of},
    {.name = "complete", .of = complete_of},
    {.name = "guesses", .of = guesses_of},
    {.name = "seconds", .of = time_of},
    {.name = "source", .of = source_of},
    {0},
};
