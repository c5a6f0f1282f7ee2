#include "base/random.h"
#include "draw/legend.h"
#include "draw/pages.h"
#include "draw/rule_styles.h"
#include "draw/svg.h"
#include "draw/wrap.h"
#include "support/unit.h"

#define CELLS(...)                                                      \
    .cells = (const uint8_t[]){__VA_ARGS__}, .count = sizeof(uint8_t[]) \
    {                                                                   \
        __VA_ARGS__                                                     \
    }
#define A4 ((struct extent){595, 842})

static uint8_t blanks[MAX_CELLS];

static struct figure figure_of(const struct puzzle *puzzle)
{
    return (struct figure){
        {.puzzle = puzzle}, .name = "1", .level = "", .notes = "", .heading = ""};
}

/* A rule of that kind, whose mark is plain. */
static struct rule sample(enum rule_kind kind)
{
    static const uint8_t row[] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, square[] = {0, 1, 9, 10},
                         arrow[] = {0, 0, 1};
    struct rule rule = {row, 4, .value = 5, .kind = kind, .step = {0, 1}};
    switch (named_rules[kind].layout) {
    case LAYOUT_DOT:
    case LAYOUT_LETTER:
        rule.count = 2;
        return rule;
    case LAYOUT_CLONE:
        rule.head = 2;
        return rule;
    case LAYOUT_QUADRUPLE:
        return (struct rule){square, 4, .kind = kind, .digits = {1, 2}};
    case LAYOUT_ARROW:
        return (struct rule){arrow, 3, .head = 1, .kind = kind};
    default:
        return rule;
    }
}

static void print_puzzle(const struct rules *rules, struct text *legend, struct text *picture)
{
    const struct puzzle puzzle = {blanks, .rules = rules, .shape = CLASSIC_SHAPE};
    const struct figure figure = figure_of(&puzzle);
    struct svg svg;
    write_legend(&puzzle, legend);
    svg_begin(&svg, lone_extent(&figure, ""), 1, picture);
    draw_lone(&svg.canvas, &figure, "");
    svg_end(&svg);
}

TEST(every_kind_of_rule_has_words_and_a_mark_of_its_own)
{
    struct text pictures[RULE_KINDS] = {0}, legend = {0}, classic = {0};
    print_puzzle(NULL, &legend, &classic);
    assert_int_equal(legend.length, 0);
    for (unsigned kind = 0; kind < RULE_KINDS; kind++) {
        struct rule rule = sample(kind);
        legend.length = 0;
        assert_non_null(rule_styles[kind].sentence);
        print_puzzle(&(struct rules){.items = &rule, .count = 1}, &legend, &pictures[kind]);
        assert_contains(text_string(&legend), rule_styles[kind].sentence);
        const enum rule_layout layout = named_rules[kind].layout;
        if (layout == LAYOUT_FLAG || layout == LAYOUT_NEGATIVE)
            continue;
        assert_true(pictures[kind].length > classic.length);
        for (unsigned other = 0; other < kind; other++)
            if (strcmp(rule_styles[other].sentence, rule_styles[kind].sentence) != 0)
                assert_string_not_equal(text_string(&pictures[other]),
                                        text_string(&pictures[kind]));
    }
    for (unsigned kind = 0; kind < RULE_KINDS; kind++)
        text_free(&pictures[kind]);
    text_free(&legend);
    text_free(&classic);
}

TEST(a_mark_that_would_mislead_is_spelled_out)
{
    struct rule items[] = {
        {CELLS(0, 1), .value = 3, .kind = RULE_KILLER},
        {CELLS(1, 2), .value = 7, .kind = RULE_KILLER},
        {CELLS(20, 30), .value = 9, .kind = RULE_KILLER},
        {CELLS(8, 9), .value = 2, .kind = RULE_RATIO},
        {CELLS(40, 41), .value = 1, .kind = RULE_DIFFERENCE},
        {CELLS(41, 40), .value = 5, .kind = RULE_XV},
        {CELLS(3, 4, 75, 76), .head = 2, .kind = RULE_CLONE},
        {CELLS(51, 50, 50, 59), .head = 2, .kind = RULE_ARROW},
        {CELLS(60, 62), .kind = RULE_RENBAN},
        {CELLS(71), .kind = RULE_ODD},
        {CELLS(80), .kind = RULE_ODD},
        {CELLS(70, 71), .kind = RULE_THERMOMETER},
    };
    struct text legend = {0}, picture = {0};
    print_puzzle(&(struct rules){.items = items, .count = COUNT_OF(items)}, &legend, &picture);
    assert_contains(
        text_string(&legend),
        "order. Killer 7: r1c2 r1c3. Killer 9: r3c3 r4c4. Ratio 2: r1c9 r2c1. Xv 5: r5c6 r5c5. "
        "Clone: r1c4 r1c5 = r9c4 r9c5. Arrow: r6c7 r6c6 = r7c6. Renban: r7c7 r7c9. Odd: r8c9.");
    assert_contains(text_string(&picture), ">9</text>");
    assert_null(strstr(text_string(&picture), ">7</text>"));
    text_free(&legend);
    text_free(&picture);
}

TEST(a_region_in_two_patches_is_spelled_out)
{
    uint8_t regions[81];
    for (unsigned cell = 0; cell < 81; cell++)
        regions[cell] = (uint8_t)unit_of(CLASSIC_SHAPE, BOX,
                                         cell == 0    ? 80
                                         : cell == 80 ? 0
                                                      : cell);
    struct text legend = {0}, picture = {0};
    print_puzzle(&(struct rules){.regions = regions}, &legend, &picture);
    assert_contains(
        text_string(&legend),
        "boxes. One region: r1c2 r1c3 r2c1 r2c2 r2c3 r3c1 r3c2 r3c3 r9c9. One region: r1c1 r7c7");
    text_free(&legend);
    text_free(&picture);
}

