/* Every method on the same puzzle, side by side. Each has one thread, so that times compare. */
#include <inttypes.h>

#include "task/compare_chart.h"
#include "task/task.h"
#include "write/plain.h"

/* Of the whole job, by enum method. */
struct sums {
    struct method_sums {
        _Atomic uint64_t puzzles, solved, guesses;
        _Atomic nanos time;
    } of[METHOD_COUNT];
    struct method_runs runs[METHOD_COUNT]; /* only for a picture */
};

/* A record's details. */
struct attempt {
    enum method method;
    bool was_made; /* else the record is no puzzle */
    bool timed_out;
};

static uint32_t methods_compared(const struct task_options *options)
{
    return options->solve.method == METHOD_AUTO ? METHOD_COUNT : 1;
}

static bool includes_local_search(const struct task_options *options)
{
    return options->solve.method == METHOD_AUTO || options->solve.method == METHOD_LOCAL_SEARCH;
}

/* The textbook methods come first, and `auto` last. */
static enum method nth_method(unsigned n)
{
    static const enum method order[METHOD_COUNT] = {
        METHOD_BACKTRACKING, METHOD_CSP, METHOD_CSP_HEURISTICS, METHOD_LOCAL_SEARCH, METHOD_AUTO};
    return order[n];
}

/* A puzzle that the task does not accept has been refused once for each method. */
static void excuse_repeated_errors(struct task_batch *batch, struct turn *turn)
{
    (void)turn;
    for (size_t i = 0; i < batch->records->count; i++) {
        struct record *record = &batch->records->items[i];
        record->result.advisory = !is_pending(record) && record->origin.copy > 0;
    }
}

static bool try_method(struct task_batch *batch, struct record *record, struct turn *turn)
{
    struct solve_options options = batch->options->solve;
    struct result *result = &record->result;
    if (options.method == METHOD_AUTO) {
        options.method = nth_method(record->origin.copy);
        result->advisory = options.method != METHOD_AUTO;
    }
    struct attempt *attempt = result->details;
    *attempt = (struct attempt){options.method, .was_made = true};
    if (!solve_here(turn, &options, record, 1))
        batch->batch.out_of_memory = true;
    result->time = 0; /* the stage's own time covers it */
    if (result->status == STATUS_ERROR)
        return true; /* the method has refused it, which says nothing of its speed */

    struct method_sums *sums = &((struct sums *)batch->state)->of[options.method];
    sums->puzzles++;
    sums->solved += result->solutions > 0;
    sums->guesses += result->guesses;
    sums->time += turn_time_used(turn);
    if (is_pending(record) && result->solutions)
        record_conclude(record, options.limit, false);
    /* Local search stops at its first solution; the others stop early only for lack of time. */
    const bool has_enough =
        result->solutions >= (options.method == METHOD_LOCAL_SEARCH ? 1 : options.limit);
    attempt->timed_out = !result->complete && !has_enough;
    return !is_pending(record);
}

static void note_runs(struct task_batch *batch, struct turn *turn)
{
    (void)turn;
    struct sums *sums = batch->state;
    for (size_t i = 0; i < batch->records->count; i++) {
        const struct result *result = &batch->records->items[i].result;
        const struct attempt *attempt = result->details;
        if (attempt->was_made &&
            !method_runs_add(&sums->runs[attempt->method], result, attempt->timed_out))
            batch->batch.out_of_memory = true;
    }
}

static void make_chart(const void *state, const struct tally *tally, struct chart *chart)
{
    size_t puzzles = 0;
    for (unsigned n = 0; n < METHOD_COUNT; n++) {
        const struct method_runs *runs = &((const struct sums *)state)->runs[nth_method(n)];
        chart_add_method(chart, method_names[nth_method(n)], runs);
        puzzles = MAX(puzzles, count_runs(runs));
    }
    chart_explain(chart, puzzles, tally);
}

static void free_sums(void *state)
{
    for (unsigned method = 0; method < METHOD_COUNT; method++)
        method_runs_free(&((struct sums *)state)->runs[method]);
}

/* NULL for an error. */
static const char *method_name_of(const struct record *record)
{
    const struct attempt *attempt = record->result.details;
    return attempt->was_made ? method_names[attempt->method] : NULL;
}

static struct value method_of(const struct record *record)
{
    const char *name = method_name_of(record);
    return name ? (struct value){VALUE_WORD, .word = name} : NO_VALUE;
}

static void write_heading(const struct report *report, struct text *out)
{
    text_format(out, "%s%-16s%-12s%14s%15s\n", report->format->end ? "Puzzle  " : "", "Method",
                "Status", "Guesses", "Time");
}

static void write_rows(const struct report *report, const struct piece *piece, size_t from,
                       size_t to, struct text *out)
{
    for (size_t i = from; i < to; i++) {
        const struct record *record = &piece->records.items[i];
        const struct result *result = &record->result;
        if (result->advisory && !method_name_of(record))
            continue;
        if (report->format->end)
            text_format(out, "%-7" PRIu64 " ", record->origin.index);
        if (method_name_of(record))
            text_format(out, "%-16s", method_name_of(record));
        if (result->status == STATUS_ERROR) {
            write_verdict(report, record, out);
            continue;
        }
        text_format(out, "%-12s%14" PRIu64 "%13.6f s\n", status_names[result->status].text,
                    result->guesses, seconds_of(result->time));
        if (!result->advisory)
            write_omissions(record, out);
    }
}

static void write_means(const struct report *report, const struct tally *tally, struct text *out)
{
    (void)tally;
    text_format(out, "\n%-8s%-16s%-12s%14s%15s\n", "", "Method", "Solved", "Guesses", "Time");
    for (unsigned n = 0; n < METHOD_COUNT; n++) {
        const struct method_sums *sums =
            &((const struct sums *)report->task_state)->of[nth_method(n)];
        const double puzzles = (double)sums->puzzles;
        if (sums->puzzles)
            text_format(out, "%-8s%-16s%-12" PRIu64 "%14.1f%13.6f s\n", "Mean",
                        method_names[nth_method(n)], (uint64_t)sums->solved,
                        (double)sums->guesses / puzzles, seconds_of(sums->time) / puzzles);
    }
}

#define TABLE                                                                  \
    .name = "table", .extension = "txt", .plain = true, .heads_several = true, \
    .begin = write_heading, .records = write_rows

static const struct format *table_for(const struct task_options *options)
{
    static const struct format of_one = {TABLE}, of_all = {TABLE, .end = write_means};
    return options->all ? &of_all : &of_one;
}

const struct task task_compare = {
    .name = "compare",
    .summary = "Run every method on a puzzle, and show guesses and time",
    .example = "sudokud compare --all --timeout 5s --format csv puzzles.txt",
    .settings = "kernel method max_solutions timeout seed all",
    .accepts = {.candidates = true},
    .schema = {.fields = (const struct field[]){{.name = "method", .of = method_of}, {0}},
               .chart = make_chart},
    .stages = {{.kind = STAGE_WHOLE, .whole = excuse_repeated_errors},
               {.kind = STAGE_EACH, .wants = is_pending, .each = try_method},
               {.kind = STAGE_IN_ORDER, .applies = is_pictured, .whole = note_runs}},
    .copies = methods_compared,
    .uses_seed = includes_local_search,
    .first_unless_all = true,
    .plain_format = table_for,
    .details_bytes = sizeof(struct attempt),
    .state_bytes = sizeof(struct sums),
    .free_state = free_sums,
};
