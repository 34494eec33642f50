#include "files/text_reader.h"

#include "text/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SNIFFED_BYTES 4096
#define BUFFER_BYTES (64U << 10)
#define MOST_LINE_BYTES (1U << 20)
/* Text that shows no known format by then is given up. */
#define PATIENCE_BYTES (UINT64_C(1) << 30)
#define FOLDER_PATIENCE_BYTES (UINT64_C(4) << 20)
#define SAME_LINE (-1)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum value_kind {
    WHOLE,
    REAL,
    SIZE,    /* perhaps with a unit */
    NAME,    /* the rest of the line, after a colon */
    MESSAGE, /* the rest of the line */
    MESSAGE_FROM_LABEL
};

/* Of two that start alike, the longer comes first. */
static const struct spelling {
    const char *text;
    enum label label;
    enum value_kind kind;
} spellings[] = {
    { "Capacity", LABEL_CAPACITY, WHOLE },
    { "Size", LABEL_SIZE, WHOLE },
    { "Number of filters", LABEL_SUB_FILTERS, WHOLE },
    { "Number of items inserted", LABEL_INSERTED, WHOLE },
    { "Expansion rate", LABEL_EXPANSION, WHOLE },
    { "Error rate", LABEL_ERROR_RATE, REAL },
    { "Tightening ratio", LABEL_TIGHTENING, REAL },
    { "Max scaled capacity", LABEL_IGNORED, WHOLE },
    { "Number of buckets", LABEL_BUCKETS, WHOLE },
    { "Bucket size", LABEL_BUCKET_SIZE, WHOLE },
    { "Number of items deleted", LABEL_DELETED, WHOLE },
    { "Max iterations", LABEL_IGNORED, WHOLE },
    { "size:", LABEL_DEBUG_COUNT, WHOLE },
    { "bytes:", LABEL_DEBUG_BYTES, WHOLE },
    { "bits:", LABEL_DEBUG_BITS, WHOLE },
    { "hashes:", LABEL_DEBUG_HASHES, WHOLE },
    { "hashwidth:", LABEL_DEBUG_WIDTH, WHOLE },
    { "capacity:", LABEL_DEBUG_CAPACITY, WHOLE },
    { "ratio:", LABEL_DEBUG_RATIO, REAL },
    { "(error) ", LABEL_REDIS_ERROR, MESSAGE },
    { "ERROR,\"", LABEL_REDIS_ERROR, MESSAGE },
    { "error:\"", LABEL_REDIS_ERROR, MESSAGE },
    { "ERR ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "WRONGTYPE ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "NOAUTH ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "NOPERM ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "MOVED ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "LOADING ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "CLUSTERDOWN ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "BUSY ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "Could not connect to ", LABEL_REDIS_ERROR, MESSAGE_FROM_LABEL },
    { "Error: ", LABEL_REDIS_ERROR, MESSAGE },
    { "Keyspace", LABEL_KEYSPACE, NAME },
    { "Table (index)", LABEL_TABLE, NAME },
    { "Table", LABEL_TABLE, NAME },
    { "Old SSTable count", LABEL_IGNORED, WHOLE },
    { "SSTable count", LABEL_SSTABLES, WHOLE },
    { "Number of partitions (estimate)", LABEL_PARTITIONS, WHOLE },
    { "Number of keys (estimate)", LABEL_PARTITIONS, WHOLE },
    { "Memtable cell count", LABEL_MEMTABLE_CELLS, WHOLE },
    { "Bloom filter space used", LABEL_SPACE_USED, SIZE },
    { "Bloom filter off heap memory used", LABEL_OFF_HEAP, SIZE },
    { "rocksdb.bloom.filter.useful", LABEL_USEFUL, WHOLE },
    { "rocksdb.bloom.filter.full.positive", LABEL_POSITIVE, WHOLE },
    { "rocksdb.bloom.filter.full.true.positive", LABEL_TRUE_POSITIVE, WHOLE },
};

static const struct text_format *const formats[] = { &redis_replies, &tablestats,
                                                     &rocksdb_statistics };

