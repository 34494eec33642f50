#include "inputs/fields.h"
#include "support/suite.h"
#include "support/tsv.h"

#include <stdlib.h>

static struct value read_or_fail(enum field_id id, const char *typed)
{
    struct value value;
    struct sentence problem = { "" };
    ck_assert_msg(field_read(id, typed, &value, &problem), "\"%s\": %s", typed, problem.s);
    return value;
}

static bool same_value(struct value a, struct value b)
{
    return a.count == b.count && a.real == b.real && a.per_item == b.per_item;
}

START_TEST(every_reference_row_reads_or_is_refused)
{
    struct tsv table;
    for (tsv_open(&table, _i ? "inputs-more" : "inputs"); tsv_next(&table);) {
        const enum field_id id = (enum field_id)strcspn("ynpmk", tsv_text(&table, "field"));
        const char *typed = tsv_text(&table, "text");
        struct value value = { .given = false };
        struct sentence problem = { "" };
        const bool read = field_read(id, typed, &value, &problem);
        if (strcmp(tsv_text(&table, "value"), "refused") == 0) {
            ck_assert_msg(!read && problem.s[0], "\"%s\" was not refused", typed);
        } else {
            const double number =
                value.given ? value_number(value) * (value.per_item ? 1e6 : 1) : 7;
            ck_assert_msg(read && number == tsv_number(&table, "value"), "\"%s\": %g %s", typed,
                          number, problem.s);
        }
    }
}
END_TEST

