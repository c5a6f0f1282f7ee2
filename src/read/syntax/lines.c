#include "read/syntax/lines.h"

#include "read/chars.h"
#include "read/fold.h"
#include "read/notation.h"
#include "read/packed.h"
#include "read/value.h"
#include "read/variant/variant.h"
#include "read/words.h"

void parse_bare_lines(struct parser *parser, const struct passage *passage)
{
    const struct span first_end = span_after(passage->text, CLASSIC_CELLS);
    const size_t stride = CLASSIC_CELLS + (span_starts(first_end, "\r\n") ? 2 : 1);
    uint64_t line = passage->line;
    for (char *at = (char *)passage->text.data; at < span_end(passage->text); at += stride)
        take_packed_puzzle(records_add(parser->out, line++, FORM_LINE), at);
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
    take_packed_puzzle(records_add(parser->out, passage->line, FORM_LINE), text);
}

static bool is_notation_in(struct span line, struct span text)
{
    const struct notation *notation = notation_of(text);
    if (!notation || !notation->only_refuses)
        return notation != NULL;
    return !find_puzzle_word(span_between(line.data, text.data)).data &&
           !find_puzzle_word(span_between(span_end(text), span_end(line))).data;
}

struct span find_notation(struct span line)
{
    line = span_trim(line, " \t");
    if (line.length < CLASSIC_CELLS && !(classes_in(line) & CHAR_LETTER))
        return (struct span){0}; /* a row, most likely, and none is so short without a letter */
    if (is_notation_in(line, line))
        return line;
    for (struct span rest = line, word; (word = take_word(&rest, CHAR_SPACE)).length;) {
        if (is_comment(word))
            break;
        if (word.length < line.length && is_notation_in(line, word))
            return word;
        for (struct span fields = word, field; (field = span_word(&fields, ",;\"")).length;)
            if (field.length < word.length && is_notation_in(line, field))
                return field;
    }
    return (struct span){0};
}

/* A solution may stand before its puzzle, with no header to say so. */
static void put_puzzle_first(struct record *record, struct parser *parser)
{
    const struct span answer = record->origin.answer;
    const struct puzzle full = record->puzzle;
    if (!full.cells || memchr(full.cells, 0, shape_cells(full.shape)))
        return;
    struct record other = blank_record;
    value_to_puzzle(records_keep(parser->out, answer), parser->options->box, &other, parser->out);
    if (answers(&full, &other.puzzle)) {
        record->puzzle = other.puzzle;
        record->origin.answer = (struct span){0};
        puzzle_to_answer(&full, record, parser->out);
    }
    free(other.result.message);
}

static void take_puzzle(struct parser *parser, uint64_t line, struct span before,
                        struct span puzzle, struct span answer)
{
    struct record *record = records_add(parser->out, line, FORM_LINE);
    const struct span id = span_trim(before, " \t,;:|\"'=[]()`");
    if (id.length)
        record->origin.id = id;
    record->origin.answer = answer;
    value_to_puzzle(puzzle, parser->options->box, record, parser->out);
    if (answer.data)
        put_puzzle_first(record, parser);
}

static bool is_full(struct span word)
{
    return span_trim(word, "123456789").length == 0;
}

/* A second grid with blanks may be an unfinished answer, but a third shows the line to be a list.
 * So do puzzles and answers by turns, as in a database's dump. */
static bool lists_puzzles(struct span line)
{
    enum { FEWEST = 3 };
    if (line.length < (size_t)FEWEST * CLASSIC_CELLS)
        return false;
    struct span rest = span_cut(&line, '#');
    unsigned puzzles = 0, answered = 0;
    bool answer_due = false;
    for (struct span word; (word = take_word(&rest, CHAR_PARTS_WORDS)).length;) {
        if (word.length != CLASSIC_CELLS || !is_packed_puzzle(word.data))
            continue;
        const bool full = is_full(word);
        if (full && !answer_due)
            return false;
        answer_due = !full;
        ++*(full ? &answered : &puzzles);
    }
    return puzzles >= FEWEST || answered > 1;
}

/* A jigsaw's layout may follow its givens as a word of its own, where an answer would. */
static struct span with_layout(struct span puzzle, struct span line)
{
    struct span rest = span_between(span_end(puzzle), span_end(line));
    rest = skip_chars(rest, CHAR_PARTS_WORDS);
    if (puzzle.length != CLASSIC_CELLS || rest.length < CLASSIC_CELLS ||
        (rest.length > CLASSIC_CELLS && !char_is(rest.data[CLASSIC_CELLS], CHAR_PARTS_WORDS)))
        return puzzle;
    const struct span both = span_between(puzzle.data, rest.data + CLASSIC_CELLS);
    return is_jigsaw_line(both) ? both : puzzle;
}

void parse_line(struct parser *parser, const struct passage *passage)
{
    struct span line = passage->text, puzzle = {passage->context, CLASSIC_CELLS};
    if (!puzzle.data) {
        line = fold_to_ascii((char *)line.data, line.length);
        puzzle = find_notation(line);
        puzzle = puzzle.data ? puzzle : find_puzzle_word(line);
    }
    const bool list = lists_puzzles(line);
    do {
        puzzle = with_layout(puzzle, line);
        const struct span rest = span_between(span_end(puzzle), span_end(line)),
                          next = find_answer_word(rest, puzzle);
        const bool answered = next.data && (!list || is_full(next));
        take_puzzle(parser, passage->line, span_between(line.data, puzzle.data), puzzle,
                    answered ? next : (struct span){0});
        line = answered ? span_between(span_end(next), span_end(line)) : rest;
        puzzle = list && answered ? find_answer_word(line, next) : next;
    } while (list && puzzle.data);
}

void parse_spread_puzzle(struct parser *parser, const struct passage *passage)
{
    const struct span line = passage->text, puzzle = find_spread_puzzle(line);
    take_puzzle(parser, passage->line, span_between(line.data, puzzle.data), puzzle,
                find_spread_puzzle(span_between(span_end(puzzle), span_end(line))));
}