struct reader {
    struct listener listeners[COUNT_OF(formats)];
    bool refused;
    uint64_t spellings_from[256];   /* a bit for each that starts with the byte */
    const struct spelling *waiting; /* for its value, on a later line */
    int blank_lines;                /* since then */
    int usual_blank_lines;          /* before the last value, or SAME_LINE */
    size_t length;
    char line[MOST_LINE_BYTES + UTF8_MAX_BYTES];
    uint8_t buffer[BUFFER_BYTES];
};

_Static_assert(COUNT_OF(spellings) <= 64, "spellings_from has a bit for each");

void record_put(struct record *record, const struct labelled *value)
{
    record->has[value->label] = true;
    record->of[value->label] = value->number;
}

static void announce(struct reader *reader, struct labelled value)
{
    for (size_t i = 0; i < COUNT_OF(formats) && !reader->refused; i++)
        reader->refused = !formats[i]->follow(&reader->listeners[i], &value);
}

static void announce_text(struct reader *reader, enum label label, const char *text,
                          const char *end)
{
    text += strspn(text, " \t");
    while (end > text && isblank((unsigned char)end[-1]))
        end--;
    if (end > text)
        announce(reader, (struct labelled){ label, .text = text, .length = (int)(end - text) });
}

size_t listed_word_at(const char *text, const char *const *words)
{
    for (; *words; words++) {
        if (*text == **words && strncmp(text, *words, strlen(*words)) == 0)
            return strlen(*words);
    }
    return 0;
}

/* Past white space, punctuation, a line's number such as " 2) " or "2# ", and words for a type. */
static const char *skip_to_value(const char *text)
{
    static const char *const types[] = { "(integer)", "(double)", "COUNT", "bytes:", NULL };
    for (;;) {
        text += strspn(text, " \t\",:=>'");
        const size_t digits = strspn(text, "0123456789");
        const size_t skipped = digits && (text[digits] == ')' || text[digits] == '#')
                                   ? digits + 1
                                   : listed_word_at(text, types);
        if (!skipped)
            return text;
        text += skipped;
    }
}

static bool is_thousands(const char *text, const char *separators)
{
    return *text && strchr(separators, *text) && strspn(text + 1, "0123456789") == 3;
}

/* With -H a size has up to two decimals, after a point or a comma, and its KB are 1,024 bytes. */
static const char *read_unit(const char *text, double *number)
{
    static const char prefixes[] = "KMGTP";
    const size_t decimals = *text == '.' || *text == ',' ? strspn(text + 1, "0123456789") : 0;
    const char *unit = text + (decimals ? decimals + 1 : 0);
    unit += strspn(unit, " ");
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    if (!prefix || unit[1 + (unit[1] == 'i')] != 'B' || decimals > 2)
        return text;
    for (size_t i = 1; i <= decimals; i++)
        *number += (text[i] - '0') / (i == 1 ? 10.0 : 100.0);
    *number = round(ldexp(*number, 10 * (int)(prefix - prefixes + 1)));
    return unit + strcspn(unit, "B") + 1;
}

/* Returns its end, or NULL if no value is there. */
static const char *read_value(const struct spelling *spelling, const char *text, double *number)
{
    static const char *const nils[] = { "(nil)", "null", "NULL", "None", NULL };
    const char *end = text + listed_word_at(text, nils);
    *number = 0;
    if (spelling->kind == REAL && isdigit((unsigned char)*text)) {
        char *after = NULL;
        *number = strtod(text, &after);
        end = after;
    } else if (isdigit((unsigned char)*text)) {
        for (; isdigit((unsigned char)*end); end += is_thousands(end, ",.'"))
            *number = 10 * *number + (*end++ - '0');
        end = spelling->kind == SIZE ? read_unit(end, number) : end;
    } else if (spelling->label != LABEL_EXPANSION) {
        return NULL;
    }
    /* Else it is an address in a prompt, a key that starts with digits, or a number in parts. */
    const bool ends = strchr(" \t\"',]}", *end) && !is_thousands(end, " ") &&
                      !(*end == ',' && isdigit((unsigned char)end[1]));
    return end > text && ends && *number <= (double)MAX_BITS ? end : NULL;
}

