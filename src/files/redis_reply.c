/* Replies to BF.INFO and BF.DEBUG, in any form that redis-cli prints.  They hold no bits, so the
 * fill is worked out from the counts. */
#include "files/found.h"

#include "maths/classic.h"
#include "systems/list.h"
#include "systems/outcome.h"
#include "systems/redis.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MOST_TEXT_BYTES (16U << 20)
#define SNIFFED_BYTES 4096
#define FILTER_OVERHEAD 32
#define SUB_FILTER_OVERHEAD 64
#define OLD_SUB_FILTER_OVERHEAD 120 /* up to RedisBloom 2.2.18 */
#define LOAD_STEPS 100
#define TIGHTEST_RATE 1e-100
#define NIL (-1.0)
#define MISSING (-2.0)

struct sub_filter {
    uint64_t bits, capacity, counted;
    unsigned hashes;
};

struct chain {
    struct origin origin;
    struct sub_filter sub_filters[MAX_SUB_FILTERS];
};

struct replies {
    struct source *source;
    struct findings *findings;
    const char *path;
    const char *text;
};

/* Redis does not count a new key that looked present, so it was offered more than it says. */
static struct found_filter describe_sub_filter(const struct sub_filter *sub_filter,
                                               double earlier_rate)
{
    const double bits = (double)sub_filter->bits;
    double items = 0;
    for (int step = 0; step < LOAD_STEPS && sub_filter->counted > 0; step++)
        items += (double)sub_filter->counted / LOAD_STEPS /
                 fmax(1 - classic_rate(items, bits, sub_filter->hashes), 1e-9);
    return (struct found_filter){
        .bits = sub_filter->bits,
        .bits_set = (uint64_t)round(bits * classic_fill(items, bits, sub_filter->hashes)),
        .items = items / fmax(1 - earlier_rate, 1e-9),
        .rate = items > 0 ? classic_rate(items, bits, sub_filter->hashes) : 0
    };
}

/* With several replies, each is named by the key in the command before it, or else by its place. */
static bool name_reply(const struct replies *replies, const char *after, const char *reply,
                       size_t index, size_t number)
{
    const char *key = NULL;
    for (const char *command = after; (command = memchr(command, '.', (size_t)(reply - command)));
         command++) {
        if (command - after >= 2 && (strncasecmp(command - 2, "BF.INFO ", 8) == 0 ||
                                     strncasecmp(command - 2, "BF.DEBUG ", 9) == 0))
            key = strchr(command, ' ') + 1;
    }
    const struct text name = key ? text_of("%.*s", (int)min_count(strcspn(key, "\r\n"), 79), key)
                                 : text_of("%zu", number);
    return findings_add_name(replies->findings, replies->source, name.s,
                             &replies->findings->filters[index].name);
}

static bool add_chain(const struct replies *replies, struct chain *chain)
{
    struct found_filter all = { .bits = 0 };
    for (unsigned i = 0; i < chain->origin.sub_filters; i++)
        found_add_sub_filter(&all, describe_sub_filter(&chain->sub_filters[i], all.rate));
    chain->origin.path = replies->path;
    chain->origin.format = "redis";
    chain->origin.capacity = chain->sub_filters[0].capacity;
    chain->origin.hashes = chain->sub_filters[chain->origin.sub_filters - 1].hashes;
    return findings_add_origin(replies->findings, replies->source, chain->origin) &&
           findings_add(replies->findings, replies->source, all);
}

/* Past a line's leading " 2) " or "2# ", white space, punctuation and "(integer)". */
static const char *skip_to_value(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n\",:=>'");
        const size_t digits = strspn(text, "0123456789");
        if (digits > 0 && (text[digits] == ')' || text[digits] == '#'))
            text += digits + 1;
        else if (strncmp(text, "(integer)", 9) == 0)
            text += 9;
        else
            return text;
    }
}

/* The number after the label, which must come before `end`.  Redis's nil is NIL. */
static double value_after(const char *text, const char *end, const char *label)
{
    const char *found = memmem(text, (size_t)(end - text), label, strlen(label));
    if (!found)
        return MISSING;
    const char *value = skip_to_value(found + strlen(label));
    char *after = NULL;
    const double number = isdigit((unsigned char)*value) ? strtod(value, &after) : 0;
    /* An empty value may be followed by a prompt, which starts with an address. */
    if (!after || *after == '.')
        return NIL;
    const bool whole = !isalnum((unsigned char)*after) &&
                       !(*after && strchr(", ", *after) && isdigit((unsigned char)after[1]));
    return whole && number <= (double)MAX_BITS ? number : MISSING;
}

static uint64_t rebuild_sub_filters(struct chain *chain, double first_rate)
{
    uint64_t bytes = 0;
    for (unsigned i = 0; i < chain->origin.sub_filters; i++) {
        const struct built_filter built = redis_sub_filter(
            chain->sub_filters[i].capacity, fmax(ldexp(first_rate, -(int)i), RATE_FLOOR));
        chain->sub_filters[i].bits = built.bits;
        chain->sub_filters[i].hashes = built.hashes;
        bytes += built.bytes;
    }
    return bytes;
}

