/* The spool's rules for names and turns. tests/system tries the rest on real folders. */
#include <string.h>

#include "base/macros.h"
#include "spool/disk/names.h"
#include "spool/notes.h"
#include "spool/run/tiers.h"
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

TEST(ignored_names)
{
    const char *patterns = "*~\n~$*\n*.tmp\n\nThumbs.db\n*.[ch]\n";
    static const char *const names[] = {".a.Xy12", "a~", "A.TMP", "~$a.csv", "thumbs.DB", "a.c"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(name_is_ignored(names[i], patterns));
    static const char *const others[] = {"tmp", "a.tmp.txt", "~a", "myThumbs.db", "\xff"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(name_is_ignored(others[i], patterns));
    assert_true(name_is_ignored(".hidden", ""));
    assert_true(path_is_ignored("a/b.tmp/c", patterns));
    assert_false(path_is_ignored("a/b/c", patterns));
}

TEST(plain_paths_stay_inside_the_inbox)
{
    assert_true(path_is_plain("a") && path_is_plain("a/b c/d.txt"));
    static const char *const paths[] = {"",     "/a",  "a/",   "a//b",
                                        "../a", "./a", "a/.b", "a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_false(path_is_plain(paths[i]));
}

struct crowd {
    struct tiers tiers;
    struct claim *running[MAX_RUNNING];
    unsigned count;
    enum weight weight;
};

/* Starts all that may start, and then lets each job work for that long. */
static void take_turn(struct crowd *crowd, nanos worked)
{
    for (struct claim *claim; crowd->count < MAX_RUNNING && (claim = tiers_next(&crowd->tiers));) {
        tiers_remove(&crowd->tiers, claim);
        tiers_enter(&crowd->tiers, claim);
        if (claim->weight != crowd->weight) {
            claim->weight = crowd->weight;
            tiers_leave(&crowd->tiers, claim, true);
            tiers_add(&crowd->tiers, claim);
            continue;
        }
        crowd->running[crowd->count++] = claim;
    }
    for (unsigned i = crowd->count; i--;) {
        struct claim *claim = crowd->running[i];
        if (tiers_keep_running(&crowd->tiers, claim, worked))
            continue;
        crowd->running[i] = crowd->running[--crowd->count];
        tiers_leave(&crowd->tiers, claim, true);
        tiers_add(&crowd->tiers, claim);
    }
}

TEST(a_newcomer_is_not_buried_by_a_backlog_that_is_claimed_after_it)
{
    enum { SUSPENDED, NEWCOMER = 100, CLAIMS = 1000 };
    struct tiers tiers;
    const unsigned threads = 2;
    tiers_init(&tiers, MAX_RUNNING, &threads);
    struct claim *claims[CLAIMS];
    for (size_t i = 0; i < CLAIMS; i++) {
        assert_non_null(claims[i] = calloc(1, sizeof *claims[i]));
        claims[i]->arrived = i == NEWCOMER ? SECOND : (nanos)i;
        if (i == SUSPENDED) {
            tiers_enter(&tiers, claims[i]);
            tiers_leave(&tiers, claims[i], true);
            continue;
        }
        tiers_add(&tiers, claims[i]);
    }
    assert_ptr_equal(tiers_next(&tiers), claims[NEWCOMER]);
    tiers_remove(&tiers, claims[NEWCOMER]);
    assert_ptr_equal(tiers_next(&tiers), claims[1]);
    for (size_t i = 0; i < CLAIMS; i++)
        free(claims[i]);
}

TEST(endless_jobs_settle_in_the_last_tier_and_leave_the_first_free)
{
    enum { CLAIMS = 1000 };
    static const struct {
        uint64_t size;
        enum weight weight;
        unsigned most_at_once, kept;
    } kinds[] = {{100, LIGHT, 64, 24},
                 {1 << 20, LIGHT, 16, 6},
                 {100, HEAVY, 3, 1},
                 {1 << 20, HEAVY, 3, 1},
                 {100, VERY_HEAVY, 2, 1}};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        struct crowd crowd = {.weight = kinds[k].weight};
        const unsigned threads = 2;
        tiers_init(&crowd.tiers, MAX_RUNNING, &threads);
        struct claim *claims[CLAIMS + 1];
        for (size_t i = 0; i <= CLAIMS; i++) {
            assert_non_null(claims[i] = calloc(1, sizeof *claims[i]));
            claims[i]->input.size = kinds[k].size;
            if (i < CLAIMS)
                tiers_add(&crowd.tiers, claims[i]);
        }
        for (int turn = 0; turn < CLAIMS; turn++) {
            take_turn(&crowd, 0);
            assert_in_range(crowd.count, 1, kinds[k].most_at_once);
            take_turn(&crowd, 3600 * SECOND);
        }
        assert_int_equal(crowd.count, kinds[k].kept);
        assert_int_equal(crowd.tiers.waiting, CLAIMS - kinds[k].kept);
        tiers_add(&crowd.tiers, claims[CLAIMS]);
        assert_ptr_equal(tiers_next(&crowd.tiers), claims[CLAIMS]);
        for (size_t i = 0; i <= CLAIMS; i++)
            free(claims[i]);
    }
}

TEST(notes_are_kept_apart_and_outlast_the_erasing_of_others)
{
    enum { PATHS = 10000 };
    static struct notes notes;
    for (int64_t i = 1; i <= PATHS; i++)
        notes_set(&notes, (struct span){(const char *)&i, sizeof i}, i);
    for (int64_t i = 2; i <= PATHS; i += 2)
        notes_set(&notes, (struct span){(const char *)&i, sizeof i}, 0);
    for (int64_t i = 1; i <= PATHS; i++)
        assert_int_equal(notes_get(&notes, (struct span){(const char *)&i, sizeof i}),
                         i % 2 ? i : 0);
    assert_int_equal(notes.count, PATHS / 2);
}

RUN(T(notes_are_kept_apart_and_outlast_the_erasing_of_others),
    T(results_are_named_after_their_inputs), T(numbers_go_before_the_extension),
    T(long_names_are_cut_between_characters_and_stay_apart), T(ignored_names),
    T(plain_paths_stay_inside_the_inbox),
    T(a_newcomer_is_not_buried_by_a_backlog_that_is_claimed_after_it),
    T(endless_jobs_settle_in_the_last_tier_and_leave_the_first_free))
