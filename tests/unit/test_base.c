#include "base/arena.h"
#include "base/escape.h"
#include "base/random.h"
#include "support/unit.h"

static void assert_escapes(void (*escape)(struct text *, struct span), const char *raw,
                           const char *expected)
{
    struct text text = {0};
    escape(&text, span_of(raw));
    assert_string_equal(text_string(&text), expected);
    text_free(&text);
}

TEST(json_is_valid_for_any_bytes)
{
    assert_escapes(escape_json, "a\"b\\c\n\x7f", "\"a\\\"b\\\\c\\u000a\\u007f\"");
    assert_escapes(escape_json, "caf\xe9 caf\xc3\xa9 \xf0\x9f\x98\x80",
                   "\"caf\xc3\xa9 caf\xc3\xa9 \xf0\x9f\x98\x80\"");
    assert_escapes(
        escape_json, "\xed\xa0\x80\xc0\xaf",
        "\"\xc3\xad\xc2\xa0\\u0080\xc3\x80\xc2\xaf\""); /* a surrogate; an overlong slash */
}

TEST(csv_has_no_formulas)
{
    assert_escapes(escape_csv, "plain_7", "plain_7");
    assert_escapes(escape_csv, "a,\"b\"", "\"a,\"\"b\"\"\"");
    assert_escapes(escape_csv, "=1+1", "\"'=1+1\"");
    assert_escapes(escape_csv, " @x", "\"' @x\"");
    assert_escapes(escape_csv, "\t-2", "\"'\t-2\"");
}

TEST(logs_and_markup_stay_text)
{
    assert_escapes(escape_plain, "a\nb\x1b[2J\xc2\x9b\xe2\x80\xa8", "a\\x0ab\\x1b[2J\\x9b\\u2028");
    assert_escapes(escape_markup, "<b>&", "&lt;b&gt;&amp;");
}

TEST(text_grows_for_long_formats)
{
    struct text text = {0};
    text_format(&text, "%05000d|", 7);
    assert_int_equal(text.length, 5001);
    assert_string_equal(text_string(&text) + 4998, "07|");
    text_free(&text);
}

TEST(arena_allocations_do_not_move_or_overlap)
{
    struct arena arena = {0};
    char *taken[200];
    for (int i = 0; i < 200; i++)
        taken[i] = memset(arena_take(&arena, 50 * (size_t)i + 1), i, 50 * (size_t)i + 1);
    for (size_t i = 0; i < 200; i++)
        assert_int_equal(span_count((struct span){taken[i], 50 * i + 1}, (char)i), 50 * i + 1);
    arena_free(&arena);
}

TEST(the_stored_hash_is_fnv_1a)
{
    assert_int_equal(hash_of(span_of("foobar")), 0x85944171f73967e8);
}

RUN(T(json_is_valid_for_any_bytes), T(csv_has_no_formulas), T(logs_and_markup_stay_text),
    T(text_grows_for_long_formats), T(arena_allocations_do_not_move_or_overlap),
    T(the_stored_hash_is_fnv_1a))