/* A filter that can grow gives its first sub-filter half the rate that was asked for. */
static double halving_of(const struct chain *chain)
{
    return chain->origin.growth ? 2 : 1;
}

/* Tries 0.1, 0.01, ... 1e-9 times each leading figure, for a release with either overhead. */
static bool find_round_rate(struct chain *chain, double size, const double *leading, size_t count)
{
    static const unsigned overheads[] = { SUB_FILTER_OVERHEAD, OLD_SUB_FILTER_OVERHEAD };
    const double sub_filters = chain->origin.sub_filters;
    for (size_t release = 0; release < COUNT_OF(overheads); release++) {
        const double overhead = FILTER_OVERHEAD + overheads[release] * sub_filters;
        for (size_t figure = 0; figure < count; figure++) {
            for (int power = -1; power >= -9; power--) {
                chain->origin.target = decimal_value(leading[figure], power);
                const double first_rate = chain->origin.target / halving_of(chain);
                if (overhead + (double)rebuild_sub_filters(chain, first_rate) == size)
                    return true;
            }
        }
    }
    return false;
}

/* BF.INFO does not give the rate that was asked for, but its Size follows from that. */
static bool find_rate(struct chain *chain, double capacity, double size)
{
    static const double usual[] = { 1, 2, 5 };
    static const double rarer[] = { 2.5, 3 };
    if (find_round_rate(chain, size, usual, COUNT_OF(usual)) ||
        find_round_rate(chain, size, rarer, COUNT_OF(rarer)))
        return true;

    const double sub_filters = chain->origin.sub_filters;
    /* Each sub-filter has 1 / ln 2 more bits an item than the last, and 32 of padding on average.
     */
    const double bits = 8 * (size - FILTER_OVERHEAD - SUB_FILTER_OVERHEAD * sub_filters);
    double further = 32 * sub_filters;
    for (unsigned i = 0; i < chain->origin.sub_filters; i++)
        further += i * (double)chain->sub_filters[i].capacity / LN2;
    const double first_rate = classic_ideal_rate(capacity, bits - further);
    if (!(first_rate < 1) || first_rate < TIGHTEST_RATE)
        return false;
    const double excess = 8 * (double)rebuild_sub_filters(chain, first_rate) - bits;
    struct sub_filter *last = &chain->sub_filters[chain->origin.sub_filters - 1];
    chain->origin.target =
        strtod(text_of("%.2g", fmin(first_rate * halving_of(chain), 0.5)).s, NULL);
    last->bits = (uint64_t)fmax(64, (double)last->bits - excess);
    return true;
}

static bool read_info(const struct replies *replies, const char *text, const char *end,
                      struct chain *chain)
{
    const double capacity = value_after(text, end, "Capacity");
    const double size = value_after(text, end, "Size");
    const double sub_filters = value_after(text, end, "Number of filters");
    const double counted = value_after(text, end, "Number of items inserted");
    const double expansion = value_after(text, end, "Expansion rate");
    const double growth = expansion == NIL ? 0 : expansion;
    if (capacity < 1 || size < 1 || sub_filters < 1 || counted < 0 || growth < 0)
        return source_refuse(replies->source,
                             "This reply to BF.INFO is cut short or altered: it needs all "
                             "five figures, from Capacity to Expansion rate.");
    if (sub_filters > MAX_SUB_FILTERS)
        return source_refuse(replies->source,
                             "That passes the limit of 1,000 sub-filters in a chain.");

    chain->origin =
        (struct origin){ .system = growth >= 1 ? &redis_system : &redis_nonscaling_system,
                         .sub_filters = (unsigned)sub_filters,
                         .growth = (uint64_t)growth };
    const double factor = fmax(floor(growth), 1);
    const double first =
        round(capacity / (factor > 1 ? (pow(factor, chain->origin.sub_filters) - 1) / (factor - 1)
                                     : sub_filters));
    double earlier = 0;
    for (unsigned i = 0; i < chain->origin.sub_filters && first >= 1; i++) {
        const double own = first * pow(factor, i);
        chain->sub_filters[i] =
            (struct sub_filter){ .capacity = (uint64_t)own,
                                 .counted = (uint64_t)fmax(0, fmin(own, counted - earlier)) };
        earlier += own;
    }
    if (earlier != capacity || counted > capacity || capacity > MAX_ITEMS ||
        !find_rate(chain, capacity, size))
        return source_refuse(
            replies->source,
            "The figures of this reply to BF.INFO do not fit any filter of RedisBloom's.");
    return true;
}

