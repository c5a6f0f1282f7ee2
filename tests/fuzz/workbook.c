/* Any XML, as one part of a workbook. Changing a zip's own bytes would only break its checksums. */
#include <assert.h>
#include <zlib.h>

#include "support/read_all.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define LINK(id, kind, to) "<Relationship Id='" id "' Type='/" kind "' Target='" to "'/>"

/* The first two make an ods file, and the rest an xlsx file. */
static const struct {
    const char *name, *xml;
} parts[] = {
    {"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
    {"content.xml",
     "<document-content><automatic-styles><style name='a'><table-properties display='false'/>"
     "</style></automatic-styles><body><spreadsheet><table name='M' style-name='b'>"
     "<table-row number-rows-repeated='4'><table-cell o:value-type='float' value='4' "
     "number-columns-repeated='4'/><covered-table-cell/><table-cell formula='f'><p>a<s c='2'/>"
     "<span>b</span></p></table-cell></table-row></table></spreadsheet></body></document-content>"},
    {"[Content_Types].xml",
     "<Types><Override PartName='/x/b.xml' ContentType='spreadsheetml+xml'/></Types>"},
    {"_rels/.rels", "<Relationships>" LINK("1", "officeDocument", "x/b.xml") "</Relationships>"},
    {"x/_rels/b.xml.rels",
     "<Relationships>" LINK("1", "worksheet", "../s.xml") LINK("2", "sharedStrings", "/w.xml")
         LINK("3", "styles", "./l.xml") "</Relationships>"},
    {"x/b.xml", "<workbook><workbookPr date1904='1'/><sheets><sheet name='M' id='1'/></sheets>"
                "<calcPr fullCalcOnLoad='1'/></workbook>"},
    {"w.xml", "<sst><si><t>puzzle</t></si><si><r><t>12_x0033_4341221......</t></r></si></sst>"},
    {"x/l.xml", "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='[a]\"b\"\\cd'/></numFmts>"
                "<cellXfs><xf/><xf numFmtId='164'/></cellXfs></styleSheet>"},
    {"s.xml", "<worksheet><sheetData><row r='2'><c r='B2' t='s'><v>0</v></c><c t='b'><v>1</v></c>"
              "</row><row><c r='B3' t='s'><v>1</v></c><c s='1'><f>A1</f><v>4.5</v></c></row>"
              "</sheetData></worksheet>"},
};

static void add_number(struct text *out, uint64_t number, int bytes)
{
    for (int i = 0; i < bytes; i++, number >>= 8)
        text_add_char(out, (char)number);
}

/* What a member's header and its entry in the zip's list have in common. It is stored as it is. */
static void add_facts(struct text *out, const char *name, struct span data)
{
    add_number(out, 10, 10);
    add_number(out, crc32(0, (const Bytef *)data.data, (uInt)data.length), 4);
    add_number(out, data.length, 4);
    add_number(out, data.length, 4);
    add_number(out, strlen(name), 4);
}

static void add_member(struct text *zip, struct text *list, const char *name, struct span data)
{
    text_add(list, "PK\1\2");
    add_number(list, 10, 2);
    add_facts(list, name, data);
    add_number(list, 0, 10);
    add_number(list, zip->length, 4);
    text_add(list, name);
    text_add(zip, "PK\3\4");
    add_facts(zip, name, data);
    text_add(zip, name);
    text_add_span(zip, data);
}

/* The first byte chooses a part, the next three a stretch of it, and the rest replace that. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct read_options options = {.max_file_size = 1 << 22, .keep_columns = "all"};
    if (size < 4)
        return 0;
    const size_t chosen = data[0] % COUNT_OF(parts);
    const struct span old = span_of(parts[chosen].xml);
    const size_t start = (data[1] + 256U * data[2]) % old.length;
    struct text changed = {0}, zip = {0}, list = {0};
    text_add_span(&changed, (struct span){old.data, start});
    text_add_span(&changed, (struct span){(const char *)data + 4, size - 4});
    text_add_span(&changed, span_after(old, MIN(start + data[3], old.length)));

    const size_t first = chosen < 2 ? 0 : 2, end = chosen < 2 ? 2 : COUNT_OF(parts);
    for (size_t i = first; i < end; i++)
        add_member(&zip, &list, parts[i].name,
                   i == chosen ? text_span(&changed) : span_of(parts[i].xml));
    const size_t list_start = zip.length;
    text_add_span(&zip, text_span(&list));
    add_number(&zip, 0x06054b50, 8);
    add_number(&zip, (end - first) * 0x10001, 4);
    add_number(&zip, list.length, 4);
    add_number(&zip, list_start, 6);

    struct records all = {0};
    read_all(text_span(&zip), 0, &options, &all);
    for (size_t i = 0; i < all.count; i++)
        assert(all.items[i].result.status == STATUS_ERROR ? all.items[i].result.message != NULL
                                                          : all.items[i].puzzle.cells != NULL);
    records_free(&all);
    text_free(&changed);
    text_free(&zip);
    text_free(&list);
    return 0;
}