static const struct {
    enum field_id id;
    const char *typed;
    double number;
} accepted[] = {
    { FIELD_ITEMS, "1,234.5k", 1234500 },
    { FIELD_ITEMS, "1.234,5 K", 1234500 },
    { FIELD_ITEMS, "2,5 Million", 2500000 },
    { FIELD_ITEMS, "1’000’000", 1e6 },
    { FIELD_ITEMS, "1.5 × 10⁶", 1.5e6 },
    { FIELD_ITEMS, "3*2^20", 3145728 },
    { FIELD_ITEMS, "１２０", 120 },
    { FIELD_ITEMS, "5 lakh keys", 5e5 },
    { FIELD_ITEMS, "\t+1e15\n", 1e15 },
    { FIELD_ITEMS, "1,000,000.", 1e6 },
    { FIELD_ITEMS, "100/5*10^3", 20000 },
    { FIELD_ITEMS, "2^3^2", 512 },
    { FIELD_ITEMS, "2^31-1", 2147483647 },
    { FIELD_ITEMS, "Math.pow(2,20) keys", 1048576 },
    { FIELD_ITEMS, "1,000 x 1,000", 1e6 },
    { FIELD_ITEMS, "50M - 10%", 45e6 },
    { FIELD_ITEMS, "10 million unique visitors or so", 1e7 },
    { FIELD_ITEMS, "const size_t n = 1'000'000u; // keys", 1e6 },
    { FIELD_ITEMS, "\"capacity\": 5000,", 5000 },
    { FIELD_ITEMS, "1.5亿", 1.5e8 },
    { FIELD_ITEMS, "1048576 (1M)", 1048576 },
    { FIELD_ITEMS, "100 million email addresses.", 1e8 },
    { FIELD_RATE, "fp rate of 1%", 0.01 },
    { FIELD_RATE, "p < 0.01", 0.01 },
    { FIELD_MEMORY, "1GB of RAM", 8e9 },
    { FIELD_RATE, "10^(-2) %", 1e-4 },
    { FIELD_ITEMS, "u32::MAX", 4294967295 },
    { FIELD_RATE, "1%/2/5", 0.001 },
    { FIELD_RATE, "1 - 99.9%", 0.001 },
    { FIELD_RATE, "1 in (2^10)", 0x1p-10 },
    { FIELD_RATE, "1/1,000", 0.001 },
    { FIELD_RATE, "at most 2% false positive rate", 0.02 },
    { FIELD_RATE, "'parquet.bloom.filter.fpp'='0.05'", 0.05 },
    { FIELD_RATE, "errorPercent: 2", 0.02 },
    { FIELD_MEMORY, "2^10 KiB", 8388608 },
    { FIELD_MEMORY, "(1 + 2) GiB", 3 * 0x1p33 },
    { FIELD_MEMORY, "1GiB + 512MiB", 1.5 * 0x1p33 },
    { FIELD_MEMORY, "maxBytes = 1024 * 1024", 8388608 },
    { FIELD_MEMORY, "2 gigabytes", 16e9 },
    { FIELD_LOOKUPS, "20k lookups/s", 20000 },
    { FIELD_RATE, "1,000%", 0.01 },
    { FIELD_RATE, "one in a million", 1e-6 },
    { FIELD_RATE, "1 in 99.6", 1 / 99.6 },
    { FIELD_RATE, "2 per cent", 0.02 },
    { FIELD_RATE, "0.000 001", 1e-6 },
    { FIELD_RATE, "1 out of 2^10", 0x1p-10 },
    { FIELD_RATE, "10^(−3)", 1e-3 },
    { FIELD_RATE, "0.07%", 0.0007 },
    { FIELD_RATE, "1e-30", 1e-30 },
    { FIELD_RATE, "1 in 1e30", 1e-30 },
    { FIELD_RATE, "1e-28%", 1e-30 },
    { FIELD_MEMORY, "1,024 bytes", 8192 },
    { FIELD_MEMORY, "2 Megabytes", 16e6 },
    { FIELD_MEMORY, "10 million bits", 1e7 },
    { FIELD_MEMORY, "1 KIBIT", 1024 },
    { FIELD_MEMORY, "1.14 MiB", 9563013 },
    { FIELD_MEMORY, "9.585 bits/item", 9.585 },
    { FIELD_MEMORY, "2 bytes per key", 16 },
    { FIELD_MEMORY, "10 per item", 10 },
    { FIELD_MEMORY, "2^62", 0x1p62 },
    { FIELD_MEMORY, "1e6 B", 8e6 },
    { FIELD_KEY_SIZE, "128 bits", 16 },
    { FIELD_KEY_SIZE, "1 KiB", 1024 },
    { FIELD_HASH_BITS, "32-bit", 32 },
    { FIELD_HASH_BITS, "64b", 64 },
    { FIELD_HIT_SHARE, "100%", 1 },
    { FIELD_HIT_SHARE, "-0", 0 },
    { FIELD_ITEMS, "300+ million", 3e8 },
    { FIELD_ITEMS, "300M+ keys", 3e8 },
    { FIELD_ITEMS, "at least 5 hundred thousand distinct user ids", 5e5 },
    { FIELD_ITEMS, "1M + 500k", 1.5e6 },
    { FIELD_ITEMS, "⌊10M/3⌋", 3333333 },
    { FIELD_ITEMS, "expectedInsertions = 1_000_000L;", 1e6 },
    { FIELD_ITEMS, "--capacity 5000", 5000 },
    { FIELD_ITEMS, "keys_in_millions: 50", 5e7 },
    { FIELD_ITEMS, "expected (thousands) = 4.35", 4350 },
    { FIELD_RATE, "error_rate: 0.001", 0.001 },
    { FIELD_RATE, "5 per million", 5e-6 },
    { FIELD_MEMORY, "10n", 10 },
    { FIELD_MEMORY, "10 n", 10 },
    { FIELD_MEMORY, "10*n", 10 },
    { FIELD_MEMORY, "9.6n", 9.6 },
    { FIELD_MEMORY, "bits_per_key = 9.585", 9.585 },
    { FIELD_MEMORY, "size_mb=64", 512e6 },
    { FIELD_MEMORY, "max_bytes = 64MB", 512e6 },
    { FIELD_MEMORY, "maxmemory 512mb", 4096e6 },
    { FIELD_MEMORY, "50M keys * 10 bits", 5e8 },
    { FIELD_KEY_SIZE, "1 KiB per entry", 1024 },
    { FIELD_HASHES, "7 hash functions", 7 },
};

START_TEST(other_spellings_read_the_same)
{
    const double number = value_number(read_or_fail(accepted[_i].id, accepted[_i].typed));
    ck_assert_msg(fabs(number - accepted[_i].number) <= 2e-16 * number && !signbit(number),
                  "\"%s\" is %.17g", accepted[_i].typed, number);
}
END_TEST

