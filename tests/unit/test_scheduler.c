/* The contract between the scheduler and a task, tried with tasks made for the purpose. */
#include <unistd.h>

#include "base/latch.h"
#include "job/memory.h"
#include "support/pipeline.h"
#include "support/unit.h"

enum { RECORDS = 5000 };

static uint8_t empty_grid[16 + CELLS_SLACK];

static void load_empty(void *context, size_t number, struct records *records)
{
    (void)context, (void)number;
    records_add(records, 0, FORM_LINE)->puzzle =
        (struct puzzle){.cells = empty_grid, .shape = shape_of_size(4)};
}

static void store_result(void *context, const struct record *record)
{
    struct result *kept = &((struct result *)context)[record->origin.index - 1];
    *kept = record->result;
    kept->message = NULL;
}

/* Returns the results, which last until the next call. */
static const struct result *run_task(const struct task *task, size_t count, nanos timeout,
                                     unsigned threads)
{
    static struct result results[RECORDS];
    for (size_t i = 0; i < RECORDS; i++)
        results[i] = blank_record.result;
    struct pool *pool = pool_create(threads);
    const struct job_plan plan = {.source = memory_source_create(pool, count, load_empty, NULL),
                                  .task = task,
                                  .options.solve.timeout = timeout};
    struct job_outcome outcome;
    run_to_memory(pool, plan, store_result, results, NULL, &outcome);
    assert_int_equal(outcome.error, 0);
    pool_destroy(pool);
    return results;
}

static bool work_for_ever(struct task_batch *batch, struct record *record, struct turn *turn)
{
    (void)batch, (void)record;
    while (turn_goes_on(turn))
        continue;
    return false;
}

TEST(a_stage_that_polls_is_timed_out)
{
    const struct task task = {
        .stages = {{.kind = STAGE_EACH, .wants = is_pending, .each = work_for_ever}}};
    const struct result *results = run_task(&task, 5, MILLISECOND, 2);
    for (size_t i = 0; i < 5; i++)
        assert_true(results[i].status == STATUS_TIMEOUT && results[i].time >= MILLISECOND);
}

static void keep_every_third(struct task_batch *batch, struct turn *turn)
{
    (void)turn;
    uint64_t *seen = batch->state;
    size_t kept = 0;
    for (size_t i = 0; i < batch->records->count; i++) {
        struct record *record = &batch->records->items[i];
        record->result = (struct result){.status = STATUS_VALID, .guesses = ++*seen};
        if (*seen % 3 == 0)
            batch->records->items[kept++] = *record;
    }
    batch->records->count = kept;
}

TEST(an_ordered_stage_sees_the_input_in_order_and_may_drop_records)
{
    const struct task task = {.stages = {{.kind = STAGE_IN_ORDER, .whole = keep_every_third}},
                              .state_bytes = sizeof(uint64_t)};
    const struct result *results = run_task(&task, RECORDS, FOREVER, 7);
    for (size_t index = 1; index <= RECORDS; index++)
        assert_int_equal(results[index - 1].guesses, index % 3 ? 0 : index);
}

struct meeting {
    atomic_uint runs[64], present;
    atomic_bool met;
};

static void attend(void *context, size_t index, struct turn *turn)
{
    struct meeting *meeting = context;
    meeting->runs[index]++;
    meeting->present++;
    for (const nanos used = turn_time_used(turn);
         !meeting->met && turn_goes_on(turn) && turn_time_used(turn) < used + MILLISECOND;)
        if (meeting->present > 1)
            meeting->met = true;
    meeting->present--;
}

static bool spread_until_helped(struct task_batch *batch, struct record *record, struct turn *turn)
{
    (void)batch;
    struct meeting meeting = {0};
    unsigned rounds = 0;
    for (; !meeting.met && turn_goes_on(turn); rounds++)
        turn_spread(turn, COUNT_OF(meeting.runs), attend, &meeting);
    record->result.status = STATUS_CORRECT;
    for (size_t i = 0; i < COUNT_OF(meeting.runs); i++)
        if (meeting.runs[i] != rounds)
            record->result.status = STATUS_WRONG;
    return meeting.met;
}

TEST(parts_are_run_once_each_and_idle_threads_help)
{
    const struct task task = {
        .stages = {{.kind = STAGE_EACH, .wants = is_pending, .each = spread_until_helped}}};
    assert_int_equal(run_task(&task, 1, 60 * SECOND, 3)->status, STATUS_CORRECT);
}

