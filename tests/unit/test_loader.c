/* Libraries that are loaded on demand, and the compressor, which uses one. */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/compress.h"
#include "base/io.h"
#include "base/loader.h"
#include "support/unit.h"

#define MATH_FUNCTIONS(F) F(floor) F(ceil)
DEFINE_LIBRARY(math, "libm.so.6", MATH_FUNCTIONS);
DEFINE_LIBRARY(absent, "libsudokud-absent.so.1", MATH_FUNCTIONS);

int no_such_function(void);
#define ODD_FUNCTIONS(F) F(floor) F(no_such_function)
DEFINE_LIBRARY(odd, "libm.so.6", ODD_FUNCTIONS);

TEST(each_pointer_gets_its_own_function)
{
    assert_null(library_load(&math_library));
    assert_null(library_load(&math_library));
    assert_true(math.floor(2.5) == 2 && math.ceil(2.5) == 3);
}

TEST(what_is_missing_is_named)
{
    assert_contains(library_load(&absent_library), "libsudokud-absent.so.1");
    assert_contains(library_load(&odd_library), "no_such_function");
}

/* True if the program unpacks what the compressor has written to the example. */
static bool unpacks(enum compression compression, const char *program, bool finished)
{
    int fd = memfd_create("packed", 0);
    struct compressor *compressor;
    assert_int_equal(compressor_open(fd, compression, &compressor), 0);
    assert_int_equal(compressor_write(compressor, span_of(EXAMPLE)), 0);
    assert_true(!finished || compressor_finish(compressor) == 0);
    compressor_free(compressor);
    char command[256];
    (void)snprintf(command, sizeof command, "%s -dc </dev/fd/%d 2>&1 | grep -qxF %s", program, fd,
                   EXAMPLE);
    const int status = system(command); // NOLINT(cert-env33-c)
    close_quietly(&fd);
    return status == 0;
}

TEST(only_a_finished_stream_unpacks)
{
    assert_true(unpacks(COMPRESSION_GZIP, "gzip", true));
    assert_true(unpacks(COMPRESSION_ZSTD, "zstd", true));
    assert_false(unpacks(COMPRESSION_GZIP, "gzip", false));
}

TEST(a_full_disk_is_reported)
{
    int fd = open("/dev/full", O_WRONLY);
    struct compressor *compressor;
    assert_int_equal(compressor_open(fd, COMPRESSION_GZIP, &compressor), 0);
    assert_int_equal(compressor_finish(compressor), ENOSPC);
    compressor_free(compressor);
    close_quietly(&fd);
}

RUN(T(each_pointer_gets_its_own_function), T(what_is_missing_is_named),
    T(only_a_finished_stream_unpacks), T(a_full_disk_is_reported))
