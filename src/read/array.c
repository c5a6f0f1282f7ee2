#include "read/array.h"

#include "base/escape.h"
#include "read/line.h"

#define OPENERS "[{("
#define CLOSERS "]})"
#define ENDS_WORD " \t,;:=\"'#/" OPENERS CLOSERS

enum { MAX_LABEL = 1 << 20 };

/* One call of array_scan(). */
struct scan {
    struct array *array;
    uint64_t line;
    struct block *block;
    struct records *out;
};

static bool opens_data(struct span text)
{
    if (text.length == 0 || !is_one_of(text.data[0], OPENERS))
        return false;
    const struct span inside = span_trim(span_after(text, 1), " \t");
    if (inside.length == 0 || is_one_of(inside.data[0], OPENERS "\"'#/"))
        return true;
    /* A list, and not a heading such as "[Puzzle]" or "(2 of 5)": two cells in a row, or a key. */
    struct span rest = inside;
    const struct span first = span_word(&rest, ENDS_WORD);
    if (span_starts(rest, ":"))
        return text.data[0] == '{';
    if (rest.length == 0 || !is_one_of(rest.data[0], " \t,"))
        return false;
    return symbol_of_word(first) != SYMBOL_BAD &&
           symbol_of_word(span_word(&rest, ENDS_WORD)) != SYMBOL_BAD;
}

/* Skips a name such as "np.array" or "vec!". */
static struct span after_name(struct span text)
{
    while (text.length && (is_letter(text.data[0]) || is_one_of(text.data[0], "._!")))
        text = span_after(text, 1);
    return text;
}

const char *array_start(struct span line)
{
    line = span_trim(line, " \t");
    if (opens_data(after_name(line)))
        return after_name(line).data;
    const char *equals = memchr(line.data, '=', line.length);
    if (!equals)
        equals = memmem(line.data, line.length, ": [", 3);
    if (!equals)
        return NULL;
    struct span value = span_trim(span_between(equals + 1, span_end(line)), " \t");
    if (span_starts(value, "new "))
        while (value.length && value.data[0] != '{')
            value = span_after(value, 1);
    return opens_data(after_name(value)) ? after_name(value).data : NULL;
}

static struct frame *top(struct array *array)
{
    return &array->frames[MIN(array->depth, MAX_NESTING)];
}

unsigned array_object_depth(const struct array *array)
{
    unsigned depth = MIN(array->depth, MAX_NESTING);
    while (depth && !array->frames[depth].keyed)
        depth--;
    return depth;
}

static void release_held(const struct scan *scan, bool labelled)
{
    struct array *array = scan->array;
    if (array->held.count) {
        struct record *record = array->held.items;
        if (labelled && array->id.depth)
            record->origin.id = text_span(&array->id.text);
        if (labelled && array->answer.depth)
            record->origin.answer = text_span(&array->answer.text);
        records_adopt(scan->out, record);
    }
    scan->out->failed |= array->held.failed | array->id.text.failed | array->answer.text.failed;
    records_clear(&array->held);
}

/* Of the puzzles in one object, those under the best key count; a key that names none is the worst.
 */
static void pass_on_fresh(const struct scan *scan)
{
    struct array *array = scan->array;
    const unsigned depth = array_object_depth(array);
    const size_t rank =
        array->frames[depth].role == ROLE_PUZZLE ? array->frames[depth].rank : SIZE_MAX;
    for (size_t i = 0; i < array->fresh.count; i++) {
        struct record *record = &array->fresh.items[i];
        const bool sibling = array->held.count && array->held_depth == depth;
        if (!depth) {
            records_adopt(scan->out, record);
        } else if (!sibling || rank <= array->held_rank) {
            array->held_is_one_of_many = sibling && rank == array->held_rank;
            if (sibling && rank < array->held_rank)
                records_clear(&array->held);
            release_held(scan, false);
            records_adopt(&array->held, record);
            array->held_depth = depth;
            array->held_rank = rank;
        }
        array->puzzles++;
    }
    scan->out->failed |= array->fresh.failed;
    records_clear(&array->fresh);
}

static void end_grid(const struct scan *scan)
{
    struct array *array = scan->array;
    const bool stray_list = scan->block->count < MIN_SIZE && array_object_depth(array) &&
                            top(array)->role != ROLE_PUZZLE;
    if (stray_list)
        scan->block->count = 0;
    block_end(scan->block, &array->fresh);
    pass_on_fresh(scan);
}

/* The cells gathered in `row` are a row of a grid, or a whole puzzle. */
static void take_cells(const struct scan *scan, bool whole_puzzle)
{
    struct array *array = scan->array;
    struct symbols *symbols = &array->row.symbols;
    if (whole_puzzle) {
        end_grid(scan);
        const enum form form = array->row.style == STYLE_PACKED ? FORM_LINE : FORM_GRID;
        struct record *record = records_add(&array->fresh, array->row_line, form);
        symbols_to_puzzle(symbols, &(struct drawing){.box = scan->block->box}, record,
                          &array->fresh);
    } else {
        block_add_row(scan->block, &array->row, array->row_line, &array->fresh);
    }
    pass_on_fresh(scan);
    symbols_clear(symbols);
}