static bool sleep_out_of_turn(struct task_batch *batch, struct record *record, struct turn *turn)
{
    (void)batch;
    struct latch never = CLOSED_LATCH;
    const nanos started = clock_now(), before = turn_time_used(turn);
    turn_step_out(turn);
    latch_wait(&never, 20 * MILLISECOND);
    turn_step_in(turn);
    const nanos charged = turn_time_used(turn) - before;
    const bool spared = clock_now() - started + before >= charged + 20 * MILLISECOND;
    record->result.status = spared ? STATUS_CORRECT : STATUS_WRONG;
    return true;
}

TEST(time_without_a_processor_is_not_charged)
{
    const struct task task = {
        .stages = {{.kind = STAGE_EACH, .wants = is_pending, .each = sleep_out_of_turn}}};
    assert_int_equal(run_task(&task, 1, FOREVER, 1)->status, STATUS_CORRECT);
}

TEST(a_task_is_not_given_what_it_does_not_accept)
{
    const struct task task = {
        .name = "test",
        .accepts.only_size = 9,
        .stages = {{.kind = STAGE_EACH, .wants = is_pending, .each = work_for_ever}}};
    assert_int_equal(run_task(&task, 1, FOREVER, 1)->status, STATUS_ERROR);
}

/* Runs a count until it has a checkpoint at the endless puzzle that follows `quick` others. */
static struct checkpoint interrupt(struct span input, struct job_options options, uint64_t quick,
                                   int output)
{
    const struct input file = {.name = "test", .fd = memory_file(input)};
    const struct job_plan plan =
        plan_for_files(&file, 1, &options, (struct destination){.fd = output}, NULL);
    struct pool *pool = pool_create(2);
    struct latch done = CLOSED_LATCH;
    struct job *job = job_start(pool, &plan, latch_open, &done);
    while (job_progress(job).checkpoint.records < quick)
        assert_false(latch_wait(&done, MILLISECOND));
    const struct checkpoint checkpoint = job_progress(job).checkpoint;
    job_cancel(job);
    assert_true(latch_wait(&done, 60 * SECOND));
    job_free(job);
    pool_destroy(pool);
    assert_int_equal(close(file.fd), 0);
    return checkpoint;
}

TEST(a_slow_piece_is_written_in_parts_and_goes_on_from_its_checkpoint)
{
    struct text input = {0};
    text_add(&input, EXAMPLE "\n" CLASHING "\n");
    for (int i = 0; i < 200; i++)
        text_add(&input, EMPTY "\n");
    struct job_options options = default_options("count", "csv");
    options.work.solve.timeout = 100 * MILLISECOND;
    const int output = memory_file(span_of(""));
    const struct checkpoint checkpoint = interrupt(text_span(&input), options, 3, output);
    assert_in_range(checkpoint.records, 3, 201);
    assert_int_equal(checkpoint.tally.records, checkpoint.records);
    assert_int_equal(checkpoint.tally.cut_short, checkpoint.records - 2);

    options.work.solve.limit = 3;
    assert_int_equal(ftruncate(output, (off_t)checkpoint.output_bytes), 0);
    assert_int_equal(lseek(output, 0, SEEK_END), checkpoint.output_bytes);
    const struct input file = {.name = "test", .fd = memory_file(text_span(&input))};
    char *result = run_plan(
        plan_for_files(&file, 1, &options, (struct destination){.fd = output}, &checkpoint), output,
        2);
    const char *row = strchr(result, '\n') + 1;
    for (long index = 1; index <= 202; index++, row = strchr(row, '\n') + 1)
        assert_int_equal(strtol(row, NULL, 10), index);
    assert_string_equal(row, "");
    assert_int_equal(close(file.fd), 0);
    free(result);
    text_free(&input);
}

RUN(T(a_stage_that_polls_is_timed_out),
    T(an_ordered_stage_sees_the_input_in_order_and_may_drop_records),
    T(parts_are_run_once_each_and_idle_threads_help), T(time_without_a_processor_is_not_charged),
    T(a_task_is_not_given_what_it_does_not_accept),
    T(a_slow_piece_is_written_in_parts_and_goes_on_from_its_checkpoint))
