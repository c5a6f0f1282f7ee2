#include "rate/step.h"

#include <stdarg.h>

static void add_cell(struct text *out, unsigned cell)
{
    text_format(out, "r%uc%u", cell / 9 + 1, cell % 9 + 1);
}

/* "a", "a and b", "a, b and c" */
static void add_list(struct text *out, cell_set members, bool of_cells)
{
    EACH_CELL (member, members) {
        if (of_cells)
            add_cell(out, member);
        else
            text_format(out, "%u", member + 1);
        const cell_set rest = members >> member >> 1;
        text_add(out, !rest ? "" : is_one_cell(rest) ? " and " : ", ");
    }
}

void explain(struct step *step, const char *format, ...)
{
    struct text *out = step->reason;
    va_list arguments;
    va_start(arguments, format);
    for (; out && *format; format++) {
        if (*format != '%') {
            text_add_char(out, *format);
        } else if (*++format == 'C') {
            const cell_set cells = va_arg(arguments, cell_set);
            step->named |= cells;
            add_list(out, cells, true);
        } else if (*format == 's') {
            text_add(out, va_arg(arguments, const char *));
        } else {
            const unsigned value = va_arg(arguments, unsigned);
            step->named |= *format == 'c' ? only_cell(value) : 0;
            step->housed |= *format == 'u' ? unit_cells(value) : 0;
            if (*format == 'c')
                add_cell(out, value);
            else if (*format == 'D')
                add_list(out, value, false);
            else if (*format == 'u')
                text_format(out, "%s %u", unit_kind_name(value / 9), value % 9 + 1);
            else
                text_format(out, "%u", value + 1);
        }
    }
    va_end(arguments);
}

void explain_outcome(struct step *step)
{
    const cell_set causes = step->named;
    if (step->places)
        explain(step, ", so %c is %d", step->cell, step->digit);
    const char *format = ", so remove %d from %C";
    for (unsigned digit = 0; digit < 9 && !step->places; digit++)
        if (step->removed[digit]) {
            explain(step, format, digit, step->removed[digit]);
            format = "; %d from %C";
        }
    explain(step, ".");
    step->named = causes;
}