static const struct {
    enum field_id id;
    const char *typed, *cause;
} refused[] = {
    { FIELD_ITEMS, "100.000", "100 or 100,000" },
    { FIELD_ITEMS, "1,500M", "1.5M or 1,500M" },
    { FIELD_ITEMS, "1,2,3", "grouping" },
    { FIELD_ITEMS, "1 00", "grouping" },
    { FIELD_ITEMS, "1.00000000000000000000001", "whole" },
    { FIELD_ITEMS, "1e99999999999", "1e15" },
    { FIELD_ITEMS, "1%", "give it as p" },
    { FIELD_ITEMS, "64MiB", "give it as m" },
    { FIELD_ITEMS, "1\033[2J", "U+001B" },
    { FIELD_ITEMS, "\xff", "U+FFFD" },
    { FIELD_ITEMS, "00000000000000000000000000000000000000000000000000000000000000001",
      "64 characters" },
    { FIELD_ITEMS, "200-300 million", "200 million or 300 million" },
    { FIELD_ITEMS, "3 milions", "milions" },
    { FIELD_ITEMS, "5k per day", "day" },
    { FIELD_ITEMS, "100%", "percentage" },
    { FIELD_ITEMS, "1.000 * 40", "1 or 1,000" },
    { FIELD_ITEMS, "bytes: 4096", "bytes" },
    { FIELD_RATE, "0.1-1%", "0.1% or 1%" },
    { FIELD_RATE, ">5%", "number" },
    { FIELD_ITEMS, "2 bilion keys", "bilion" },
    { FIELD_MEMORY, "32KiB per file", "file" },
    { FIELD_MEMORY, "bloom_bits=10", "10 bits/key" },
    { FIELD_MEMORY, "1M * 10 bits/key", "alone" },
    { FIELD_MEMORY, "64K", "64KiB, 64kB or 64Kbit" },
    { FIELD_MEMORY, "size: 4096", "bits or bytes" },
    { FIELD_MEMORY, "1GiB + 5", "unit" },
    { FIELD_MEMORY, "1 MB/s", "number" },
    { FIELD_RATE, "50M", "give it as n" },
    { FIELD_RATE, "50", "50% or 1 in 50" },
    { FIELD_RATE, "1", "1%, or certainty" },
    { FIELD_RATE, "1 in 1.000", "1 or 1,000" },
    { FIELD_RATE, "0^-1", "limits" },
    { FIELD_RATE, "0.99999999999999999999", "100%" },
    { FIELD_MEMORY, "512Mb", "512 Mbit or 512 MB" },
    { FIELD_MEMORY, "100G", "bits or bytes" },
    { FIELD_MEMORY, "1,024 KiB", "1.024 KiB or 1,024 KiB" },
    { FIELD_MEMORY, "1.5", "whole" },
    { FIELD_MEMORY, "4611686018427387905", "2^62" },
    { FIELD_SEED, "2^64", "2^64 - 1" },
    { FIELD_FILL, "100%", "full filter" },
    { FIELD_ITEMS, "k = 7", "\"k\"" },
    { FIELD_ITEMS, "50 Mkeys", "\"Mkeys\"" },
    { FIELD_ITEMS, "10n", "\"n\"" },
    { FIELD_ITEMS, "2 dozen eggs", "\"dozen\"" },
    { FIELD_ITEMS, "50 // million", "\"million\"" },
    { FIELD_ITEMS, "50M in 2024", "\"in\"" },
    { FIELD_ITEMS, "20% of 50M", "\"50M\"" },
    { FIELD_ITEMS, "2 million thousand", "\"thousand\"" },
    { FIELD_ITEMS, "keys_per_day = 5000", "\"day\"" },
    { FIELD_ITEMS, "1 + 2 million", "sum" },
    { FIELD_ITEMS, "300 + million", "\"million\"" },
    { FIELD_ITEMS, "2M-1M", "range" },
    { FIELD_ITEMS, "2-5%", "range" },
    { FIELD_HASHES, "hash_k = 7", "\"k\"" },
    { FIELD_SEED, "0x10", "hexadecimal" },
    { FIELD_RATE, "success_rate=0.99", "\"success\"" },
    { FIELD_RATE, "0.1% accuracy", "\"accuracy\"" },
    { FIELD_RATE, "1% false negatives", "\"false\"" },
    { FIELD_RATE, "1/100 - 1/1000", "range" },
    { FIELD_RATE, "0.1 + 0.2%", "sum" },
    { FIELD_RATE, "0.1%/1%", "two percentages" },
    { FIELD_BUDGET, "64MB per host", "\"host\"" },
    { FIELD_BUDGET, "64MB each", "\"each\"" },
    { FIELD_BUDGET, "64MB per key", "for the filter" },
    { FIELD_BUDGET, "at least 1GB", "\"at\"" },
    { FIELD_MEMORY, "max_bytes_per_host=4096", "\"host\"" },
    { FIELD_MEMORY, "maxmemory 1073741824", "bits or bytes" },
    { FIELD_MEMORY, "size_mb = 2GB", "two units" },
    { FIELD_MEMORY, "bits_per_key = 10 bits", "two units" },
    { FIELD_KEY_SIZE, "16n", "\"n\"" },
};

START_TEST(a_refusal_names_its_cause)
{
    struct value value;
    struct sentence problem;
    ck_assert(!field_read(refused[_i].id, refused[_i].typed, &value, &problem));
    assert_contains(problem.s, refused[_i].cause);
}
END_TEST