/* Redis's nil is printed as nothing, in the place where the other values were. */
static bool is_nil_by_now(const struct reader *reader, const struct spelling *spelling, int lines)
{
    return spelling->label == LABEL_EXPANSION && lines >= reader->usual_blank_lines;
}

/* Returns the rest of the line. */
static const char *take_awaited_value(struct reader *reader, const char *line)
{
    const struct spelling *spelling = reader->waiting;
    struct labelled value = { spelling->label, .number = 0 };
    const char *start = skip_to_value(line);
    const char *end = read_value(spelling, start, &value.number);
    if (!*start && !is_nil_by_now(reader, spelling, reader->blank_lines)) {
        reader->blank_lines++;
        return start;
    }
    reader->waiting = NULL;
    if (end)
        reader->usual_blank_lines = reader->blank_lines;
    else
        value.number = 0;
    if (end || spelling->label == LABEL_EXPANSION)
        announce(reader, value);
    else /* it was a key's name */
        announce_text(reader, LABEL_NONE, spelling->text, strchr(spelling->text, '\0'));
    return end ? end : line;
}

/* What stands before a label on its line, without the ` 1) "` or `{"` that belongs to the reply. */
static void announce_lead(struct reader *reader, const char *text, const char *end)
{
    while (end > text && strchr(" \t\"'{[,", end[-1]))
        end--;
    const char *number = end - (end > text && strchr(")#", end[-1]));
    const char *mark = number;
    while (number > text && isdigit((unsigned char)number[-1]))
        number--;
    const bool numbered = mark < end && number < mark && (number == text || number[-1] == ' ');
    announce_text(reader, LABEL_NONE, text, numbered ? number : end);
}

/* `lead` is the text before the label.  Returns what follows the value, or NULL if it has none. */
static const char *take_label(struct reader *reader, const struct spelling *spelling,
                              const char *lead, const char *label)
{
    const char *after = label + strlen(spelling->text);
    const char *line_end = reader->line + reader->length;
    if (spelling->kind >= NAME) {
        const char *text =
            spelling->kind == MESSAGE_FROM_LABEL ? label : after + strspn(after, " ");
        if (spelling->kind == NAME && (text[0] != ':' || !isblank((unsigned char)text[1])))
            return NULL;
        announce_lead(reader, lead, label);
        announce_text(reader, spelling->label, text + (spelling->kind == NAME),
                      line_end - (line_end[-1] == '"'));
        return line_end;
    }
    /* BF.DEBUG's labels are common words, so their values must follow at once. */
    const bool is_debug = after[-1] == ':';
    const char *start = is_debug ? after : skip_to_value(after);
    struct labelled value = { spelling->label, .number = 0 };
    const char *end = read_value(spelling, start, &value.number);
    if (!end && (*start || is_debug))
        return NULL;
    announce_lead(reader, lead, label);
    if (end)
        reader->usual_blank_lines = SAME_LINE;
    if (end || is_nil_by_now(reader, spelling, SAME_LINE))
        announce(reader, value);
    else
        reader->waiting = spelling;
    reader->blank_lines = 0;
    return end ? end : start;
}

/* Redis's keys hold colons, but grep puts one after a file's name. */
static bool may_start(const struct spelling *spelling, char before)
{
    return strchr(" \t\"',{[", before) || (before == ':' && spelling->label >= LABEL_KEYSPACE);
}

/* As grep --color and recorded sessions leave them.  Returns the new length. */
static size_t drop_colours(char *line)
{
    char *kept = line + strcspn(line, "\033");
    for (const char *next = kept; *next;) {
        const size_t parameters =
            next[0] == '\033' && next[1] == '[' ? 2 + strspn(next + 2, "0123456789;?") : 0;
        if (parameters && next[parameters])
            next += parameters + 1;
        else
            *kept++ = *next++;
    }
    *kept = '\0';
    return (size_t)(kept - line);
}

