#include "lib/columns.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

#include "write/common_fields.h"
#include "write/put.h"
#include "write/source.h"

static const struct field *find_field(const struct field *fields, const char *name)
{
    for (; fields && name && fields->name; fields++)
        if (strcmp(fields->name, name) == 0)
            return fields;
    return NULL;
}

/* Handed back with the call's options, its clues alone would be another puzzle. */
static bool is_more_than_clues(const struct columns *columns, const struct record *record)
{
    const struct puzzle *puzzle = &record->puzzle;
    const struct shape assumed = shape_assumed(puzzle->shape.size, columns->known_box);
    return puzzle->candidates || record->result.status == STATUS_PARTIAL ||
           !added_rules_cover(columns->known_rules, puzzle->rules) ||
           (puzzle->shape.box_rows != assumed.box_rows && puzzle->shape.size <= MAX_VARIANT_SIZE);
}

static char *text_of(const struct columns *columns, const struct record *record, struct value value)
{
    const bool is_puzzle = value.kind == VALUE_GRID && value.cells == record->puzzle.cells;
    if (value.kind == VALUE_SOURCE || (is_puzzle && is_more_than_clues(columns, record))) {
        struct text source = {0};
        write_source(&record->puzzle, record->origin.omitted, &source);
        text_string(&source);
        if (source.failed)
            text_free(&source);
        return source.data;
    }
    char cells[MAX_CELLS + TEXT_SLACK];
    const struct span text = value.kind == VALUE_WORD ? span_of(value.word)
                             : value.kind == VALUE_GRID
                                 ? span_between(cells, put_cells(cells, record, value.cells))
                                 : value.text;
    return strndup(text.data, text.length);
}

static double real_of(struct value value)
{
    double unit = 1;
    for (unsigned i = 0; i < value.decimals; i++)
        unit *= 10;
    return (double)value.number / unit;
}

/* put_cells() writes whole vectors, and the next row may belong to another thread. */
static void put_string(char *string, const struct record *record, const uint8_t *cells)
{
    char symbols[MAX_CELLS + TEXT_SLACK];
    *(char *)mempcpy(string, symbols, (size_t)(put_cells(symbols, record, cells) - symbols)) = '\0';
}

/* False if the column's type is not for such a value. `record` may be NULL if there is none. */
static bool put_value(struct columns *columns, const struct sudokud_column *column, size_t row,
                      const struct record *record, struct value value)
{
    const bool none = value.kind == VALUE_NONE || (value.kind == VALUE_GRID && !value.cells) ||
                      (value.kind == VALUE_TEXT && !value.text.data);
    const bool is_grid = !none && value.kind == VALUE_GRID;
    const size_t cells = columns->grid_cells;
    switch (column->type) {
    case SUDOKUD_GRIDS:
        if (is_grid)
            memcpy((uint8_t *)column->values + row * cells, value.cells, cells);
        else
            memset((uint8_t *)column->values + row * cells, 0, cells);
        return none || is_grid;
    case SUDOKUD_STRINGS:
        if (is_grid)
            put_string((char *)column->values + row * (cells + 1), record, value.cells);
        else
            memset((char *)column->values + row * (cells + 1), 0, cells + 1);
        return none || is_grid;
    case SUDOKUD_BYTES:
        ((uint8_t *)column->values)[row] = value.kind == VALUE_BOOL && value.flag;
        return none || value.kind == VALUE_BOOL;
    case SUDOKUD_COUNTS:
        ((uint64_t *)column->values)[row] = none ? 0 : value.number;
        return none || (value.kind == VALUE_NUMBER && !value.decimals);
    case SUDOKUD_REALS:
        ((double *)column->values)[row] = value.kind == VALUE_NUMBER ? real_of(value) : NAN;
        return none || value.kind == VALUE_NUMBER;
    default:
        if (none || value.kind == VALUE_BOOL || value.kind == VALUE_NUMBER)
            return none;
        if (!(((char **)column->values)[row] = text_of(columns, record, value)))
            columns->out_of_memory = true;
        return true;
    }
}

/* Without a record, it marks the row as that of a puzzle that the task has dropped. */
static void put_row(struct columns *columns, size_t row, const struct record *record)
{
    for (const struct column *column = columns->column; column < columns->column + columns->count;
         column++) {
        if (!column->of)
            ((uint8_t *)column->given.values)[row] =
                (uint8_t)(record ? public_status(record->result.status) : SUDOKUD_DUPLICATE);
        else if (!put_value(columns, &column->given, row, record,
                            record ? column->of(record) : NO_VALUE))
            columns->mistyped = column->given.field;
    }
}

void columns_store(void *context, const struct record *record)
{
    struct columns *columns = context;
    put_row(columns, (record->origin.index - 1) * columns->rows_each + record->origin.copy, record);
}

/* Callers get it as a number, where the formats have a word. */
static bool is_status(const struct field *field)
{
    return strcmp(field->name, "status") == 0;
}

static const char *fault_of(const struct columns *columns, const struct sudokud_column *given,
                            const struct field *field)
{
    if (!field)
        return "is no field of this task";
    if (given->type < SUDOKUD_GRIDS || given->type > SUDOKUD_STRINGS ||
        (is_status(field) && given->type != SUDOKUD_BYTES))
        return "has the wrong type";
    if ((given->type == SUDOKUD_GRIDS || given->type == SUDOKUD_STRINGS) && !columns->grid_cells)
        return "needs the side of its grids";
    return given->values || !columns->rows ? NULL : "has no array";
}

bool columns_open(struct columns *columns, struct sudokud_output *output, const struct task *task,
                  size_t puzzles)
{
    columns->rows = puzzles * columns->rows_each;
    columns->count = output->column_count;
    if (columns->count > MAX_COLUMNS || (columns->count && !output->columns)) {
        (void)snprintf(output->failure, sizeof output->failure, "expected up to %d columns",
                       MAX_COLUMNS);
        return false;
    }
    for (size_t i = 0; i < columns->count; i++) {
        const struct sudokud_column *given = &output->columns[i];
        const struct field *field = find_field(common_fields, given->field);
        field = field ? field : find_field(task->schema.fields, given->field);
        const char *fault = fault_of(columns, given, field);
        if (fault) {
            (void)snprintf(output->failure, sizeof output->failure, "the column '%s' %s",
                           given->field ? given->field : "", fault);
            return false;
        }
        columns->column[i] = (struct column){*given, is_status(field) ? NULL : field->of};
        if (given->type == SUDOKUD_TEXTS && columns->rows)
            memset(given->values, 0, columns->rows * sizeof(char *));
    }
    /* Only a task with a memory of earlier records has a reason to drop any. */
    for (size_t row = 0; task->state_bytes && row < columns->rows; row++)
        put_row(columns, row, NULL);
    return true;
}

int columns_close(struct columns *columns, struct sudokud_output *output, int error)
{
    if (!error && columns->mistyped) {
        error = EINVAL;
        (void)snprintf(output->failure, sizeof output->failure,
                       "the column '%s' has the wrong type", columns->mistyped);
    } else if (!error && columns->out_of_memory) {
        error = ENOMEM;
        (void)snprintf(output->failure, sizeof output->failure, "out of memory");
    }
    for (size_t i = 0; error && i < columns->count; i++)
        if (columns->column[i].given.type == SUDOKUD_TEXTS)
            sudokud_free_texts(columns->column[i].given.values, columns->rows);
    return error;
}

void sudokud_free_texts(char **texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        free(texts[i]);
        texts[i] = NULL;
    }
}
