#include "job/plan.h"

#include "job/file_references.h"
#include "job/repeat_source.h"
#include "job/result_sink.h"

static const struct format *format_of(const struct job_options *options)
{
    if (options->task->plain_format && options->write.format->plain)
        return options->task->plain_format(&options->work);
    return options->work.list ? &format_line : options->write.format;
}

struct job_plan plan_to_file(struct source *source, const struct job_options *options,
                             struct destination output, const struct checkpoint *resume)
{
    const struct task *task = options->task;
    struct write_options write = options->write;
    write.format = format_of(options);
    const struct report report = {
        .format = write.format,
        .options = &write,
        .schema = &task->schema,
        .counted = task->schema.counts && (options->work.solve.limit > 2 || options->work.list),
        .is_default = options->write.format == &format_auto,
    };
    struct job_plan plan = {
        .source = task->copies
                      ? repeat_source_create(source, task->copies(&options->work), ERRORS_ONCE)
                      : source,
        .task = task,
        .options = options->work,
        .resume = resume ? *resume : (struct checkpoint){0},
    };
    plan.options.levels_only = write.format->draw && has_book_captions(&write);
    plan.sink = result_sink_create(output, &report, options->work.list, &plan.resume);
    return plan;
}

struct job_plan plan_for_files(const struct input *inputs, size_t count,
                               const struct job_options *options, struct destination output,
                               const struct checkpoint *resume)
{
    struct shard shard = options->shard;
    shard.first_only = takes_first_only(options);
    struct read_options read = options->read;
    read.titles_are_ids = options->write.format->draw && has_book_captions(&options->write);
    read.keeps_whole_rows = options->write.format->shows_whole_rows;
    read.grades = options->task->grades;
    read.carries_reference = options->task->carries_reference;
    const bool shows_no_columns =
        format_of(options) == &format_line || format_of(options) == &format_grid;
    if (shows_no_columns && strcmp(read.keep_columns, "auto") == 0)
        read.keep_columns[0] = '\0';
    struct source *source = file_source_create(inputs, count, &read, shard, format_of(options));
    struct job_plan plan = plan_to_file(source, options, output, resume);
    if (plan.source && options->task->study && *options->against && !inputs->refusal &&
        !(plan.references = file_references_create(options->against, &options->read))) {
        plan.source->destroy(plan.source);
        plan.source = NULL;
    }
    return plan;
}
