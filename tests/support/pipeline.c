#include "support/pipeline.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/io.h"
#include "base/latch.h"
#include "config/settings.h"
#include "support/unit.h"

int memory_file(struct span contents)
{
    const int fd = memfd_create("test", 0);
    assert_int_equal(write_all(fd, contents), 0);
    assert_int_equal(lseek(fd, 0, SEEK_SET), 0);
    return fd;
}

struct job_options default_options(enum task_kind task, enum format format)
{
    struct settings settings;
    settings_init(&settings);
    settings.task = task;
    settings.origin[SETTING_TASK] = FROM_FLAG;
    settings.format = format;
    return settings_job_options(&settings);
}

char *run_job(struct span input, struct job_options options, unsigned threads)
{
    const struct job_input source = {.name = "test", .fd = memory_file(input)};
    const int output = memory_file(span_of(""));
    struct pool *pool = pool_create(threads);
    struct latch done = CLOSED_LATCH;
    struct job *job = job_start(pool, &options, &source, 1, output, latch_open, &done);
    assert_true(latch_wait(&done, 120 * SECOND));
    assert_int_equal(job_outcome(job)->error, 0);
    job_free(job);
    pool_destroy(pool);

    const size_t size = (size_t)lseek(output, 0, SEEK_END);
    char *result = calloc(1, size + 1);
    assert_int_equal(pread(output, result, size, 0), size);
    assert_int_equal(close(output) | close(source.fd), 0);
    return result;
}
