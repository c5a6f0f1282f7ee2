#include "read/value.h"

#include "read/cells.h"
#include "read/chars.h"
#include "read/fold.h"
#include "read/notation.h"
#include "read/packed.h"
#include "read/prose.h"
#include "read/words.h"

/* A prompt: words about one grid. Returns how many different grids it has, up to 2. */
static unsigned find_in_prose(struct span text, struct symbols *symbols)
{
    static const unsigned sizes[] = {9, 16, 6, 4, 12, 25};
    unsigned found = 0;
    for (size_t i = 0; i < COUNT_OF(sizes) && !found; i++)
        found = prose_last_grid(text, sizes[i], symbols);
    return found;
}

static bool has_words(struct span text)
{
    for (struct span word; (word = take_word(&text, CHAR_PARTS_WORDS)).length;)
        if (word.length > 2 && word.length < 16 && symbol_of_word(word) == SYMBOL_BAD &&
            is_letter(word.data[0]) && word.data[1] >= 'a' && word.data[1] < 'x')
            return true;
    return false;
}

void value_to_puzzle(struct span text, struct shape box, struct record *record,
                     struct records *records)
{
    if (text.length == CLASSIC_CELLS && is_packed_puzzle(text.data)) {
        take_packed_puzzle(record, (char *)text.data);
        return;
    }
    const struct notation *notation = notation_of(span_trim(text, " \t\r\n"));
    if (notation) {
        notation->parse(span_trim(text, " \t\r\n"), record, records);
        return;
    }
    if (!is_ascii(text))
        text = fold_to_ascii((char *)text.data, text.length);
    text = span_trim(text, "=\"' "); /* how people keep a spreadsheet from reading a number */
    struct symbols symbols;
    symbols_clear(&symbols);
    symbols_add_text(&symbols, text);
    if (is_rounded_puzzle(text))
        record_reject(record, record->origin.line, ROUNDED_PUZZLE);
    else if (has_words(text) && find_in_prose(text, &symbols) > 1)
        record_reject(record, record->origin.line,
                      "the text holds several grids, and any of them could be the puzzle");
    else
        symbols_to_puzzle(&symbols, &(struct drawing){.box = box}, record, records);
}

void value_to_answer(struct span text, struct record *record)
{
    record->origin.answer = is_ascii(text) ? text : fold_to_ascii((char *)text.data, text.length);
}

void puzzle_to_answer(const struct puzzle *full, struct record *record, struct records *records)
{
    char text[MAX_CELLS];
    const size_t cells = shape_cells(full->shape);
    for (size_t cell = 0; cell < cells; cell++)
        text[cell] = symbol_for(record->puzzle.alphabet, full->cells[cell]);
    if (!record->origin.answer.data)
        record->origin.answer = records_keep(records, (struct span){text, cells});
}

bool answers(const struct puzzle *full, const struct puzzle *puzzle)
{
    const size_t cells = shape_cells(puzzle->shape);
    if (!full->cells || !puzzle->cells || full->shape.size != puzzle->shape.size ||
        memchr(full->cells, 0, cells) || !memchr(puzzle->cells, 0, cells))
        return false;
    size_t clues = 0, changed = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        clues += puzzle->cells[cell] != 0;
        changed += puzzle->cells[cell] && puzzle->cells[cell] != full->cells[cell];
    }
    return 4 * changed <= clues;
}
