#include "config/mend.h"
#include "support/unit.h"

static void assert_mended(const char *raw, const char *expected)
{
    struct text mended = {0};
    unsigned line;
    assert_null(mend_config(span_of(raw), &mended, &line));
    assert_string_equal(text_string(&mended), expected);
    text_free(&mended);
}

TEST(no_number_is_octal)
{
    assert_mended("a = 010; b = -08; c = 000; d = 0x010;", "a = 10; b = -8; c = 0; d = 0x010;\n");
    assert_mended("a = 0000000000000000000000010L", "a = 10\n");
}

TEST(no_number_wraps)
{
    assert_mended("a = 999999999 b = 2147483648c = 0x80000000 d = 4294967298LL",
                  "a = 999999999 b = 2147483648Lc = 0x80000000L d = 4294967298L\n");
    assert_mended("a = 9223372036854775808L; b = 0x8000000000000000;",
                  "a = \"9223372036854775808\"; b = \"0x8000000000000000\";\n");
}

TEST(digits_in_names_strings_and_comments_stay)
{
    assert_mended("p-010 = \"\\\"010\" /* 010 \" */ 1.05 # 010 @",
                  "p-010 = \"\\\"010\" /* 010 \" */ 1.05 # 010 @\n");
}

TEST(any_line_end_ends_a_comment)
{
    assert_mended("# a\rb = 01;\r\n// c\n\rd = 02", "# a\nb = 1;\n// c\n\nd = 2\n");
}

TEST(a_fault_has_its_line_with_any_line_ends)
{
    const char *const files[] = {"/*\r*/\r\"a\\", "\r\n\r\n/*/", "\"\n\"\n@include \"/\""};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct text mended = {0};
        unsigned line;
        assert_non_null(mend_config(span_of(files[i]), &mended, &line));
        assert_int_equal(line, 3);
        text_free(&mended);
    }
}

RUN(T(no_number_is_octal), T(no_number_wraps), T(digits_in_names_strings_and_comments_stay),
    T(any_line_end_ends_a_comment), T(a_fault_has_its_line_with_any_line_ends))
