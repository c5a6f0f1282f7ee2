/* `generate`: a job whose source makes puzzles. */
#include "base/log.h"
#include "cli/run.h"
#include "config/quantity.h"
#include "job/generate_source.h"

static bool refuse(const struct invocation *invocation, enum flag_id flag, const char *expected)
{
    say(LOG_ERR, "--%s: expected %s, not '%s'", flags[flag].name, expected,
        invocation->flags[flag]);
    return false;
}

/* "A-B", or "A" for "A-A". */
static bool parse_range(const char *text, const struct unit *units, uint64_t most,
                        struct range *range)
{
    char *first = strdup(text), *dash = first ? strchr(first, '-') : NULL;
    if (dash)
        *dash = '\0';
    uint64_t low, high;
    const bool parsed = first && quantity_parse(first, units, &low) &&
                        quantity_parse(dash ? dash + 1 : first, units, &high) && low <= high &&
                        high <= most;
    free(first);
    if (parsed)
        *range = (struct range){(unsigned)low, (unsigned)high};
    return parsed;
}

static bool parse_levels(const char *text, unsigned *levels)
{
    for (struct span rest = span_of(text); rest.data && strcmp(text, "any") != 0;) {
        const struct span name = span_trim(span_cut(&rest, ','), " ");
        unsigned level = 0;
        while (level_names[level] && !span_is(name, level_names[level]))
            level++;
        if (!level_names[level])
            return false;
        *levels |= 1U << level;
    }
    return true;
}

/* A `box` from the configuration shapes only a grid of its size; the flag also gives the size. */
static bool read_shape(const struct invocation *invocation, struct shape *shape)
{
    const char *text = invocation->flags[FLAG_SIZE];
    const struct shape box = invocation->settings->job.read.box;
    const bool box_is_flag = precedence_of(&invocation->config.base, "box") == FROM_FLAG;
    uint64_t size = box_is_flag && box.size ? box.size : shape->size;
    if (text && (!quantity_parse(text, no_units, &size) || size > MAX_GENERATED_SIZE ||
                 !shape_of_size((unsigned)size).size))
        return refuse(invocation, FLAG_SIZE, flags[FLAG_SIZE].choices);
    if (box_is_flag && box.size && (box.size != size || size > MAX_GENERATED_SIZE)) {
        say(LOG_ERR, "--box %ux%u is for grids of size %u, which %s", box.box_rows, box.box_columns,
            box.size, text ? "is not the --size" : "are not generated");
        return false;
    }
    *shape = shape_assumed((unsigned)size, box);
    return true;
}

static bool read_technique(const struct invocation *invocation, struct request *request)
{
    const char *name = invocation->flags[FLAG_TECHNIQUE];
    if (!name || (request->technique = technique_named(name)))
        return true;
    struct text names = {0};
    text_add(&names, "one of ");
    list_techniques(&names);
    refuse(invocation, FLAG_TECHNIQUE, text_string(&names));
    text_free(&names);
    return false;
}

static bool read_flags(const struct invocation *invocation, struct request *request)
{
    static const struct unit tenths[] = {{"", 10}, {NULL, 0}};
    const char *count = invocation->flags[FLAG_HOW_MANY], *level = invocation->flags[FLAG_LEVEL],
               *clues = invocation->flags[FLAG_CLUES], *rating = invocation->flags[FLAG_RATING];
    if (count && (!quantity_parse(count, no_units, &request->count) || request->count < 1 ||
                  request->count > MOST_GENERATED))
        return refuse(invocation, FLAG_HOW_MANY, "a whole number from 1 to 1000000000");
    if (level && !parse_levels(level, &request->levels))
        return refuse(invocation, FLAG_LEVEL, "easy, medium, hard or evil, or several with commas");
    if (clues && !parse_range(clues, no_units, MAX_CELLS, &request->clues))
        return refuse(invocation, FLAG_CLUES, "a number of clues, or a range such as 30-35");
    if (rating && !parse_range(rating, tenths, NO_CEILING - 1, &request->tenths))
        return refuse(invocation, FLAG_RATING, "a rating, or a range such as 3.0-3.8");
    return read_shape(invocation, &request->shape) && read_technique(invocation, request);
}

static bool read_request(const struct invocation *invocation, const struct job_options *job,
                         struct request *request)
{
    *request = DEFAULT_REQUEST;
    request->seed = job->work.solve.seed;
    request->symmetry = job->work.symmetry;
    request->rules = job->work.rules;
    if (!read_flags(invocation, request))
        return false;
    if (job->write.format->draw && request->count > job->write.format->most_drawn) {
        say(LOG_ERR, "%s", job->write.format->limit_in_words);
        return false;
    }
    struct text reason = {0};
    const bool possible = request_is_possible(request, &reason);
    if (!possible)
        say(LOG_ERR, "%s", text_string(&reason));
    text_free(&reason);
    return possible;
}

enum exit_status run_generate(struct invocation *invocation)
{
    struct job_options job;
    struct request request;
    if (!read_job_options(invocation, &job) || !read_request(invocation, &job, &request))
        return EXIT_TROUBLE;
    job.task = job.write.format->plain          ? &task_bare
               : request_can_be_rated(&request) ? &task_rate
                                                : &task_solve;
    job.work.list = false;
    job.work.rules = 0; /* each puzzle is made with them */
    job.write.generated = true;
    struct files files;
    enum exit_status status = EXIT_TROUBLE;
    if (files_open(&files, invocation)) {
        tell_seed(invocation);
        const struct job_plan plan = plan_to_file(generate_source_create(&request, &job.work.solve),
                                                  &job, files.output.destination, NULL);
        status = run_in_foreground(invocation, &job, &plan, &files, request.count);
    }
    files_close(&files);
    return status;
}
