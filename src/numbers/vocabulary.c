#include "numbers/vocabulary.h"

#include <ctype.h>
#include <string.h>

const struct named_number named_numbers[] = {
    { "integer.max_value int_max int32_max i32::max", "2147483647" },
    { "uint_max uint32_max u32::max", "4294967295" },
    { "a~thousand", "1e3" },
    { "a~million", "1e6" },
    { "a~billion", "1e9" },
    { "one", "1" },
    { "two", "2" },
    { "three", "3" },
    { "four", "4" },
    { "five", "5" },
    { "six", "6" },
    { "seven", "7" },
    { "eight", "8" },
    { "nine", "9" },
    { "ten", "10" },
    { NULL, NULL },
};

/* From small to large, the only order in which they combine: "5 hundred thousand". */
const struct unit_word number_words[] = {
    { "hundreds hundred", { .tens = 2 } },
    { "thousands thousand", { .tens = 3 } },
    { "myriad", { .tens = 4 } },
    { "lakhs lakh", { .tens = 5 } },
    { "millions million mil mio mln mn", { .tens = 6 } },
    { "crores crore", { .tens = 7 } },
    { "billions billion bln bil bn", { .tens = 9 } },
    { "trillions trillion tn", { .tens = 12 } },
    { .spellings = NULL },
};

const struct unit_word parts[] = {
    { "% percent percentage per~cent pct", { .tens = -2, .is_part = true } },
    { "permille per~thousand", { .tens = -3, .is_part = true } },
    { "ppm per~million", { .tens = -6, .is_part = true } },
    { "ppb per~billion", { .tens = -9, .is_part = true } },
    { .spellings = NULL },
};

static const struct unit_word count_units[] = {
    { "k", { .tens = 3 } },   { "m mm", { .tens = 6 } }, { "b g", { .tens = 9 } },
    { "t", { .tens = 12 } },  { "ki", { .kibis = 1 } },  { "mi", { .kibis = 2 } },
    { "gi", { .kibis = 3 } }, { .spellings = NULL },
};

static const struct unit_word width_units[] = { { BITS " b", { .bits = 1 } },
                                                { .spellings = NULL } };

const struct unit_word size_prefixes[] = {
    { "kilo k", { .tens = 3 } },  { "mega m", { .tens = 6 } }, { "giga g", { .tens = 9 } },
    { "tera t", { .tens = 12 } }, { "p", { .tens = 15 } },     { "e", { .tens = 18 } },
    { "ki", { .kibis = 1 } },     { "mi", { .kibis = 2 } },    { "gi", { .kibis = 3 } },
    { "ti", { .kibis = 4 } },     { "pi", { .kibis = 5 } },    { "ei", { .kibis = 6 } },
    { "kibi", { .kibis = 1 } },   { "mebi", { .kibis = 2 } },  { "gibi", { .kibis = 3 } },
    { .spellings = NULL },
};

static const struct unit_word memory_units[] = {
    { "bpk bpi bpe n~bits n *n *~n", { .bits = 1, .per_item = true } },
    { "megs meg", { .tens = 6, .bits = 8 } },
    { "gigs gig", { .tens = 9, .bits = 8 } },
    { .spellings = NULL },
};

static const struct unit_word no_units[] = { { .spellings = NULL } };

/* A year is 365 days, and a month a twelfth of that.  A bare m is million, so never minutes. */
const struct time_word time_words[] = {
    { "seconds second secs sec s", 1 }, { "minutes minute mins min", 60 },
    { "hours hour hrs hr h", 3600 },    { "days day d", 86400 },
    { "weeks week wk", 604800 },        { "months month", 2628000 },
    { "years year yr", 31536000 },      { .spellings = NULL },
};

const char per_words[] = "/ per -per _per for~each";
const char per_time_words[] = "/ per each an a";
const char per_second_words[] = "qps rps tps";
const char odds_words[] = "in~every in -in- out~of~every out~of per :";
const char accuracy_words[] = "accuracy accurate";

/* Nouns.  None names a unit, a scale or a time.  A size may be "per" an item, and nothing else. */

#define ITEMS                                                                                      \
    "item key element elem entry entries value row record partition insertion insert member "      \
    "object id uuid url user token string document email address addresses ip password"
#define COUNTED                                                                                    \
    ITEMS " word visitor customer account people event message transaction page domain name line " \
          "username device session product hash hashes function probe file sstable shard thread "  \
          "lookup query queries request read unique distinct active inserted capacity "            \
          "cardinality ndv count"