TEST(lines_break_at_spaces_or_else_between_characters)
{
    struct span rest = span_of("one two three\nfour");
    assert_true(span_is(wrap_line(&rest, 5), "one two"));
    assert_true(span_is(wrap_line(&rest, 50), "three"));
    assert_int_equal(count_lines("数独数独数", 2), 3);
    assert_int_equal(count_lines("abc", 0), 3);
    assert_int_equal(count_lines("", 9), 0);
}

TEST(cells_are_large_enough_to_write_in_at_every_size)
{
    static const struct {
        unsigned size, per_page;
        double millimetres;
    } cases[] = {{6, 6, 11}, {9, 4, 8.5}, {12, 2, 8.5}, {16, 1, 10}, {25, 1, 6.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct puzzle puzzle = {blanks, .shape = shape_of_size(cases[i].size)};
        struct figure figures[7];
        for (size_t k = 0; k < COUNT_OF(figures); k++)
            figures[k] = figure_of(&puzzle);
        const struct book book = {A4, .title = "", .subtitle = "", .figures = figures, .count = 7};
        const struct sheet sheet = plan_sheet(&book, 0, 1);
        assert_int_equal(sheet.count, cases[i].per_page);
        assert_true(sheet.side / cases[i].size >= cases[i].millimetres * MILLIMETRE);
    }
}

/* A canvas that holds every border and paragraph to the page's margins. */
struct inspector {
    struct canvas canvas;
    const struct book *book;
    size_t pages, borders;
};

static void count_page(struct canvas *canvas)
{
    ((struct inspector *)canvas)->pages++;
}

static void inspect(struct inspector *inspector, struct box box)
{
    const struct box area = figure_area(inspector->book, inspector->pages);
    assert_true(box.width > 0 && box.height > 0 && box.y > 0);
    assert_true(box.x > area.x - 0.01 && box.x + box.width < area.x + area.width + 0.01);
    assert_true(box.y + box.height < area.y + area.height + 0.01);
}

static void inspect_path(struct canvas *canvas, const struct point *p, size_t count, struct pen pen)
{
    if (!pen.closed || count != 4)
        return;
    ((struct inspector *)canvas)->borders++;
    inspect((struct inspector *)canvas,
            (struct box){p[0].x, p[0].y, p[2].x - p[0].x, p[2].y - p[0].y});
}

static void inspect_paragraph(struct canvas *canvas, struct box box, const char *text,
                              struct font font)
{
    assert_true(text[0] && font.size >= LEAST_TYPE);
    inspect((struct inspector *)canvas, box);
}

static void ignore_label(struct canvas *canvas, struct point at, const char *text, struct font font)
{
    (void)canvas, (void)at, (void)text, (void)font;
}

static bool has_ended(struct turn *turn)
{
    return !turn;
}

TEST(any_book_has_each_figure_once_and_within_the_margins)
{
    static const char long_text[] =
        "Words that go on and on and on,\nand on and on and on,\n\n\n\n\n\nand on.";
    static const unsigned sizes[] = {4, 9, 9, 9, 16, 25}, per_page[] = {0, 0, 1, 2, 4, 6};
    struct puzzle puzzles[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        puzzles[i] = (struct puzzle){i == 1 ? NULL : blanks, .shape = shape_of_size(sizes[i])};
    struct random random = {1};
#define BELOW(limit) random_below(&random, limit)
    for (unsigned trial = 0; trial < 300; trial++) {
        struct figure figures[30];
        const struct book book = {
            {LEAST_PAGE_SIDE + BELOW(3) * 300, LEAST_PAGE_SIDE + BELOW(3) * 300},
            per_page[BELOW(6)],
            .title = BELOW(2) ? long_text : "",
            .subtitle = BELOW(2) ? "12 puzzles" : "",
            .title_page = BELOW(2),
            .figures = figures,
            .count = 1 + BELOW(30)};
        for (size_t i = 0; i < book.count; i++) {
            figures[i] = figure_of(&puzzles[BELOW(6)]);
            figures[i].small = i > 12;
            figures[i].heading = i > 12 ? "Answers" : "Puzzles";
            figures[i].notes = BELOW(8) ? "" : long_text;
            figures[i].level = "medium";
        }
        struct inspector inspector = {
            {count_page, inspect_path, .label = ignore_label, .paragraph = inspect_paragraph},
            .book = &book};
        assert_true(draw_pages(&inspector.canvas, &book, NULL));
        assert_int_equal(inspector.borders, book.count);
        assert_int_equal(inspector.pages, count_pages(&book));
        inspector.pages = inspector.borders = 0;
        assert_false(draw_pages(&inspector.canvas, &book, &(struct turn){.goes_on = has_ended}));
        assert_int_equal(inspector.borders, 0);
    }
}

RUN(T(every_kind_of_rule_has_words_and_a_mark_of_its_own),
    T(a_mark_that_would_mislead_is_spelled_out), T(a_region_in_two_patches_is_spelled_out),
    T(lines_break_at_spaces_or_else_between_characters),
    T(cells_are_large_enough_to_write_in_at_every_size),
    T(any_book_has_each_figure_once_and_within_the_margins))