static bool read_debug(const struct replies *replies, const char *text, const char *end,
                       struct chain *chain)
{
    const double total = value_after(text, end, "size:");
    double counted = 0;
    double all_bits = 0;
    chain->origin = (struct origin){ .system = &redis_system };
    for (const char *line = text; (line = memmem(line, (size_t)(end - line), "bytes:", 6));
         line++) {
        const char *line_end = memmem(line + 1, (size_t)(end - line - 1), "bytes:", 6);
        line_end = line_end ? line_end : end;
        const double bits = value_after(line, line_end, "bits:");
        const double hashes = value_after(line, line_end, "hashes:");
        const double capacity = value_after(line, line_end, "capacity:");
        const double size = value_after(line, line_end, "size:");
        if (chain->origin.sub_filters == MAX_SUB_FILTERS)
            return source_refuse(replies->source,
                                 "That passes the limit of 1,000 sub-filters in a chain.");
        all_bits += bits;
        if (bits < 1 || all_bits > (double)MAX_BITS || hashes < 1 || hashes > 2 * MAX_SUB_FILTERS ||
            capacity < 1 || size < 0)
            break;
        if (chain->origin.sub_filters == 0)
            chain->origin.target = fmin(2 * fmax(0, value_after(line, line_end, "ratio:")), 0.5);
        chain->sub_filters[chain->origin.sub_filters++] =
            (struct sub_filter){ (uint64_t)bits, (uint64_t)capacity, (uint64_t)size,
                                 (unsigned)hashes };
        counted += size;
    }
    if (chain->origin.sub_filters > 1)
        chain->origin.growth = chain->sub_filters[1].capacity / chain->sub_filters[0].capacity;
    return (chain->origin.sub_filters > 0 && counted == total) ||
           source_refuse(
               replies->source,
               "This reply to BF.DEBUG is cut short: its sub-filters do not add up to its size.");
}

/* BF.INFO starts at Capacity, and BF.DEBUG at a size that follows no capacity.  `end` if neither.
 */
static const char *next_reply(const char *text, const char *next, const char *end)
{
    for (; next < end; next++) {
        const bool starts_word = next == text || !isalnum((unsigned char)next[-1]);
        const bool follows_number =
            next - text >= 2 && next[-1] == ' ' && isdigit((unsigned char)next[-2]);
        if (starts_word &&
            (strncmp(next, "Capacity", 8) == 0 ||
             (strncmp(next, "size:", 5) == 0 && !follows_number)) &&
            isdigit((unsigned char)*skip_to_value(next + (*next == 'C' ? 8 : 5))))
            break;
    }
    return next;
}

static enum reading_result read_text(const struct replies *replies, const char *end)
{
    struct source *source = replies->source;
    const char *text = replies->text;
    const char *reply = next_reply(text, text, end);
    if (reply == end) {
        if (strstr(text, "Number of buckets"))
            source_refuse(source, "That is CF.INFO, of a cuckoo filter. Only replies to BF.INFO "
                                  "and BF.DEBUG can be read.");
        else if (strstr(text, "(error)") || strncmp(text, "ERR ", 4) == 0 ||
                 strncmp(text, "WRONGTYPE ", 10) == 0 || strncmp(text, "NOAUTH ", 7) == 0)
            source_refuse(source, "That is an error from Redis, not a filter's figures.");
        else if (strstr(text, "Number of items inserted") || strstr(text, "hashwidth:"))
            source_refuse(source,
                          "This reply from Redis is cut short: its first lines are missing.");
        else
            return NOT_THIS_FORMAT;
        return FILE_REFUSED;
    }

    const bool several = next_reply(text, reply + 1, end) < end;
    const char *earlier = text;
    for (size_t number = 1; reply < end; number++) {
        struct chain chain;
        const char *next = next_reply(text, reply + 1, end);
        if (!(*reply == 'C' ? read_info : read_debug)(replies, reply, next, &chain) ||
            !add_chain(replies, &chain) ||
            (several && !name_reply(replies, earlier, reply, replies->findings->count - 1, number)))
            return FILE_REFUSED;
        earlier = reply;
        reply = next;
    }
    return FILTERS_READ;
}

enum reading_result read_redis_replies(struct source *source, const char *path,
                                       struct findings *findings)
{
    /* PowerShell saves a reply as UTF-16, in which the ASCII that we need lies between zeros. */
    const bool wide = source->head_bytes >= 2 && source->head[0] + source->head[1] == 0xFF + 0xFE;
    if ((!wide && memchr(source->head, '\0', min_count(source->head_bytes, SNIFFED_BYTES))) ||
        source->length > MOST_TEXT_BYTES)
        return NOT_THIS_FORMAT;
    char *text = malloc(source->length + 1);
    if (!text) {
        source_refuse(source, "Out of memory.");
        return FILE_REFUSED;
    }
    const size_t length = source_read(source, 0, text, source->length);
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        /* A no-break space, C2 A0, comes with a reply from a web page or a chat. */
        const unsigned char byte = (unsigned char)text[i];
        if (byte != 0 && byte != 0xC2)
            text[kept++] = (char)(byte == 0xA0 ? ' ' : byte);
    }
    text[kept] = '\0';
    const enum reading_result result =
        read_text(&(struct replies){ source, findings, path, text }, text + strlen(text));
    free(text);
    return result;
}