static void take_list(const struct scan *scan)
{
    const size_t count = scan->array->row.symbols.count;
    scan->array->row.style = STYLE_APART;
    if (count)
        take_cells(scan, count > MAX_SIZE && !row_is_oversize(&scan->array->row));
}

static void open_frame(const struct scan *scan)
{
    struct array *array = scan->array;
    const enum role role = top(array)->role;
    if (array->depth == 0) {
        array->first_line = scan->line;
        array->rejected = false;
    }
    top(array)->has_children = true;
    symbols_clear(&array->row.symbols);
    if (++array->depth > MAX_NESTING && !array->rejected) {
        array->rejected = true;
        record_reject(records_add(scan->out, scan->line, FORM_GRID), scan->line,
                      "brackets are nested more than %d deep", MAX_NESTING);
    }
    *top(array) = (struct frame){.role = role, .puzzles_before = array->puzzles};
}

static void close_frame(const struct scan *scan)
{
    struct array *array = scan->array;
    const struct frame frame = *top(array);
    if (!frame.keyed && !frame.has_children && array->depth <= MAX_NESTING)
        take_list(scan);
    else
        end_grid(scan);
    symbols_clear(&array->row.symbols);
    if (frame.promises_puzzle && array->puzzles == frame.puzzles_before) {
        array->row_line = scan->line;
        take_cells(scan, true); /* of which there are none, so that the object gets its error */
    }
    if (frame.keyed && array->depth <= array->held_depth)
        release_held(scan, !array->held_is_one_of_many);
    if (array->id.depth == array->depth)
        array->id.depth = 0;
    if (array->answer.depth == array->depth)
        array->answer.depth = 0;
    array->depth--;
}

static void take_key(const struct scan *scan, struct span key)
{
    struct array *array = scan->array;
    end_grid(scan);
    enum role role = role_of_name(key);
    struct label *label = role == ROLE_ID       ? &array->id
                          : role == ROLE_ANSWER ? &array->answer
                                                : NULL;
    if (label && label->depth == array->depth && !span_is(key, "answer")) {
        role = ROLE_NONE;
    } else if (label) {
        label->depth = array->depth;
        label->text.length = 0;
    }
    /* In {"solution": {"0": ...}}, as pandas writes a column, the outer key says what it all is. */
    const enum role outer = array->frames[array->depth - 1].role;
    top(array)->keyed = true;
    top(array)->role =
        role == ROLE_NONE && outer == ROLE_ANSWER && key.length && is_digit(key.data[0]) ? outer
                                                                                         : role;
    top(array)->rank = rank_of_name(key);
    top(array)->promises_puzzle |=
        role == ROLE_PUZZLE || (role == ROLE_ID && !array->frames[array->depth - 1].keyed);
}

/* Decodes JSON's escapes; each half of a surrogate pair gives part of one UTF-8 character. */
static void add_unescaped(struct text *out, struct span text)
{
    for (uint32_t high = 0; text.length;) {
        char c = text.data[0], digits[5] = "";
        const bool escaped = c == '\\' && text.length > 1;
        if (escaped && text.data[1] == 'u' && text.length >= 6) {
            const uint32_t code =
                (uint32_t)strtoul(memcpy(digits, text.data + 2, 4), NULL, 16) & 0xffff;
            text = span_after(text, 6);
            const bool low = code >> 10 == 0x37;
            if (code >> 10 != 0x36)
                utf8_add(out, !low   ? code
                              : high ? 0x10000 + (high << 10 & 0xffc00) + (code & 0x3ff)
                                     : '?');
            high = code >> 10 == 0x36 ? code : 0;
            continue;
        }
        if (escaped) {
            c = text.data[1];
            c = (char)(c == 'n'   ? '\n'
                       : c == 't' ? '\t'
                       : c == 'r' ? '\r'
                       : c == 'b' ? '\b'
                       : c == 'f' ? '\f'
                                  : c);
        }
        text_add_char(out, c);
        text = span_after(text, 1 + (size_t)escaped);
    }
}

static void take_label(struct array *array, struct span value, bool quoted)
{
    struct label *label = top(array)->role == ROLE_ID ? &array->id : &array->answer;
    if (!quoted && top(array)->keyed && symbol_of_word(value) == SYMBOL_NULL &&
        is_letter(value.data[0])) {
        label->depth = label == &array->id ? 0 : label->depth;
    } else if (label->text.length + value.length < MAX_LABEL) {
        if (label->text.length)
            text_add_char(&label->text, ' ');
        add_unescaped(&label->text, value);
    }
}

