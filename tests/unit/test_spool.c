/* The spool's rules for names. tests/system tries the rest on real folders. */
#include <string.h>

#include "base/macros.h"
#include "spool/names.h"
#include "support/unit.h"

TEST(results_are_named_after_their_inputs)
{
    static const char *const cases[][3] = {
        {"input.txt", "txt", "output.txt"},         {"input7.txt", "txt", "output7.txt"},
        {"monday.txt", "txt", "monday.output.txt"}, {"set.sdm", "txt", "set.sdm.output.txt"},
        {"input.csv", "csv", "output.csv.csv"},     {"a.txt.txt", "jsonl", "a.txt.output.jsonl"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_name result;
        name_of_result(cases[i][0], cases[i][1], result);
        assert_string_equal(result, cases[i][2]);
    }
}

TEST(numbers_go_before_the_extension)
{
    file_name name;
    name_with_number("monday.output.txt", 12, name);
    assert_string_equal(name, "monday.output.12.txt");
    name_with_number("-rf", 1, name);
    assert_string_equal(name, "-rf.1");
}

TEST(long_names_are_cut_between_characters_and_stay_apart)
{
    file_name input = "x", first, second, numbered;
    for (char *end = input + 1; end < input + NAME_MAX - 1;)
        end = stpcpy(end, "\xc3\xa9");
    name_of_result(input, "txt", first);
    input[NAME_MAX - 1] = '\xa8';
    name_of_result(input, "txt", second);
    name_with_number(first, UINT64_MAX, numbered);
    assert_string_not_equal(first, second);
    assert_string_equal(first + strlen(first) - 11, ".output.txt");
    assert_int_equal((uint8_t)strchr(first, '-')[-1], 0xa9);
    assert_in_range(strlen(numbered), NAME_MAX - 3, NAME_MAX);
}

TEST(temporary_names)
{
    static const char *const names[] = {".a.Xy12",    "a~",           "a.tmp", "A.TMP",  "a.part",
                                        "a.filepart", "a.crdownload", "a.swp", "~$a.csv"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(name_is_temporary(names[i]));
    assert_false(name_is_temporary("part") || name_is_temporary("a.tmp.txt") ||
                 name_is_temporary("~a"));
}

RUN(T(results_are_named_after_their_inputs), T(numbers_go_before_the_extension),
    T(long_names_are_cut_between_characters_and_stay_apart), T(temporary_names))