static const struct {
    enum field_id id;
    const char *pieces[6]; /* a word may be added before or after any of them */
} valid[] = {
    { FIELD_ITEMS, { "50" } },
    { FIELD_ITEMS, { "about ", "2.5 ", "million ", "keys" } },
    { FIELD_ITEMS, { "40 ", "* ", "25", "M" } },
    { FIELD_ITEMS, { "50M ", "+ ", "20", "%" } },
    { FIELD_ITEMS, { "expected", "_keys ", "= ", "5000", "; ", "// ids" } },
    { FIELD_RATE, { "0.01" } },
    { FIELD_RATE, { "1 ", "in ", "2", "M" } },
    { FIELD_RATE, { "error", "_rate", ": ", "0.001" } },
    { FIELD_MEMORY, { "4096" } },
    { FIELD_MEMORY, { "64 ", "MiB" } },
    { FIELD_MEMORY, { "10 ", "bits ", "per ", "key" } },
    { FIELD_MEMORY, { "max", "_size", "_kib", "=", "4096" } },
};

/* What a word does in English: it multiplies the value by this, or it cannot be passed over. */
#define NO_READING 0
static const struct {
    const char *words;
    double factor;
} meanings[] = {
    { "keys users rows total about roughly distinct expected filter of max", 1 },
    { "thousand", 1e3 },
    { "million millions", 1e6 },
    { "bn billion", 1e9 },
    { "percent", 0.01 },
    { "bytes", 8 },
    { "MB megabytes", 8e6 },
    { "milion millon bilion billon thousnd trilion lakhz Mkeys kitems GBs/s Mbps bitz",
      NO_READING },
    { "dozen dozens half twice squared pairs grand score gross halves tens zillions", NO_READING },
    { "not minus plus except daily hourly days hosts nodes each apiece success miss", NO_READING },
    { "nibbles blocks sectors cents tenths Ms/s true negative banana walrus the", NO_READING },
};

static struct text random_word(uint64_t *seed, const char *words)
{
    const char *word = words + random_below(seed, strlen(words));
    while (word > words && word[-1] != ' ')
        word--;
    return text_of("%.*s", (int)strcspn(word, " "), word);
}

START_TEST(an_added_word_never_changes_a_value_silently)
{
    static const char *const gaps[] = { "", " ", " ", "_", "-", " per ", "/" };
    uint64_t seed = seed_from_environment();
    size_t count = 0;
    while (count < COUNT_OF(valid[_i].pieces) && valid[_i].pieces[count])
        count++;
    for (int trial = 0; trial < 3000; trial++) {
        const size_t kind = random_below(&seed, COUNT_OF(meanings));
        const size_t place = random_below(&seed, count + 1);
        /* "per" and "/" would give a known word another meaning. */
        const char *before = gaps[random_below(&seed, meanings[kind].factor > 0 ? 5 : 7)];
        const struct text word = random_word(&seed, meanings[kind].words);
        struct sentence plain = { "" };
        struct sentence typed = { "" };
        for (size_t i = 0; i <= count; i++) {
            if (i == place)
                sentence_add(&typed, "%s%s%s", before, word.s, gaps[random_below(&seed, 2)]);
            sentence_add(&typed, "%s", i < count ? valid[_i].pieces[i] : "");
            sentence_add(&plain, "%s", i < count ? valid[_i].pieces[i] : "");
        }
        const struct value original = read_or_fail(valid[_i].id, plain.s);
        struct value value;
        struct sentence problem;
        if (!field_read(valid[_i].id, typed.s, &value, &problem))
            continue;
        const double factor = value_number(value) / value_number(original);
        const double meant = strstr(plain.s, word.s) ? 1 : meanings[kind].factor; /* said twice */
        ck_assert_msg(value.per_item == original.per_item && fabs(factor - meant) < 1e-9 * factor,
                      "\"%s\" is %g times \"%s\"", typed.s, factor, plain.s);
    }
}
END_TEST

START_TEST(a_share_is_the_double_that_a_library_reads)
{
    uint64_t seed = 7;
    for (int i = 0; i < 4000; i++) {
        const struct text typed = text_of("%.*e", i % 20, random_scale(&seed, 1e-29, 0.9));
        ck_assert_msg(read_or_fail(FIELD_RATE, typed.s).real == strtod(typed.s, NULL), "%s",
                      typed.s);
    }
}
END_TEST