static void take_value(const struct scan *scan, struct span value, bool quoted)
{
    struct array *array = scan->array;
    struct frame *frame = top(array);
    struct symbols *symbols = &array->row.symbols;
    if (frame->role == ROLE_ID || frame->role == ROLE_ANSWER) {
        take_label(array, value, quoted);
        return;
    }
    if (symbols->count == 0)
        array->row_line = scan->line;
    const bool among_puzzles = frame->has_children && quoted && value.length == 0;
    const bool short_string = quoted && !among_puzzles &&
                              (value.length < MIN_SIZE || symbol_of_word(value) == SYMBOL_NULL);
    if (!frame->keyed && (short_string || (!quoted && value.length <= MAX_SIZE))) {
        symbols_add_word(symbols, value);
        return;
    }
    const bool named = frame->role == ROLE_PUZZLE, in_object = array_object_depth(array) > 0;
    if (!named && frame->keyed && line_find_puzzle(value).length != value.length)
        return;
    symbols_clear(symbols);
    array->row_line = scan->line;
    if (quoted || symbol_of_word(value) != SYMBOL_NULL)
        symbols_add_text(symbols, value);
    array->row.style = STYLE_PACKED;
    frame->has_children = true;
    const bool words = symbols->stranger[0] ||
                       (symbols->count <= MAX_SIZE && !row_is_plausible(value, &array->row));
    if (among_puzzles && !in_object)
        take_cells(scan, true);
    else if (!named && (in_object || symbols->count <= MAX_SIZE) && (words || symbols->count == 0))
        symbols_clear(symbols);
    else
        take_cells(scan, frame->keyed || symbols->count > MAX_SIZE);
}

/* The length of the token that starts the text. */
static size_t token_length(struct span text)
{
    const char first = text.data[0];
    size_t length = 1;
    if (first == '"' || first == '\'') {
        while (length < text.length && text.data[length] != first)
            length += text.data[length] == '\\' ? 2 : 1;
        return MIN(length + 1, text.length);
    }
    while (!is_one_of(first, ENDS_WORD) && length < text.length &&
           !is_one_of(text.data[length], ENDS_WORD))
        length++;
    return length;
}

static void take_token(const struct scan *scan, struct span token, struct span after)
{
    const char first = token.data[0];
    const bool quoted = first == '"' || first == '\'';
    if (is_one_of(first, OPENERS))
        open_frame(scan);
    else if (scan->array->depth == 0)
        return;
    else if (is_one_of(first, CLOSERS))
        close_frame(scan);
    if (!quoted && is_one_of(first, ENDS_WORD))
        return;
    if (quoted)
        token = (struct span){
            token.data + 1, token.length - 1 - (token.length > 1 && span_end(token)[-1] == first)};
    if (scan->array->depth > MAX_NESTING)
        return;
    if (span_starts(after, ":"))
        take_key(scan, token);
    else if (!span_starts(after, "=")) /* as in dtype=int */
        take_value(scan, token, quoted);
}

size_t array_scan(struct array *array, struct span text, bool whole, uint64_t line,
                  struct block *block, struct records *out)
{
    const struct scan scan = {array, line, block, out};
    struct span rest = text;
    while (rest.length) {
        if (array->in_comment) {
            const char *end = memmem(rest.data, rest.length, "*/", 2);
            if (!end) /* a last star may be the start of its end */
                return text.length - (!whole && span_end(rest)[-1] == '*');
            array->in_comment = false;
            rest = span_between(end + 2, span_end(rest));
            continue;
        }
        if (span_starts(rest, "/*")) {
            array->in_comment = true;
            rest = span_after(rest, 2);
            continue;
        }
        if (rest.data[0] == '#' || span_starts(rest, "//"))
            return whole ? text.length : text.length - rest.length;
        const struct span token = {rest.data, token_length(rest)};
        struct span after = span_after(rest, token.length);
        while (after.length && is_one_of(after.data[0], " \t"))
            after = span_after(after, 1);
        if (!whole && after.length == 0)
            break;
        take_token(&scan, token, after);
        rest = after;
    }
    return text.length - rest.length;
}

bool array_is_interrupted(const struct array *array, struct span line)
{
    if (array->in_comment)
        return false;
    if (span_starts(line, "{\"") && array->frames[1].keyed)
        return true; /* the next line of JSON Lines */
    const struct span puzzle = line_find_puzzle(line);
    return puzzle.data == line.data && !span_has(line, ",");
}

void array_abandon(struct array *array, struct block *block, struct records *out)
{
    const struct scan scan = {array, array->first_line, block, out};
    const size_t before = out->count;
    const bool in_record = array->held.count && array->held_depth == array_object_depth(array) &&
                           array->held_depth == array->depth;
    symbols_clear(&array->row.symbols);
    end_grid(&scan);
    if (in_record) /* its answer may have been cut */
        records_clear(&array->held);
    release_held(&scan, true);
    if (!array->rejected &&
        (out->count == before || out->items[out->count - 1].result.status != STATUS_ERROR))
        record_reject(records_add(out, scan.line, FORM_GRID), scan.line,
                      "a bracket opened here is never closed");
    array->depth = array->id.depth = array->answer.depth = 0;
    array->in_comment = false;
}

void array_free(struct array *array)
{
    records_free(&array->fresh);
    records_free(&array->held);
    text_free(&array->id.text);
    text_free(&array->answer.text);
}
