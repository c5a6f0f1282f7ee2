#include "read/syntax/lines.h"

#include "read/chars.h"
#include "read/fold.h"
#include "read/notation/value.h"
#include "read/notation/variant.h"
#include "read/packed.h"
#include "read/words.h"

void parse_bare_lines(struct parser *parser, const struct passage *passage)
{
    const struct span first_end = span_after(passage->text, CLASSIC_CELLS);
    const size_t stride = CLASSIC_CELLS + (span_starts(first_end, "\r\n") ? 2 : 1);
    uint64_t line = passage->line;
    for (char *at = (char *)passage->text.data; at < span_end(passage->text); at += stride)
        take_packed_puzzle(records_add(parser->entries.out, line++, FORM_LINE), at);
}

bool is_spread_line(struct span line)
{
    if (line.length != 2 * CLASSIC_CELLS - 1 || !is_one_of(line.data[1], " ,;\t"))
        return false;
    bool good = true;
    for (size_t i = 0; i < line.length; i += 2)
        good &= (is_digit(line.data[i]) || line.data[i] == '.') &&
                (i == 0 || line.data[i - 1] == line.data[1]);
    return good;
}

void parse_spread_line(struct parser *parser, const struct passage *passage)
{
    char *text = (char *)passage->text.data;
    for (size_t i = 0; i < CLASSIC_CELLS; i++)
        text[i] = text[2 * i];
    take_packed_puzzle(records_add(parser->entries.out, passage->line, FORM_LINE), text);
}

static struct span after(struct span word, struct span line)
{
    return span_between(span_end(word), span_end(line));
}

/* What stands before a puzzle on its line is its id. */
static struct record *take_puzzle(struct parser *parser, const struct passage *passage,
                                  struct span before, struct span puzzle)
{
    const struct shape box = find_box_note(after(puzzle, passage->text));
    struct record *record = read_string(
        puzzle, passage->line, box.size ? box : parser->entries.options->box, parser->entries.out);
    if (box.size && is_pending(record) && box.size != record->puzzle.shape.size)
        record_reject(record, passage->line, "boxes of %ux%u do not fit a grid of this size",
                      box.box_rows, box.box_columns);
    const struct span id = span_trim(before, " \t,;:|\"'=[]()`");
    if (id.length)
        record->origin.id = id;
    return record;
}

/* A line has one grid beside the puzzle, which is graded or carried on as the task wants. */
static void give_answer(struct parser *parser, struct record *record, struct span answer)
{
    record->origin.answer = answer;
    if (!parser->entries.options->grades)
        record->origin.reference = answer;
}

static bool has_blank(struct span word)
{
    return classes_in(word) & CHAR_BLANK || memchr(word.data, '0', word.length);
}

/* Compared as characters, since either may be damaged. */
static bool shares_clues(struct span answer, struct span puzzle)
{
    size_t clues = 0, changed = 0;
    for (size_t i = 0; i < MIN(answer.length, puzzle.length); i++) {
        const bool clue = puzzle.data[i] != '0' && !char_is(puzzle.data[i], CHAR_BLANK);
        clues += clue;
        changed += clue && puzzle.data[i] != answer.data[i];
    }
    return 4 * changed <= clues;
}

/* A jigsaw's layout may follow its givens as a word of its own, where an answer would. */
static struct span with_layout(struct span puzzle, struct span line)
{
    const struct span rest = skip_chars(after(puzzle, line), CHAR_PARTS_WORDS);
    if (puzzle.length != CLASSIC_CELLS || rest.length < CLASSIC_CELLS ||
        (rest.length > CLASSIC_CELLS && !char_is(rest.data[CLASSIC_CELLS], CHAR_PARTS_WORDS)))
        return puzzle;
    const struct span both = span_between(puzzle.data, rest.data + CLASSIC_CELLS);
    return is_jigsaw_line(both) ? both : puzzle;
}

/*
 * A full grid is the answer to the puzzle before it, or else to the one after it. A grid with
 * blanks is a puzzle, unless it is the second of two and keeps the first's clues.
 */
void parse_line(struct parser *parser, const struct passage *passage)
{
    struct span line = passage->text, word = {passage->context, CLASSIC_CELLS};
    bool in_notation = false;
    if (!word.data) {
        line = fold_to_ascii((char *)line.data, line.length);
        in_notation = (word = find_notation(line)).data;
        word = in_notation ? word : find_puzzle_word(line);
    }
    const struct passage *whole = &(struct passage){.text = line, .line = passage->line};
    for (bool first = true; word.data; first = false) {
        struct span puzzle = with_layout(word, line);
        struct span answer = find_answer_word(after(puzzle, line), word), last = puzzle;
        struct span next = answer.data ? find_answer_word(after(answer, line), word) : answer;
        const struct span before = span_between(line.data, puzzle.data);
        if (!answer.data) {
            /* It is the last. */
        } else if (in_notation || !has_blank(answer) ||
                   (first && !next.data && shares_clues(answer, word))) {
            last = answer;
        } else if (!has_blank(word) && shares_clues(word, answer)) {
            last = puzzle = answer;
            answer = word;
        } else {
            next = answer;
            answer = (struct span){0};
        }
        struct record *record = take_puzzle(parser, whole, before, puzzle);
        give_answer(parser, record, answer);
        for (; next.data && !has_blank(next); next = find_answer_word(after(next, line), word)) {
            last = next;
            if (parser->entries.options->grades && is_pending(record) && !span_equals(next, answer))
                record_reject(record, passage->line,
                              "the puzzle has several grids beside it; say which to grade with a "
                              "header, such as puzzle,solution,response");
        }
        line = after(last, line);
        word = next;
        in_notation = false;
    }
}

void parse_spread_puzzle(struct parser *parser, const struct passage *passage)
{
    struct span line = passage->text, puzzle = find_spread_puzzle(line);
    while (puzzle.data) {
        const struct span next = find_spread_puzzle(after(puzzle, line));
        const bool answers = next.data && (!has_blank(next) || shares_clues(next, puzzle));
        struct record *record =
            take_puzzle(parser, passage, span_between(line.data, puzzle.data), puzzle);
        give_answer(parser, record, answers ? next : (struct span){0});
        line = after(answers ? next : puzzle, line);
        puzzle = find_spread_puzzle(line);
    }
}