#define RATE                                                                                       \
    "false~positive false~pos false~probability fp fpp fpr error err rate ratio probability prob " \
    "chance epsilon eps"
#define MEMORY "memory mem maxmemory ram size budget limit"

const char item_nouns[] = ITEMS;
static const char common_nouns[] =
    "bloom filter bloomfilter bf expected estimated projected target "
    "desired default initial total max maximum of";

const struct measure_words measure_words[] = {
    [MEASURE_COUNT] = { "n", COUNTED " initial~size seed growth expansion", count_units,
                        .may_be_more = true },
    [MEASURE_BIT_COUNT] = { "x", "bit set count", count_units, .may_be_more = true },
    [MEASURE_WIDTH] = { "w", "hash hashes width", .units = width_units },
    [MEASURE_FREQUENCY] = { "qps", COUNTED, count_units, .may_be_more = true },
    [MEASURE_SHARE] = { "p e", RATE, .units = count_units },
    [MEASURE_MEMORY] = { "m", MEMORY, memory_units, .is_size = true },
    [MEASURE_KEY_SIZE] = { "", ITEMS " size length average avg", no_units, .is_size = true },
};

/* Hedges, and what comes with a value that is pasted from code or settings. */

const char hedges_before[] = "~= ~ <= < approximately approx.~ approx about around roughly nearly "
                             "almost circa ca.~ up~to at~most no~more~than less~than under below";
const char hedges_after[] = "or~so or~less or~fewer or~lower or~better at~most in~total ish "
                            "approximately approx roughly";
const char more_before[] = ">= > over at~least more~than";
const char more_after[] = "or~more";

const char marks_before[] = "\" ' ` -- (integer) (double) (long) (int)";
const char marks_after[] = "\" ' ` ; , . ) # // /* */";
const char whole_suffixes[] = "_usize usize _u64 u64 _u32 u32 _i64 i64 i32 ull ul ll l u";
const char real_suffixes[] = "_f64 f64 f32 f d";
const char type_words[] = "const constexpr static final public private let var val int long "
                          "unsigned double float size~t uint64~t uint32~t usize u64 f64";
const char label_words[] =
    "n nb num number in with per~range equivalent parquet orc spark sql runtime optimizer write "
    "io storefile hbase rocksdb redis options config";

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum ending { ANYWHERE, WHOLE_WORD, MAYBE_PLURAL };

static bool starts_with(const char *text, const char *spelling, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const bool is_gap = i > 0 && spelling[i] == '~';
        if (is_gap ? !text[i] || !strchr(" -_", text[i])
                   : tolower((unsigned char)text[i]) != spelling[i])
            return false;
    }
    return true;
}

static bool take(const char **cursor, const char *text, const char *spellings, enum ending ending)
{
    while (*spellings) {
        const size_t length = strcspn(spellings, " ");
        if (starts_with(text, spellings, length)) {
            const char *end = text + length;
            end += ending == MAYBE_PLURAL && tolower((unsigned char)*end) == 's';
            if (ending == ANYWHERE || !isalpha((unsigned char)end[-1]) ||
                !isalpha((unsigned char)*end)) {
                *cursor = end;
                return true;
            }
        }
        spellings = skip_space(spellings + length);
    }
    return false;
}

bool take_word(const char **cursor, const char *spellings)
{
    return take(cursor, skip_space(*cursor), spellings, WHOLE_WORD);
}

bool take_prefix(const char **cursor, const char *spellings)
{
    return take(cursor, skip_space(*cursor), spellings, ANYWHERE);
}

bool take_noun(const char **cursor, const char *spellings)
{
    const bool joined = **cursor && strchr(" -_.", **cursor);
    return take(cursor, *cursor + joined, spellings, MAYBE_PLURAL);
}

bool take_neutral_noun(const char **cursor, enum measure measure)
{
    return take_noun(cursor, measure_words[measure].nouns) || take_noun(cursor, common_nouns);
}

bool comes_next(const char *text, const char *spellings)
{
    return take_word(&text, spellings);
}

struct text word_at(const char *text)
{
    const char *next = text;
    const bool is_linked = take_word(&next, per_words) || take_word(&next, "a an");
    text = skip_space(is_linked && strspn(skip_space(next), LETTERS) ? next : text);
    const size_t length = strspn(text, LETTERS);
    return text_of("%.*s", (int)(length ? length : strlen(text)), text);
}