static struct value random_value(uint64_t *seed, enum field_id id)
{
    const bool per_item = id == FIELD_MEMORY && random_below(seed, 3) == 0;
    if (per_item)
        return (
            struct value){ .real = random_scale(seed, 0.1, 900), .given = true, .per_item = true };
    const double number = random_scale(seed, fields[id].least, fields[id].most);
    const double rounded = strtod(text_of("%.*e", (int)random_below(seed, 17), number).s, NULL);
    const double kept = rounded < fields[id].most ? rounded : number;
    return fields[id].measure == MEASURE_SHARE
               ? value_of_share(kept)
               : value_of_count((uint64_t)kept - (kept > 1e17 ? random_below(seed, 99) : 0));
}

START_TEST(what_is_shown_reads_back)
{
    uint64_t seed = 5;
    for (int i = 0; i < 4000; i++) {
        const enum field_id id = (enum field_id)(FIELD_ITEMS + i % 4);
        const struct value value = random_value(&seed, id);
        ck_assert_msg(same_value(read_or_fail(id, field_text(id, value).s), value), "%s",
                      field_text(id, value).s);
        ck_assert(same_value(read_or_fail(id, field_argument(id, value).s), value));
    }
}
END_TEST

START_TEST(a_step_back_undoes_a_step)
{
    uint64_t seed = 6;
    for (int i = 0; i < 2000; i++) {
        const enum field_id id = (enum field_id)(FIELD_ITEMS + i % 4);
        struct anchors anchors = { 0 };
        struct value value = random_value(&seed, id);
        for (int step = 0; step < 4; step++) {
            const struct stride there = { random_below(&seed, 2) ? 1 : -1,
                                          random_below(&seed, 3) == 0 };
            const struct value moved = field_step(id, &anchors, value, there);
            if (same_value(moved, value))
                break;
            struct anchors copy = anchors;
            const struct value back =
                field_step(id, &copy, moved, (struct stride){ -there.direction, there.tenfold });
            ck_assert_msg(same_value(back, value), "%s to %s to %s", field_text(id, value).s,
                          field_text(id, moved).s, field_text(id, back).s);
            value = moved;
        }
    }
}
END_TEST

START_TEST(counts_keep_every_digit)
{
    ck_assert_uint_eq(read_or_fail(FIELD_SEED, "18446744073709551615").count, UINT64_MAX);
    ck_assert_uint_eq(read_or_fail(FIELD_MEMORY, "4611686018427387903").count, MAX_BITS - 1);
    ck_assert_uint_eq(read_or_fail(FIELD_MEMORY, "3^39").count, 4052555153018976267);
    ck_assert_str_eq(format_shortest(decimal_value(60, -37)).s, "6e-36");
}
END_TEST

START_TEST(rounding_never_crosses_a_boundary)
{
    ck_assert_str_eq(format_size(1198133).s, "1.14 MiB");
    ck_assert_str_eq(format_size_decimal(1198133).s, "1.20 MB");
    ck_assert_str_eq(format_size(1048575).s, "1.00 MiB");
    ck_assert_str_eq(format_size(1023 * 1024).s, "1023 KiB");
    ck_assert_str_eq(format_count_words(999999).s, "1 million");
    ck_assert_str_eq(format_rate(0.999999).s, ">99.99%");
    ck_assert_str_eq(format_rate(1).s, "100%");
    ck_assert_str_eq(format_rate(0).s, "0%");
    ck_assert_str_eq(format_rate(1e-300).s, "< 1e-300");
    ck_assert_str_eq(format_rate(1.23456e-7).s, "1.235e-7");
    ck_assert_str_eq(format_estimate(0.010449).s, "~1.0%");
    ck_assert_str_eq(format_estimate(0.9999).s, "~100%");
    ck_assert_str_eq(format_odds(0.0100392).s, "1 in 99.6");
    ck_assert_str_eq(format_count((wide_count)1 << 70).s, "1,180,591,620,717,411,303,424");
}
END_TEST

void add_number_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_reference_row_reads_or_is_refused, 0, 2);
    ADD_FOR_EACH(tests, other_spellings_read_the_same, accepted);
    ADD_FOR_EACH(tests, a_refusal_names_its_cause, refused);
    ADD_FOR_EACH(tests, an_added_word_never_changes_a_value_silently, valid);
    tcase_add_test(tests, a_share_is_the_double_that_a_library_reads);
    tcase_add_test(tests, what_is_shown_reads_back);
    tcase_add_test(tests, a_step_back_undoes_a_step);
    tcase_add_test(tests, counts_keep_every_digit);
    tcase_add_test(tests, rounding_never_crosses_a_boundary);
}