static void take_line(struct reader *reader)
{
    const char *const line = reader->line;
    reader->line[reader->length] = '\0';
    reader->length = drop_colours(reader->line);
    const char *rest = line + listed_word_at(line, (const char *[]){ BYTE_ORDER_MARK, NULL });
    const char *const first = rest;
    if (reader->waiting)
        rest = take_awaited_value(reader, rest);
    for (const char *next = rest; *next;) {
        const char *end = NULL;
        const char before = (char)(next > first ? next[-1] : ' ');
        for (uint64_t left = reader->spellings_from[(uint8_t)*next];
             left && !end && !(before >= 'a' && before <= 'z'); left &= left - 1) {
            const struct spelling *spelling = &spellings[__builtin_ctzll(left)];
            if (may_start(spelling, before) &&
                strncmp(next, spelling->text, strlen(spelling->text)) == 0)
                end = take_label(reader, spelling, rest, next);
        }
        if (end)
            rest = end;
        next = end ? end : next + 1;
    }
    announce_text(reader, LABEL_NONE, rest > first ? rest + strspn(rest, " \"',]}") : rest,
                  line + reader->length);
    reader->length = 0;
}

static bool is_recognised(const struct reader *reader)
{
    bool recognised = false;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        recognised |= reader->listeners[i].recognised;
    return recognised;
}

/* A unit is a byte; or two, in the UTF-16 that PowerShell saves. */
static void take_unit(struct reader *reader, uint32_t unit, uint32_t before, bool wide)
{
    if (unit == '\r' || unit == '\n') {
        if (unit == '\r' || before != '\r')
            take_line(reader);
    } else if (unit == 0xA0 && (wide || before == 0xC2)) {
        /* A no-break space comes with a reply from a web page or a chat. */
        reader->length -= !wide;
        reader->line[reader->length++] = ' ';
    } else if (wide && unit) {
        reader->length = (size_t)(utf8_put(reader->line + reader->length, unit) - reader->line);
    } else if (unit) {
        reader->line[reader->length++] = (char)unit;
    }
}

static void take_text(struct reader *reader, struct source *source, bool wide)
{
    const uint64_t patience = source->in_folder ? FOLDER_PATIENCE_BYTES : PATIENCE_BYTES;
    const size_t low = wide && source->head[0] == 0xFE;
    uint32_t before = 0;
    size_t count = BUFFER_BYTES;
    for (uint64_t offset = 0; count == BUFFER_BYTES && !reader->refused; offset += count) {
        if (offset >= patience && !is_recognised(reader))
            return;
        count = source_read(source, offset, reader->buffer, BUFFER_BYTES);
        for (const uint8_t *at = reader->buffer; at + wide < reader->buffer + count;
             at += 1 + wide) {
            const uint32_t unit = wide ? at[low] + 256U * at[!low] : *at;
            take_unit(reader, unit, before, wide);
            before = unit;
            if (reader->length >= MOST_LINE_BYTES) {
                reader->refused = !source_refuse(source, "A line passes the limit of 1 MiB.");
                return;
            }
        }
    }
    take_line(reader);
    while (reader->waiting && reader->waiting->label == LABEL_EXPANSION)
        take_line(reader);
    announce(reader, (struct labelled){ LABEL_END, .number = 0 });
}

enum reading_result read_labelled_text(struct source *source, struct findings *findings)
{
    const bool wide = source->head_bytes >= 2 && source->head[0] + source->head[1] == 0xFF + 0xFE;
    if (!wide && memchr(source->head, '\0', min_count(source->head_bytes, SNIFFED_BYTES)))
        return NOT_THIS_FORMAT;
    struct reader *reader = malloc(sizeof *reader);
    if (!reader) {
        source_refuse(source, "Out of memory.");
        return FILE_REFUSED;
    }
    memset(reader, 0, offsetof(struct reader, line));
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        reader->spellings_from[(uint8_t)spellings[i].text[0]] |= UINT64_C(1) << i;
    bool has_memory = true;
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        reader->listeners[i] =
            (struct listener){ source, findings, calloc(1, formats[i]->state_size), false };
        has_memory &= reader->listeners[i].state != NULL;
    }
    if (has_memory)
        take_text(reader, source, wide);
    if (!has_memory || source->error || source->shrank)
        reader->refused = !source_refuse(source, "Out of memory.");

    const enum reading_result result = has_memory && !is_recognised(reader) ? NOT_THIS_FORMAT
                                       : reader->refused                    ? FILE_REFUSED
                                                                            : FILTERS_READ;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        free(reader->listeners[i].state);
    free(reader);
    return result;
}
