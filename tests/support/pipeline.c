#include "support/pipeline.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/io.h"
#include "base/latch.h"
#include "cli/settings.h"
#include "support/unit.h"

int memory_file(struct span contents)
{
    const int fd = memfd_create("test", 0);
    assert_int_equal(write_all(fd, contents), 0);
    assert_int_equal(lseek(fd, 0, SEEK_SET), 0);
    return fd;
}

struct job_options default_options(const char *task, const char *format)
{
    struct config_sources sources = {.table = &settings_table};
    struct config config;
    struct text error = {0};
    sources.flags[setting_number(&settings_table, "task")] = task;
    sources.flags[setting_number(&settings_table, "format")] = format;
    assert_true(config_load(&config, &sources, &error));
    const struct job_options options = settings_of(&config.base)->job;
    config_free(&config);
    text_free(&error);
    return options;
}

char *run_plan(struct job_plan plan, int output, unsigned threads)
{
    struct pool *pool = pool_create(threads);
    struct latch done = CLOSED_LATCH;
    struct job *job = job_start(pool, &plan, latch_open, &done);
    assert_true(latch_wait(&done, 120 * SECOND));
    assert_int_equal(job_outcome(job)->error, 0);
    job_free(job);
    pool_destroy(pool);

    const size_t size = (size_t)lseek(output, 0, SEEK_END);
    char *result = calloc(1, size + 1);
    assert_int_equal(pread(output, result, size, 0), size);
    assert_int_equal(close(output), 0);
    return result;
}

char *run_job(struct span input, struct job_options options, unsigned threads)
{
    const struct input file = {.name = "test", .fd = memory_file(input)};
    const struct destination output = {.fd = memory_file(span_of(""))};
    char *result = run_plan(plan_for_files(&file, 1, &options, output, NULL), output.fd, threads);
    assert_int_equal(close(file.fd), 0);
    return result;
}
