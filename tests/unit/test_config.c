#include <stdio.h>
#include <unistd.h>

#include "cli/settings.h"
#include "support/pipeline.h"
#include "support/unit.h"

static struct config config;
static struct text error;

static bool load(const char *text, struct config_sources sources)
{
    const int fd = memory_file(span_of(text));
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    sources.file = path;
    sources.table = &settings_table;
    config_free(&config);
    error.length = 0;
    const bool good = config_load(&config, &sources, &error);
    assert_int_equal(close(fd), 0);
    return good;
}

#define NO_FLAGS ((struct config_sources){0})

TEST(faults_name_the_line_and_the_key)
{
    static const char *const cases[][2] = {
        {"\ntreads = 2;", ":2: treads: there is no such setting"},
        {"threads = \"2\";", ":1: threads: wrong type"},
        {"threads = 2.0;", ":1: threads: wrong type"},
        {"threads = -1;", ":1: threads: expected a whole number from 0 to 1024, not '-1'"},
        {"threads = 4294967298;", "not '4294967298'"},
        {"threads = 0x100000002;", "not '4294967298'"},
        {"max_solutions = 99999999999999999999999;", ":1: max_solutions: expected"},
        {"max_solutions = 0;", ":1: max_solutions: expected"},
        {"timeout = 60;", ":1: timeout: wrong type"},
        {"timeout = \"60\";", ":1: timeout: expected a time"},
        {"max_file_size = \"99999999999T\";", ":1: max_file_size: expected"},
        {"durable = \"yes\";", ":1: durable: wrong type"},
        {"box = \"6x6\";", ":1: box: expected"},
        {"profiles = 1;", ":1: profiles: expected a group"},
        {"profiles = {\na = { threads = 1; }; };", ":2: threads: a profile cannot set this"},
        {"threads = 1;\n@include \"/\"", ":2: @include is not supported"},
        {"\n\n/* threads = 1;", ":3: this comment is never closed"},
        {"threads = 1;\n\"format = line;", ":2: this string is never closed"},
        {"# a\nformat = line;", ":2: syntax error in 'format = line;'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load(cases[i][0], NO_FLAGS));
        assert_contains(text_string(&error), cases[i][1]);
    }
}

TEST(what_libconfig_would_get_wrong_is_mended)
{
    assert_true(load("\xef\xbb\xbfmax_solutions = 5000000000; spool = \"a@b/*\"; // \"\ntimeout = "
                     "\"1.5m\"; # no newline",
                     NO_FLAGS));
    assert_int_equal(settings_of(&config.base)->job.work.solve.limit, 5000000000);
    assert_int_equal(settings_of(&config.base)->job.work.solve.timeout, 90 * SECOND);
    assert_string_equal(settings_of(&config.base)->spool, "a@b/*");
}

static uint64_t limit_for(const char *path)
{
    return settings_of(config_for_path(&config, path))->job.work.solve.limit;
}

TEST(flags_beat_profiles_which_beat_the_file)
{
    const char *text = "profiles = { a = { task = \"count\"; }; b = { task = \"count\"; "
                       "max_solutions = 9; }; c = {}; }; max_solutions = 1;";
    assert_true(load(text, NO_FLAGS));
    assert_true(limit_for("x") == 1 && limit_for("a") == 1 && limit_for("ab/x") == 1 &&
                limit_for("c/x") == 1);
    assert_true(limit_for("a/deep/x") == ALL_SOLUTIONS && limit_for("b/x") == 9);
    struct config_sources flagged = {0};
    flagged.flags[setting_number(&settings_table, "max_solutions")] = "7";
    assert_true(load(text, flagged));
    assert_true(limit_for("x") == 7 && limit_for("a/x") == 7);
}

TEST(what_is_shown_reads_back)
{
    struct text first = {0}, second = {0};
    assert_true(load("spool = \"a\\\"b\\n\"; settle = \"0s\"; box = \"3x2\"; seed = "
                     "\"18446744073709551615\"; kernel = \"portable\";"
                     "profiles = { a = { task = \"count\"; timeout = \"none\"; }; };",
                     NO_FLAGS));
    config_show(&config, &first);
    assert_true(load(text_string(&first), NO_FLAGS));
    config_show(&config, &second);
    assert_string_equal(text_string(&first), text_string(&second));
    assert_contains(text_string(&first), "max_file_size = \"64G\";");
    text_free(&first);
    text_free(&second);
}

RUN(T(faults_name_the_line_and_the_key), T(what_libconfig_would_get_wrong_is_mended),
    T(flags_beat_profiles_which_beat_the_file), T(what_is_shown_reads_back))
