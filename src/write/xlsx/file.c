#include "write/xlsx/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/statvfs.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "base/escape.h"
#include "base/io.h"
#include "base/loader.h"
#include "write/xlsx/sheet_names.h"
#include "write/xlsx/streams.h"

// clang-format off
#define XLSX_FUNCTIONS(F) \
    F(workbook_new_opt) F(workbook_add_format) F(workbook_add_worksheet) F(workbook_close) \
    F(lxw_workbook_free) F(worksheet_write_blank) F(worksheet_write_boolean) \
    F(worksheet_write_number) F(worksheet_write_string) F(worksheet_set_column) \
    F(worksheet_set_default_row) F(worksheet_freeze_panes) F(format_set_align) \
    F(format_set_bg_color) F(format_set_bold) F(format_set_font_color) F(format_set_font_size) \
    F(format_set_num_format) F(format_set_top) F(format_set_bottom) F(format_set_left) \
    F(format_set_right) F(lxw_worksheet_write_single_row) F(worksheet_fit_to_pages)
// clang-format on

DEFINE_LIBRARY(lxw, "libxlsxwriter.so." LXW_SOVERSION, XLSX_FUNCTIONS);

enum {
    LONGEST_TEXT = 32767, /* in a cell, in units of UTF-16 */
    RED = 0xdd0000,
    PALE_RED = 0xfadada,
    BLUE = 0x1f4e9e,
};

struct xlsx_file {
    int error;
    int fd; /* of a temporary file that has no name */
    lxw_workbook *workbook;
    lxw_worksheet *sheet;
    struct sheet_names names;
    lxw_format *formats[STYLE_COUNT];
    struct text text;    /* of the cell at hand */
    struct streams rows; /* of each sheet, where they wait to be packed */
};

const char *xlsx_load(void)
{
    return library_load(&lxw_library);
}

static void fail(struct xlsx_file *file, int error)
{
    if (!file->error)
        file->error = error;
}

int xlsx_error(const struct xlsx_file *file)
{
    return file->error;
}

/* The library writes only to a path, and seeks in it, whereas a result may go down a pipe. */
struct xlsx_file *xlsx_create(void)
{
    struct xlsx_file *file = calloc(1, sizeof *file);
    if (!file)
        return NULL;
    fail(file, streams_open(&file->rows));
    fail(file, open_temporary(&file->fd));
    if (file->error)
        return file;
    char path[32];
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file->fd);
    lxw_workbook_options options = {.constant_memory = true, .tmpdir = (char *)temporary_folder()};
    if (!(file->workbook = lxw.workbook_new_opt(path, &options)))
        fail(file, ENOMEM);
    return file;
}

/* The library holds a row back until the next begins. */
static void end_sheet(struct xlsx_file *file)
{
    if (file->error || !file->sheet)
        return;
    lxw.lxw_worksheet_write_single_row(file->sheet);
    (void)fflush(file->sheet->file);
    fail(file, file->rows.error);
}

/*
 * The library would keep a temporary file open for each sheet, and not look at what becomes of its
 * writes. So the sheet is given a stream of ours in place of that. The two fields are in its public
 * header, and only the soname of that header is loaded. In case a release should use them in
 * another way, xlsx_finish() checks that it has packed all that they hold.
 */
static void redirect_sheet(struct xlsx_file *file)
{
    lxw_worksheet *sheet = file->sheet;
    (void)fclose(sheet->optimize_tmpfile);
    if (!(sheet->file = sheet->optimize_tmpfile = streams_add(&file->rows)))
        fail(file, ENOMEM);
}

void xlsx_add_sheet(struct xlsx_file *file, struct span name)
{
    end_sheet(file);
    if (file->error || !sheet_names_add(&file->names, name)) {
        fail(file, ENOMEM);
        return;
    }
    errno = 0;
    if ((file->sheet = lxw.workbook_add_worksheet(file->workbook, file->names.last)))
        redirect_sheet(file);
    else
        fail(file, errno ? errno : ENOMEM);
}

const char *xlsx_sheet(const struct xlsx_file *file)
{
    return file->names.last;
}

static uint8_t border(xlsx_style wall)
{
    return wall ? LXW_BORDER_MEDIUM : LXW_BORDER_THIN;
}

static void style_square(lxw_format *format, xlsx_style style)
{
    lxw.format_set_font_size(format, 14);
    lxw.format_set_align(format, LXW_ALIGN_CENTER);
    lxw.format_set_align(format, LXW_ALIGN_VERTICAL_CENTER);
    lxw.format_set_top(format, border(style & STYLE_WALL_ABOVE));
    lxw.format_set_bottom(format, border(style & STYLE_WALL_BELOW));
    lxw.format_set_left(format, border(style & STYLE_WALL_LEFT));
    lxw.format_set_right(format, border(style & STYLE_WALL_RIGHT));
    if (style & (STYLE_FILLED_IN | STYLE_CLASHING))
        lxw.format_set_font_color(format, style & STYLE_CLASHING ? RED : BLUE);
    if (style & STYLE_CLASHING)
        lxw.format_set_bg_color(format, PALE_RED);
}

static lxw_format *format_for(struct xlsx_file *file, xlsx_style style)
{
    if (!style || file->formats[style])
        return file->formats[style];
    lxw_format *format = lxw.workbook_add_format(file->workbook);
    if (!format) {
        fail(file, ENOMEM);
        return NULL;
    }
    if (style & STYLE_BOLD)
        lxw.format_set_bold(format);
    if (style & (STYLE_TEXT | STYLE_SECONDS))
        lxw.format_set_num_format(format, style & STYLE_TEXT ? "@" : "0.000000");
    if (style & STYLE_SQUARE)
        style_square(format, style);
    return file->formats[style] = format;
}

