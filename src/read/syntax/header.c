#include "read/syntax/header.h"

#include "read/notation/value.h"
#include "read/syntax/csv.h"
#include "read/tree/parse.h"
#include "read/words.h"

struct cell_row split_fields(struct span line, char delimiter, struct records *records)
{
    line = records_keep(records, line);
    struct span *cells = records_take(records, (span_count(line, delimiter) + 1) * sizeof *cells);
    size_t count = 0;
    while (cells && line.data)
        cells[count++] = csv_unquote(csv_cut(&line, delimiter));
    return (struct cell_row){cells, .count = count};
}

/* Its digits, read as one number: 11 for "R1C1". -1 if it has none. */
static long number_in(struct span name)
{
    long number = -1;
    for (size_t i = 0; i < name.length && number < 1000000; i++)
        if (is_digit(name.data[i]))
            number = 10 * MAX(number, 0) + name.data[i] - '0';
    return number;
}

/* A column for each cell has names that count up, as no row of a puzzle does for so long. */
static void find_grids(struct header *header)
{
    long last = -1;
    for (size_t column = 0, start = 0; column <= header->width; column++) {
        const long number = column < header->width ? number_in(header->names[column]) : -1;
        if (number <= last || last < 0) {
            const size_t run = column - start;
            if ((run == 81 || run == 256) && (!header->cells || run == header->cells)) {
                header->cells = run;
                if (header->grid_count++ < COUNT_OF(header->grid_starts))
                    header->grid_starts[header->grid_count - 1] = start;
            }
            start = column;
        }
        last = number;
    }
}

static struct span cell_at(struct cell_row row, size_t column)
{
    return column < row.count ? row.cells[column] : span_of("");
}

/* Every row has the same nodes, and perhaps one for its surplus. The first grid of cells is named
 * as the puzzle, and the second as its solution. False if memory has run out. */
static bool build_entry(const struct header *header, struct cell_row row, struct tree *tree)
{
    static const char *const grid_names[] = {"puzzle", "solution"};
    const size_t grids = MIN(header->grid_count, COUNT_OF(grid_names));
    tree_start(tree, row.number);
    if (!tree_open(tree, NODE_OBJECT))
        return false;
    for (size_t column = 0, grid = 0; column < header->width;) {
        if (grid == grids || column != header->grid_starts[grid]) {
            tree->key = header->names[column];
            const bool typed = row.typed && column < row.count && row.typed[column];
            tree_add(tree, typed ? NODE_WORD : NODE_STRING, cell_at(row, column++));
            continue;
        }
        tree->key = span_of(grid_names[grid++]);
        if (!tree_open(tree, NODE_LIST))
            return false;
        for (const size_t end = column + header->cells; column < end; column++)
            tree_add(tree, NODE_WORD, span_trim(cell_at(row, column), " '"));
        tree_close(tree);
    }
    if (row.count > header->width) {
        tree->key = span_of("extra_fields");
        tree_add(tree, NODE_STRING, row.cells[header->width]);
    }
    tree_close(tree);
    return !tree->failed;
}

static void set_names(struct header *header, struct cell_row names, struct records *records)
{
    *header =
        (struct header){.names = records_take(records, (names.count + 1) * sizeof *header->names)};
    for (size_t i = 0; header->names && i < names.count; i++)
        if ((header->names[i] = span_trim(names.cells[i], " \t\"'")).length)
            header->width = i + 1;
    header->unnamed = names.count - header->width;
    find_grids(header);
}

bool names_puzzle(struct cell_row names, const struct read_options *options,
                  struct records *records)
{
    struct header header;
    struct tree tree = {0};
    set_names(&header, names, records);
    const bool named = build_entry(&header, (struct cell_row){0}, &tree) &&
                       roles_by_name(tree.nodes, options).named;
    records->failed |= tree.failed;
    tree_free(&tree);
    return named;
}

bool is_second_header(const struct header *header, struct cell_row names,
                      const struct read_options *options, struct records *records)
{
    if (names.count < MAX(header->width, 2))
        return false;
    size_t known = 0;
    for (size_t i = 0; i < names.count; i++) {
        if (names.cells[i].length && !skip_chars(names.cells[i], CHAR_DIGIT).length)
            return false; /* a number is no name, though the id beside it may be "puzzle" */
        for (size_t k = 0; k < header->width && k < 64; k++)
            known += names_match(names.cells[i], header->names[k]);
    }
    return known >= header->width || names_puzzle(names, options, records);
}

size_t count_roles(struct cell_row names, const struct read_options *options)
{
    size_t roles = 0;
    for (size_t i = 0; i < names.count; i++)
        roles += role_of_name(names.cells[i], options) < ROLE_SOURCE;
    return roles;
}

/* The first may be empty, as it is over pandas' index. */
static bool could_be_names(struct cell_row row)
{
    for (size_t i = 0; i < row.count; i++)
        if (row.cells[i].length ? !(classes_in(row.cells[i]) & (CHAR_LETTER | CHAR_NOT_ASCII)) : i)
            return false;
    return true;
}

static bool has_puzzle_cell(struct cell_row row)
{
    for (size_t i = 0; i < row.count; i++)
        if (has_any_puzzle(row.cells[i]))
            return true;
    return false;
}

bool may_be_bad_row(const struct header *header, struct cell_row names, struct cell_row row,
                    const struct read_options *options)
{
    if (header->width < 2 || row.count != names.count || count_roles(row, options))
        return false;
    return count_roles(names, options) ||
           (could_be_names(names) && !could_be_names(row) && !has_puzzle_cell(row));
}

bool asks_for_columns(const struct read_options *options)
{
    return lists_kept_columns(options) || strcmp(options->keep_columns, "all") == 0 ||
           missing_role(&(struct roles){0}, options) != ROLE_NONE;
}

