/* The calls that take arrays in and out: any task, and generating. */
#include <errno.h>
#include <stdio.h>

#include "job/generate_source.h"
#include "job/memory.h"
#include "job/repeat_source.h"
#include "lib/columns.h"
#include "lib/grids.h"

static int refuse(struct sudokud_output *output, const char *why)
{
    (void)snprintf(output->failure, sizeof output->failure, "%s", why);
    return EINVAL;
}

static int run_into(struct sudokud *solver, const struct job_plan *plan,
                    const struct call_options *options, struct columns *columns,
                    struct sudokud_output *output)
{
    struct job_outcome outcome;
    run_to_memory(pool_of(solver), *plan, columns_store, columns, options->cancel, &outcome);
    (void)snprintf(output->failure, sizeof output->failure, "%s", outcome.failure);
    return columns_close(columns, output, outcome.error);
}

/* The `against` grids, for a task to study. */
struct grid_references {
    struct references references;
    struct grids_reader reader;
};

static int show_grids(struct references *references, const struct task *task, void *state,
                      struct turn *turn)
{
    enum { AT_A_TIME = 4096 };
    struct grids_reader *reader =
        &CONTAINER_OF(references, struct grid_references, references)->reader;
    struct records records = {0};
    int error = 0;
    for (size_t number = 0; !error && number < reader->puzzles->count; records_clear(&records)) {
        while (!error && records.count < AT_A_TIME && number < reader->puzzles->count) {
            grids_load(reader, number++, &records);
            const struct result *result =
                records.failed ? NULL : &records.items[records.count - 1].result;
            error = !result ? ENOMEM : result->status == STATUS_ERROR ? EINVAL : 0;
            if (error == EINVAL)
                (void)snprintf(references->failure, sizeof references->failure,
                               "grid %zu of 'against': %s", number,
                               result->message ? result->message : "");
        }
        if (!error)
            error = !task->study(state, &records, turn) ? ENOMEM
                    : turn_goes_on(turn)                ? 0
                                                        : ECANCELED;
    }
    records_free(&records);
    return error;
}

static void leave_grids(struct references *references)
{
    (void)references; /* they are on the caller's stack */
}

static const char *fault_of(const struct sudokud_input *input, const struct task *task,
                            struct shape shape)
{
    const char *fault = input->side && !shape.size ? "no grid has such a side" : NULL;
    if (input->answers.count && input->answers.count != input->puzzles.count)
        fault = "there must be one answer for each puzzle";
    if (input->against.count && !task->study)
        fault = "this task takes no grids to be checked against";
    const struct sudokud_grids all[] = {input->puzzles, input->answers, input->against};
    for (size_t i = 0; !fault && i < COUNT_OF(all); i++)
        fault = grids_fault(&all[i], shape);
    return fault;
}

int sudokud_run(struct sudokud *solver, const char *task_name,
                const struct sudokud_input *given_input,
                const struct sudokud_options *given_options, struct sudokud_output *output)
{
    if (!output || output->size < FIRST_OUTPUT_SIZE)
        return EINVAL;
    const struct task *task = task_named(task_name);
    struct sudokud_input input;
    struct call_options options;
    const char *fault =
        task ? read_options(given_options, task, &options) : "there is no such task";
    if (fault)
        return refuse(output, fault);
    if (!read_sized(&input, sizeof input, given_input, FIRST_INPUT_SIZE))
        return refuse(output, "the input is missing, or its size is wrong");
    const struct shape shape = shape_assumed(input.side, options.read.box);
    if ((fault = fault_of(&input, task, shape)))
        return refuse(output, fault);

    struct columns columns = {.rows_each = rows_for_each_puzzle(task, &options),
                              .grid_cells = shape_cells(shape),
                              .known_rules = options.task.rules,
                              .known_box = options.read.box};
    if (!columns_open(&columns, output, task, input.puzzles.count))
        return EINVAL;
    struct grids_reader reader = {&input.puzzles, &input.answers, shape, &options.read};
    /* No column shows these, so as strings they may have any size. */
    struct grid_references against = {
        {.show = show_grids, .destroy = leave_grids},
        {&input.against, NULL, input.against.strings ? (struct shape){0} : shape, &options.read}};
    struct source *source =
        memory_source_create(pool_of(solver), input.puzzles.count, grids_load, &reader);
    const struct job_plan plan = {
        .source = task->copies ? repeat_source_create(source, columns.rows_each, ERRORS_REPEATED)
                               : source,
        .task = task,
        .options = options.task,
        .references = input.against.count ? &against.references : NULL,
    };
    return run_into(solver, &plan, &options, &columns, output);
}

static const char *read_request(const struct sudokud_request *given,
                                const struct call_options *options, struct request *request)
{
    struct sudokud_request known;
    if (!read_sized(&known, sizeof known, given, FIRST_REQUEST_SIZE))
        return "the request is missing, or its size is wrong";
    *request = DEFAULT_REQUEST;
    request->count = known.count;
    request->seed = options->task.solve.seed;
    if (known.side || options->read.box.size)
        request->shape = options->read.box.size ? options->read.box : shape_of_size(known.side);
    request->rules = options->task.rules;
    request->symmetry = options->task.symmetry;
    request->levels = known.levels; /* the bits are those of enum level */
    request->clues =
        (struct range){known.fewest_clues, known.most_clues ? known.most_clues : MAX_CELLS};
    if (!request->shape.size || request->shape.size > MAX_GENERATED_SIZE)
        return "no grid of that side can be generated";
    if (known.side && known.side != request->shape.size)
        return "the boxes are for a grid of another side";
    if (known.count == 0 || known.count > MOST_GENERATED)
        return "the count must be from 1 to 1000000000";
    if (known.levels >> LEVEL_ANY)
        return "there is no such level";
    if (!read_rating(known.least_rating, &request->tenths.low) ||
        (known.most_rating != 0 && !read_rating(known.most_rating, &request->tenths.high)) ||
        request->tenths.low > request->tenths.high || request->clues.low > request->clues.high)
        return "a range of clues or ratings is empty";
    if (known.technique && !(request->technique = technique_named(known.technique)))
        return "there is no such technique";
    return NULL;
}

int sudokud_generate(struct sudokud *solver, const struct sudokud_request *given_request,
                     const struct sudokud_options *given_options, struct sudokud_output *output)
{
    if (!output || output->size < FIRST_OUTPUT_SIZE)
        return EINVAL;
    struct call_options options;
    struct request request;
    const char *fault = read_options(given_options, &task_bare, &options);
    if (fault || (fault = read_request(given_request, &options, &request)))
        return refuse(output, fault);
    struct text reason = {0};
    const int error =
        request_is_possible(&request, &reason) ? 0 : refuse(output, text_string(&reason));
    text_free(&reason);
    struct columns columns = {.rows_each = 1, .grid_cells = shape_cells(request.shape)};
    if (error || !columns_open(&columns, output, &task_bare, request.count))
        return EINVAL;
    const struct job_plan plan = {.source = generate_source_create(&request, &options.task.solve),
                                  .task = &task_bare,
                                  .options = options.task};
    return run_into(solver, &plan, &options, &columns, output);
}