/* Excel reads _x0041_ as A, unless its first underscore is escaped in the same way. */
#define ESCAPED_UNDERSCORE "_x005F_"

static bool starts_escape(struct span text)
{
    return text.length >= strlen("_x0041_") && span_starts(text, "_x") && text.data[6] == '_' &&
           !span_trim((struct span){text.data + 2, 4}, "0123456789abcdefABCDEF").length;
}

struct span xlsx_fitting_part(struct span text)
{
    if (text.length <= LONGEST_TEXT / strlen(ESCAPED_UNDERSCORE))
        return text;
    struct span rest = text;
    for (size_t units = 0; rest.length;) {
        const char *const end = rest.data;
        const bool escapes = starts_escape(rest);
        const uint32_t code = utf8_next(&rest);
        units += escapes ? strlen(ESCAPED_UNDERSCORE) : 1 + (code > 0xffff);
        if (units > LONGEST_TEXT)
            return span_between(text.data, end);
    }
    return text;
}

/* The library escapes control characters, but trusts the rest to be fit for XML. */
static const char *cell_text(struct xlsx_file *file, struct span rest)
{
    struct text *out = &file->text;
    out->length = 0;
    while (rest.length) {
        const bool escapes = starts_escape(rest);
        const uint32_t code = utf8_next(&rest);
        if (escapes)
            text_add(out, ESCAPED_UNDERSCORE);
        else
            utf8_add(out, code == 0 || code == 0xfffe || code == 0xffff ? 0xfffd : code);
    }
    const char *text = text_string(out);
    if (out->failed)
        fail(file, ENOMEM);
    return text;
}

static lxw_error write_cell(struct xlsx_file *file, lxw_row_t row, lxw_col_t column,
                            struct xlsx_cell cell)
{
    lxw_format *format = format_for(file, cell.style);
    switch (cell.type) {
    case XLSX_TEXT:
        return lxw.worksheet_write_string(file->sheet, row, column, cell_text(file, cell.text),
                                          format);
    case XLSX_NUMBER:
        return lxw.worksheet_write_number(file->sheet, row, column, cell.number, format);
    case XLSX_BOOL:
        return lxw.worksheet_write_boolean(file->sheet, row, column, cell.number != 0, format);
    default:
        return lxw.worksheet_write_blank(file->sheet, row, column, format);
    }
}

void xlsx_put(struct xlsx_file *file, uint32_t row, uint32_t column, struct xlsx_cell cell)
{
    if (column >= XLSX_COLUMNS)
        fail(file, E2BIG);
    if (file->error)
        return;
    if (write_cell(file, row, (lxw_col_t)column, cell))
        fail(file, ENOMEM);
    fail(file, file->rows.error);
}

void xlsx_set_width(struct xlsx_file *file, uint32_t first, uint32_t last, double width)
{
    if (!file->error && last < XLSX_COLUMNS &&
        lxw.worksheet_set_column(file->sheet, (lxw_col_t)first, (lxw_col_t)last, width, NULL))
        fail(file, ENOMEM);
}

void xlsx_set_height(struct xlsx_file *file, double height)
{
    if (!file->error)
        lxw.worksheet_set_default_row(file->sheet, height, false);
}

void xlsx_freeze(struct xlsx_file *file, uint32_t rows)
{
    if (!file->error)
        lxw.worksheet_freeze_panes(file->sheet, rows, 0);
}

void xlsx_fit_to_paper(struct xlsx_file *file)
{
    if (!file->error)
        lxw.worksheet_fit_to_pages(file->sheet, 1, 0);
}

/*
 * In closing, the library copies each sheet once more, and would pack a copy that a full disk had
 * cut short. So there must be room for the largest, and for all of them packed.
 */
static int make_ready(struct xlsx_file *file)
{
    enum { SMALL_PARTS = 1 << 20, LEAST_PACKING = 4 };
    const uint64_t largest = (uint64_t)file->rows.longest, total = (uint64_t)file->rows.size;
    file->workbook->options.use_zip64 = total > UINT32_MAX - SMALL_PARTS;
    struct statvfs disk;
    if (fstatvfs(file->fd, &disk) != 0)
        return errno;
    const uint64_t needed = largest + total / LEAST_PACKING + SMALL_PARTS;
    return disk.f_blocks && disk.f_bavail < needed / disk.f_frsize ? ENOSPC : 0;
}

int xlsx_finish(struct xlsx_file *file)
{
    end_sheet(file);
    if (file->error || (file->error = make_ready(file)))
        return -1;
    errno = 0;
    if (lxw.workbook_close(file->workbook))
        fail(file, errno ? errno : EIO);
    file->workbook = NULL;
    fail(file, file->rows.error);
    if (file->rows.read != file->rows.size)
        fail(file, ELIBBAD);
    return file->error ? -1 : file->fd;
}

void xlsx_destroy(struct xlsx_file *file)
{
    if (!file)
        return;
    if (file->workbook)
        lxw.lxw_workbook_free(file->workbook);
    streams_close(&file->rows);
    close_quietly(&file->fd);
    sheet_names_free(&file->names);
    text_free(&file->text);
    free(file);
}