/* Titles over grids that stand side by side have a grid's width between them. */
static bool has_titles_apart(const struct header *header)
{
    size_t unnamed = 0;
    for (size_t i = column_of_puzzle(header) + 1; i < header->width && !header->names[i].length;
         i++)
        unnamed++;
    return unnamed >= MIN_SIZE;
}

/* "Puzzle" is a header over the rows of a table, and a title over a grid. */
static bool is_table(const struct header *header, const struct tree_node *entry,
                     struct cell_row row, const struct read_options *options,
                     struct records *records)
{
    const struct roles *roles = &header->roles;
    const bool names_more = roles->at[ROLE_ID] || roles->at[ROLE_ANSWER] ||
                            node_member(entry, "solution") || node_member(entry, "solutions");
    if (header->cells || (roles->named && names_more && row.count && !has_titles_apart(header)))
        return true;
    size_t grids = 0, unrelated = 0;
    struct puzzle first = {0};
    EACH_CHILD (field, entry) {
        const struct probe probe = probe_value(field, records);
        grids += probe.holding != HOLDS_NOTHING || find_puzzle_word(field->text).length >= 64;
        unrelated +=
            probe.holding == HOLDS_PUZZLE && first.cells && !keeps_clues(&probe.puzzle, &first);
        first = first.cells || probe.holding != HOLDS_PUZZLE ? first : probe.puzzle;
    }
    if (roles->named)
        return grids;
    if (!grids || row.count < header->width || header->width < 2)
        return false;
    /* Under "easy,hard", each row has two puzzles, which are read as those of a line are. */
    return names_more || asks_for_columns(options) ||
           (!unrelated && roles->at[ROLE_PUZZLE] &&
            (row.count == header->width || !cell_at(row, header->width).length));
}

bool header_open(struct header *header, struct cell_row names, struct cell_row row,
                 const struct read_options *options, struct records *records)
{
    struct tree tree = {0};
    bool found = false;
    set_names(header, names, records);
    struct cell_row named = row;
    named.count = MIN(row.count, header->width);
    if (build_entry(header, named, &tree)) {
        struct roles *roles = &header->roles;
        *roles = roles_of(tree.nodes, options, records);
        found = is_table(header, tree.nodes, row, options, records);
        /* With no name to go by, a row whose puzzle is one word is taken as a line would be. */
        const struct tree_node *puzzle = field_for(ROLE_PUZZLE, tree.nodes, roles);
        const bool like_line = !roles->named && !asks_for_columns(options) && puzzle &&
                               find_puzzle_word(puzzle->text).length == puzzle->text.length;
        header->form = like_line ? FORM_LINE : FORM_TABLE;
        if (like_line && !roles->at[ROLE_ID] && roles->at[ROLE_PUZZLE] > 1 &&
            roles->at[ROLE_ANSWER] != 1 && roles->at[ROLE_REFERENCE] != 1)
            roles->at[ROLE_ID] = 1;
    }
    records->failed |= tree.failed;
    tree_free(&tree);
    return found;
}

/* A NULL span if it has them all. */
static struct span missing_kept_name(const struct tree_node *entry,
                                     const struct read_options *options)
{
    struct span rest = lists_kept_columns(options) ? span_of(options->keep_columns) : span_of("");
    while (rest.length) {
        const struct span name = next_kept_name(&rest);
        if (!find_field(entry, name))
            return name;
    }
    return (struct span){0};
}

bool header_reject(const struct header *header, uint64_t line, struct scanner *scanner)
{
    struct records *out = &scanner->out->finished;
    const size_t before = out->count;
    struct tree tree = {0};
    if (build_entry(header, (struct cell_row){0}, &tree)) {
        const enum role role = missing_role(&header->roles, scanner->options);
        const struct span name = missing_kept_name(tree.nodes, scanner->options);
        struct record *record = records_add(out, line, FORM_TABLE);
        if (role != ROLE_NONE) {
            reject_missing_role(record, role, tree.nodes, scanner->options);
        } else if (name.data) {
            record_reject(record, line, "keep_columns names '%.*s', but the input has",
                          (int)name.length, name.data);
            add_names_to_message(record, tree.nodes);
        } else if (header->grid_count > COUNT_OF(header->grid_starts)) {
            record_reject(record, line,
                          "the columns are numbered for more than a puzzle and its solution");
        } else if (!header->roles.at[ROLE_PUZZLE]) {
            record_reject(record, line,
                          "no column holds a puzzle; name one with puzzle_column, of");
            add_names_to_message(record, tree.nodes);
        } else if (!out->failed) {
            records_drop_last(out);
        }
    }
    out->failed |= tree.failed;
    tree_free(&tree);
    return out->count > before;
}

struct header *header_copy(const struct header *header, struct records *records)
{
    struct header *copy = records_take(records, sizeof *copy + header->width * sizeof *copy->names);
    if (!copy)
        return NULL;
    *copy = *header;
    copy->names = (struct span *)(copy + 1);
    for (size_t i = 0; i < header->width; i++)
        copy->names[i] = records_keep(records, header->names[i]);
    return records->failed ? NULL : copy;
}

struct record *read_row(const struct header *header, struct cell_row row, struct parser *parser)
{
    struct records *out = parser->entries.out;
    if (build_entry(header, row, &parser->tree))
        return read_entry(&parser->entries, parser->tree.nodes, &header->roles, header->form);
    out->failed = true;
    return &out->discard;
}

size_t column_of_puzzle(const struct header *header)
{
    return header->cells ? header->grid_starts[0] : header->roles.at[ROLE_PUZZLE] - 1;
}
