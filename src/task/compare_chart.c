#include "task/compare_chart.h"

#include <inttypes.h>
#include <stdio.h>

enum { GUESSES, TIME }; /* the panels */

static void add_value(struct text *values, double value)
{
    text_add_span(values, (struct span){(const char *)&value, sizeof value});
}

bool method_runs_add(struct method_runs *runs, const struct result *result, bool timed_out)
{
    if (result->status == STATUS_ERROR) {
        runs->refused = true;
        return true;
    }
    add_value(&runs->guesses, (double)result->guesses);
    add_value(&runs->seconds, seconds_of(result->time));
    runs->timeouts += timed_out;
    return !runs->guesses.failed && !runs->seconds.failed;
}

void method_runs_free(struct method_runs *runs)
{
    text_free(&runs->guesses);
    text_free(&runs->seconds);
}

static int compare_values(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Between two neighbours it is interpolated, as in NumPy and in spreadsheets. */
static double quartile(const double *sorted, size_t count, size_t number)
{
    const size_t below = (count - 1) * number / 4, quarters = (count - 1) * number % 4;
    return sorted[below] +
           (quarters ? (sorted[below + 1] - sorted[below]) * (double)quarters / 4 : 0);
}

static struct quartiles quartiles_of(const struct text *array)
{
    double *values = (double *)array->data;
    const size_t count = array->length / sizeof *values;
    qsort(values, count, sizeof *values, compare_values);
    return (struct quartiles){values[0], quartile(values, count, 1), quartile(values, count, 2),
                              quartile(values, count, 3), values[count - 1]};
}

void chart_add_method(struct chart *chart, const char *name, const struct method_runs *runs)
{
    const size_t count = count_runs(runs);
    if (!count && !runs->refused)
        return;
    struct bar *bar = &chart->bars[chart->count++];
    *bar = (struct bar){name, .is_measured = count > 0, .is_cut = runs->timeouts > 0,
                        .median_is_cut = 2 * runs->timeouts >= count};
    if (count) {
        bar->in_panel[GUESSES] = quartiles_of(&runs->guesses);
        bar->in_panel[TIME] = quartiles_of(&runs->seconds);
    }
    if (runs->timeouts && count > 1)
        (void)snprintf(bar->remark, sizeof bar->remark, "timeout in %" PRIu64 " of %zu",
                       runs->timeouts, count);
    else if (runs->timeouts || runs->refused)
        (void)snprintf(bar->remark, sizeof bar->remark, "%s",
                       runs->timeouts ? "timeout"
                       : count        ? "not run on all"
                                      : "does not apply");
}

/* The bars of such a puzzle would pass for those of a solution. */
static const char *note_on_failures(size_t puzzles, const struct tally *tally)
{
    if (!tally->by_status[STATUS_INVALID] && !tally->by_status[STATUS_UNSOLVABLE])
        return "";
    if (puzzles > 1)
        return " Not every puzzle has a solution.";
    return tally->by_status[STATUS_INVALID] ? " The clues clash, so there was nothing to search."
                                            : " The puzzle has no solution.";
}

void chart_explain(struct chart *chart, size_t puzzles, const struct tally *tally)
{
    chart->panels[GUESSES] = (struct panel){"Guesses", UNIT_COUNT};
    chart->panels[TIME] = (struct panel){"Time", UNIT_SECONDS};
    bool has_timeout = false;
    for (size_t i = 0; i < chart->count; i++)
        has_timeout |= chart->bars[i].is_cut;
    char spread[200] = "";
    if (puzzles > 1)
        (void)snprintf(spread, sizeof spread,
                       " Bars and figures are medians over %zu puzzles. A thick line spans the "
                       "middle half of them, and a thin one all.",
                       puzzles);
    (void)snprintf(chart->caption, sizeof chart->caption,
                   "Each method has one thread. The scales are logarithmic.%s%s%s%s%s", spread,
                   note_on_failures(puzzles, tally),
                   has_timeout ? " An arrow marks a timeout: the method would have needed more."
                               : "",
                   *tally->first_error ? " Left out: " : "", tally->first_error);
}
