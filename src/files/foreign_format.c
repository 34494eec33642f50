#include "files/foreign_format.h"

#include "files/found.h"

#include <string.h>

#define BYTES_LOOKED_AT 4096

struct signature {
    const char *bytes;
    size_t offset, length;
    const char *cause, *remedy;
};

#define AT(offset, bytes) bytes, offset, sizeof(bytes) - 1

static bool refuse(struct source *source, const char *cause, const char *remedy, const char *option)
{
    return source_refuse(source, "It is %s. Try: %s | bloomscope %s -", cause, remedy, option);
}

static bool has_none_of(struct source *source, const struct signature *signatures, size_t count,
                        const char *option)
{
    for (const struct signature *sign = signatures; sign < signatures + count; sign++) {
        if (source->head_bytes >= sign->offset + sign->length &&
            memcmp(source->head + sign->offset, sign->bytes, sign->length) == 0)
            return refuse(source, sign->cause, sign->remedy, option);
    }
    return true;
}

bool source_is_uncompressed(struct source *source, const char *option)
{
    static const struct signature signatures[] = {
        { AT(0, "\x1f\x8b\x08"), "compressed with gzip", "zcat FILE" },
        { AT(0, "\x1f\x9d"), "compressed with compress", "zcat FILE" },
        { AT(0, "\x28\xb5\x2f\xfd"), "compressed with zstd", "zstdcat FILE" },
        { AT(1, "\x2a\x4d\x18"), "compressed with zstd", "zstdcat FILE" },
        { AT(0, "\xfd"
                "7zXZ"),
          "compressed with xz", "xzcat FILE" },
        { AT(0, "\x5d\0\0"), "compressed with lzma", "xzcat FILE" },
        { AT(4, "1AY&SY"), "compressed with bzip2", "bzcat FILE" },
        { AT(0, "\x04\x22\x4d\x18"), "compressed with lz4", "lz4cat FILE" },
        { AT(0, "LZIP\1"), "compressed with lzip", "lzip -dc FILE" },
        { AT(0, "\xff\x06\0\0sNaPpY"), "compressed with snappy", "snzip -dc FILE" },
        { AT(0, "PK\3\4"), "a compressed zip archive", "unzip -p FILE" },
        { AT(0, "7z\xbc\xaf"), "a compressed 7z archive", "7z x -so FILE" },
        { AT(257, "ustar\0"), "a tar archive", "tar -xOf FILE" },
        { AT(257, "ustar  \0"), "a tar archive", "tar -xOf FILE" },
    };
    return has_none_of(source, signatures, COUNT_OF(signatures), option);
}

/* Without a byte order mark, UTF-16 shows by the zero in each ASCII character, or each line end. */
static bool looks_wide(const struct source *source, size_t zero_at)
{
    const size_t units = min_count(source->head_bytes, BYTES_LOOKED_AT) / 2;
    size_t ascii = 0;
    size_t line_ends = 0;
    size_t strays = 0; /* zeros and controls that are rare in text */
    for (const uint8_t *unit = source->head; unit < source->head + 2 * units; unit += 2) {
        ascii += unit[zero_at] == 0 && unit[!zero_at] != 0;
        line_ends += unit[zero_at] == 0 && unit[!zero_at] == '\n';
        strays += unit[!zero_at] == 0 || (unit[zero_at] == 0 && unit[!zero_at] < '\t');
    }
    return units >= 2 && 8 * strays <= ascii && (4 * ascii > 3 * units || line_ends >= 2);
}

bool source_is_narrow_text(struct source *source, const char *option)
{
    static const struct signature signatures[] = {
        { AT(0, "\xff\xfe\0\0"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE" },
        { AT(0, "\0\0\xfe\xff"), "UTF-32 text", "iconv -f UTF-32 -t UTF-8 FILE" },
        { AT(0, "\xff\xfe"), "UTF-16 text", "iconv -f UTF-16 -t UTF-8 FILE" },
        { AT(0, "\xfe\xff"), "UTF-16 text", "iconv -f UTF-16 -t UTF-8 FILE" },
    };
    if (!has_none_of(source, signatures, COUNT_OF(signatures), option))
        return false;
    if (looks_wide(source, 1))
        return refuse(source, "UTF-16 text", "iconv -f UTF-16LE -t UTF-8 FILE", option);
    return !looks_wide(source, 0) ||
           refuse(source, "UTF-16 text", "iconv -f UTF-16BE -t UTF-8 FILE", option);
}

bool source_has_line_feeds(struct source *source, const char *option)
{
    const size_t count = min_count(source->head_bytes, BYTES_LOOKED_AT);
    size_t controls[' '] = { 0 };
    size_t all = 0;
    for (const uint8_t *byte = source->head; byte < source->head + count; byte++) {
        if (*byte < ' ' && *byte != '\t') {
            controls[*byte]++;
            all++;
        }
    }
    if (all < 2 || all == count)
        return true;
    if (controls['\r'] == all)
        return refuse(source, "text whose lines end in CR alone", "tr '\\r' '\\n' <FILE", option);
    return controls[0] < all ||
           refuse(source, "text whose lines end in NUL", "tr '\\0' '\\n' <FILE", option);
}

bool source_refuse_one_line(struct source *source, const char *option)
{
    static const char separators[] = "\r\t,;| ";
    static const char cause[] = "all one line, which would count as one key";
    const uint8_t *bracket = memchr(source->head, '[', min_count(source->head_bytes, 8));
    if (bracket)
        return refuse(source, cause, "jq -r '.[]' FILE", option);
    const char *separator = separators;
    while (separator[1] && !memchr(source->head, *separator, source->head_bytes))
        separator++;
    const struct text shown = *separator < ' ' ? text_of("\\%c", *separator == '\t' ? 't' : 'r')
                                               : text_of("%c", *separator);
    return refuse(source, cause, text_of("tr '%.2s' '\\n' <FILE", shown.s).s, option);
}

enum reading_result refuse_other_table(struct source *source, struct findings *findings)
{
    (void)findings;
    uint8_t tail[8] = { 0 };
    if (source->length != UNKNOWN_LENGTH && source->length >= sizeof tail)
        source_read(source, source->length - sizeof tail, tail, sizeof tail);
    /* An old ORC file has no mark at its end, and is told from text by its zeros. */
    const bool is_orc =
        source->head_bytes > 3 && memcmp(source->head, "ORC", 3) == 0 &&
        (memcmp(tail + 4, "ORC", 3) == 0 ||
         memchr(source->head, '\0', min_count(source->head_bytes, BYTES_LOOKED_AT)));
    const bool is_rocksdb = memcmp(tail, "\xf7\xcf\xf4\x85\xb7\x41\xe2\x88", sizeof tail) == 0;
    const bool is_leveldb = memcmp(tail, "\x57\xfb\x80\x8b\x24\x75\x47\xdb", sizeof tail) == 0;
    const bool is_pebble = memcmp(tail, "\xf0\x9f\xaa\xb3\xf0\x9f\xaa\xb3", sizeof tail) == 0;
    if (!is_orc && !is_rocksdb && !is_leveldb && !is_pebble)
        return NOT_THIS_FORMAT;
    source_refuse(source, "It is %s, whose filters we do not read.%s",
                  is_rocksdb   ? "a RocksDB table (SST)"
                  : is_leveldb ? "a LevelDB table (SST)"
                  : is_pebble  ? "a Pebble table (SST)"
                               : "an ORC file",
                  is_rocksdb ? " Inspect the database's LOG, with statistics on." : "");
    return OTHER_TABLE;
}
