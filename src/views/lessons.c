#include "views/lessons.h"

#include "answer/cost.h"
#include "lab/samples.h"
#include "lab/small_filter.h"
#include "maths/classic.h"
#include "maths/exact.h"
#include "views/widgets.h"

#include <math.h>

#define SKETCH_BITS 16U
#define SKETCH_HASHES 3U
#define SKETCH_WORDS 3U
#define RARE_HITS 0.001
#define COMMON_HITS 0.9

/* The plan as numbers to compute with, and as text to substitute. */
struct figures {
    double n, m, k, p;
    struct text items, bits, hashes, target;
};

static struct text count_text(uint64_t count)
{
    return count < 100000000000 ? format_count(count) : format_real((double)count, 4);
}

static struct figures figures_of(const struct textbook *textbook)
{
    return (struct figures){ (double)textbook->items,
                             (double)textbook->bits,
                             textbook->hashes,
                             textbook_aim(textbook),
                             count_text(textbook->items),
                             count_text(textbook->bits),
                             format_count(textbook->hashes),
                             format_rate(textbook_aim(textbook)) };
}

static struct text percent(double share)
{
    return format_share(share, 3);
}

static void formula(struct pen *pen)
{
    pen_label(pen, STYLE_PLAIN, "", pen->region.width < 40 ? 1 : 3);
}

static unsigned sketch_bits_of(uint32_t sample, char word[SAMPLE_BYTES])
{
    sample_write(word, sample);
    unsigned bits = 0;
    for (unsigned i = 0; i < SKETCH_HASHES; i++)
        bits |= 1U << hash_position(small_filter_hash(word), i, SKETCH_BITS);
    return bits;
}

/* Shows the bits of `bits`: solid where `set` has them too, else as 0. */
static void sketch_row(struct pen *pen, const char *verb, const char *word, unsigned bits,
                       unsigned set, const char *remark)
{
    pen_label(pen, STYLE_ACCENT, text_of(" %s %s", verb, word).s, 15);
    for (unsigned bit = 1; bit < 1U << SKETCH_BITS; bit *= 2) {
        const bool missing = bits & bit & ~set;
        pen_write(pen, missing ? STYLE_ALARM : STYLE_PLAIN, missing ? "0" : bits & bit ? "■" : "·");
        pen_write(pen, STYLE_PLAIN, pen->region.width >= 70 ? " " : "");
    }
    pen_line(pen, STYLE_PLAIN, " %s", remark);
}

static void write_idea(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    pen_line(pen, STYLE_PLAIN,
             "A Bloom filter remembers a set in m bits, without the items. To add an item, hash it "
             "to k positions and set them. To ask, test the same k positions.");
    pen_end(pen);
    char word[SAMPLE_BYTES];
    unsigned filter = 0;
    for (uint32_t sample = 0; sample < SKETCH_WORDS; sample++) {
        const unsigned bits = sketch_bits_of(sample, word);
        filter |= bits;
        sketch_row(pen, "add", word, bits, bits, "");
    }
    sketch_row(pen, "the", "filter", filter, filter, "");
    for (int maybe = 0; maybe < 2; maybe++) {
        uint32_t sample = SKETCH_WORDS;
        while (((sketch_bits_of(sample, word) & ~filter) == 0) != maybe)
            sample++;
        sketch_row(pen, "ask", word, sketch_bits_of(sample, word), filter,
                   maybe ? "maybe, but never added" : "definitely not");
    }
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "Bits are never cleared, so one 0 proves " BOLD "no" PLAIN ".");
    pen_line(pen, STYLE_PLAIN,
             "But other items may have set all k bits, so yes is only " BOLD "maybe" PLAIN ".");
    pen_write(pen, STYLE_PLAIN,
              sentence_of("Your filter puts n = " BOLD "%s" PLAIN " items ", now.items.s).s);
    pen_line(pen, STYLE_PLAIN, "in m = " BOLD "%s" PLAIN " bits, with k = " BOLD "%s" PLAIN ".",
             now.bits.s, now.hashes.s);
}

static void write_outcomes(struct pen *pen, const struct textbook *textbook)
{
    pen_label(pen, STYLE_ACCENT, "A member", 12);
    pen_line(pen, STYLE_PLAIN, "hears maybe   true positive    " BOLD "always" PLAIN);
    pen_label(pen, STYLE_ACCENT, "", 12);
    pen_line(pen, STYLE_PLAIN, "hears no      false negative   " BOLD "never" PLAIN);
    pen_label(pen, STYLE_ACCENT, "A stranger", 12);
    pen_line(pen, STYLE_PLAIN, "hears no      true negative    " BOLD "%s" PLAIN,
             format_share(1 - textbook->rate, 5).s);
    pen_label(pen, STYLE_ACCENT, "", 12);
    pen_line(pen, STYLE_PLAIN, "hears maybe   false positive   " BOLD "%s" PLAIN,
             format_rate(textbook->rate).s);
    pen_end(pen);

    const struct figures now = figures_of(textbook);
    const unsigned fewer = (textbook->hashes + 1) / 2;
    pen_line(pen, STYLE_PLAIN, "Time, space and error trade off: fix two, and the third follows.");
    pen_end(pen);
    pen_label(pen, STYLE_ACCENT, "Time, k", 12);
    pen_line(pen, STYLE_PLAIN,
             "A lookup reads up to " BOLD "%s" PLAIN " bits. Reading %u needs %s for %s.",
             now.hashes.s, fewer,
             format_size(ceil((double)classic_bits(textbook->items, now.p, fewer) / 8)).s,
             now.target.s);
    pen_label(pen, STYLE_ACCENT, "Space, m", 12);
    pen_line(pen, STYLE_PLAIN, "It takes " BOLD "%s" PLAIN ". Half of that would give %s at best.",
             format_size((double)textbook->bytes).s,
             percent(classic_rate(now.n, now.m / 2, classic_best_hashes(now.n, now.m / 2))).s);
    pen_label(pen, STYLE_ACCENT, "Error, p", 12);
    pen_line(pen, STYLE_PLAIN, "It errs at " BOLD "%s" PLAIN ". A tenth of that takes %s more.",
             format_rate(textbook->rate).s,
             format_size(ceil(now.n * classic_bits_per_item(0.1) / 8)).s);
}

static void write_rate(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    pen_line(pen, STYLE_PLAIN,
             "One hash misses a given bit with chance 1 - 1/m. After kn hashes, that bit is still "
             "0 with chance");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "(1 - 1/m)^(kn) = (1 - 1/%s)^(%s x %s) = " BOLD "%s" PLAIN,
             now.bits.s, now.hashes.s, now.items.s,
             format_rate(classic_finite_clear(now.n, now.m, now.k)).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "As m grows, (1 - 1/m)^m nears 1/e, so this is about");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "e^(-kn/m) = e^(-%s) = " BOLD "%s" PLAIN,
             format_real(now.k * now.n / now.m, 4).s,
             format_rate(classic_clear(now.n, now.m, now.k)).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "The other bits are set: that is the fill.");
    formula(pen);
    const int cells = min_int(40, pen->region.width - 16);
    for (int cell = 0; cell < cells; cell++)
        pen_write(pen, STYLE_ACCENT, cell + 0.5 < textbook->fill * cells ? "■" : "·");
    pen_line(pen, STYLE_PLAIN, "  " BOLD "%s" PLAIN, format_rate(textbook->fill).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "A stranger passes only if all k of its bits are set. So the rate is");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "(1 - e^(-kn/m))^k = %s^%s = " BOLD "%s" PLAIN,
             format_real(textbook->fill, 4).s, now.hashes.s, format_rate(textbook->rate).s);
}

static void write_best_hashes(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const struct text per_item = format_real(textbook->bits_per_item, 4);
    pen_line(pen, STYLE_PLAIN,
             "Each hash is one more test to pass, but fills the filter too. With q = e^(-kn/m) "
             "of the bits clear,");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "ln rate = -(m/n) ln q ln(1 - q)");
    pen_line(pen, STYLE_PLAIN,
             "which is least at q = 1/2, when " BOLD "half the bits are set" PLAIN ". There");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "k = (m/n) ln 2");
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "  = %s x %s = " BOLD "%s" PLAIN, per_item.s, format_real(LN2, 3).s,
             format_real(textbook->ideal_hashes, 3).s);
    pen_line(pen, STYLE_PLAIN, "and each test is a coin toss:");
    const struct text base = format_real(classic_ideal_rate(1, 1), 4);
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "rate = (1/2)^k = %s^(m/n)", base.s);
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "     = %s^%s = " BOLD "%s" PLAIN, base.s, per_item.s,
             format_rate(classic_ideal_rate(now.n, now.m)).s);
}

static void write_size(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const uint64_t bits = classic_bits(textbook->items, now.p, 0);
    const struct text base = format_real(classic_ideal_rate(1, 1), 4);
    pen_line(pen, STYLE_PLAIN, "Set p = %s^(m/n) and take logarithms:", base.s);
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "m = -n ln p / (ln 2)^2 = %s x %s / %s = " BOLD "%s" PLAIN " bits",
             now.items.s, format_real(-log(now.p), 4).s, format_real(LN2 * LN2, 4).s,
             count_text(bits).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "The cost of an item depends on the rate alone. At p = %s,",
             now.target.s);
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "m/n = %s log2(1/p) = %s ln(1/p) = " BOLD "%s" PLAIN " bits",
             format_real(classic_bits_per_item(0.5), 3).s,
             format_real(classic_bits_per_item(exp(-1)), 3).s,
             format_real(classic_bits_per_item(now.p), 3).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "m sits in the exponent, so " BOLD "doubling the bits squares the rate" PLAIN
             ", provided that k doubles too: it is like passing two filters in a row.");
    for (int times = 1; times <= 4; times *= 2) {
        formula(pen);
        pen_line(pen, STYLE_PLAIN, "%dm = %-10s k = %-6s " BOLD "%s" PLAIN, times,
                 format_size(ceil(times * now.m / 8)).s, format_count((uint64_t)(times * now.k)).s,
                 format_rate(classic_rate(now.n, times * now.m, times * now.k)).s);
    }
}

static void write_rounding(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const double below = fmax(1, fmin(floor(textbook->ideal_hashes), MAX_HASHES - 1));
    pen_line(pen, STYLE_PLAIN,
             "Bits and hashes come whole. Rounding m up costs under a bit. Rounding k leaves the "
             "bottom of the U. With m = %s and n = %s:",
             now.bits.s, now.items.s);
    pen_end(pen);
    formula(pen);
    pen_line(pen, STYLE_PLAIN, "k = %-7s" BOLD "%s" PLAIN "  (the ideal)",
             format_real(textbook->ideal_hashes, 3).s,
             format_rate(classic_ideal_rate(now.n, now.m)).s);
    for (int up = 0; up < 2; up++) {
        formula(pen);
        pen_line(pen, STYLE_PLAIN, "k = %-7.0f" BOLD "%s" PLAIN, below + up,
                 format_rate(classic_rate(now.n, now.m, below + up)).s);
    }
    pen_end(pen);
    const struct sizing sure = exact_guarantee(textbook->items, now.p, 0);
    pen_line(pen, STYLE_PLAIN,
             "So the textbook size, %s bits for %s, can miss its target. The fewest bits that "
             "really meet it are " BOLD "%s" PLAIN ", with k = %u: the guaranteed size.",
             format_count(classic_bits(textbook->items, now.p, 0)).s, now.target.s,
             format_count(sure.size).s, sure.hashes);
}

static void compare_rates(struct pen *pen, const char *form, double tiny, double present)
{
    pen_label(pen, STYLE_ACCENT, form, pen->region.width < 60 ? 2 : 26);
    pen_line(pen, STYLE_PLAIN, "%-19s" BOLD "%s" PLAIN, percent(tiny).s,
             format_share(present, 7).s);
}

static void write_exact(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    pen_line(pen, STYLE_PLAIN,
             "The standard rate cuts two corners. It swaps (1 - 1/m)^m for 1/e. And it raises the "
             "mean fill to the power k, though the number of set bits X varies, and fuller "
             "filters err more than emptier ones save.");
    pen_end(pen);
    pen_label(pen, STYLE_PLAIN, "", pen->region.width < 60 ? 2 : 26);
    pen_line(pen, STYLE_QUIET, "m=16, n=2, k=3     Your filter");
    compare_rates(pen, " (1 - e^(-kn/m))^k", classic_rate(2, 16, 3), textbook->rate);
    compare_rates(pen, " (1 - (1 - 1/m)^(kn))^k", classic_finite_rate(2, 16, 3),
                  classic_finite_rate(now.n, now.m, now.k));
    compare_rates(pen, " exact: mean of (X/m)^k", exact_rate(2, 16, 3), textbook->exact_rate);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "Both shortcuts are too low, by a share that shrinks like k^2/m. At realistic sizes "
             "all three agree.");
}

struct request lesson_example(int index)
{
    const struct request examples[EXAMPLE_COUNT] = {
        { .solved = SOLVED_MEMORY, .items = 1000000, .target = 0.01 },
        { .solved = SOLVED_RATE, .items = 1000000, .bits = 10000000, .hashes = 7 },
        { .solved = SOLVED_MEMORY, .items = 10000000, .target = 0.01 },
        { .solved = SOLVED_RATE,
          .items = 10000000,
          .target = 0.01,
          .bits = (uint64_t)classic_slipped_bits(1e7, 0.01) },
    };
    return examples[index];
}

static struct textbook start_example(struct pen *pen, int index)
{
    const struct request request = lesson_example(index);
    struct textbook textbook = { 0 };
    textbook_solve(&request, &textbook);
    pen_label(pen, STYLE_ACCENT, text_of("[%c]", FIRST_EXAMPLE_KEY + index).s, 4);
    return textbook;
}

static struct textbook write_sized_example(struct pen *pen, int index)
{
    const struct textbook textbook = start_example(pen, index);
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s items at %s." PLAIN " m = -n ln p / (ln 2)^2 = %s bits, or %s. k = (m/n) ln "
                  "2 = %s, so %u; the rate is then %s.",
             format_count_words((double)textbook.items).s, format_rate(textbook.request.target).s,
             format_count(textbook.bits).s, format_size((double)textbook.bytes).s,
             format_real(textbook.ideal_hashes, 3).s, textbook.hashes,
             format_rate(textbook.rate).s);
    pen_end(pen);
    return textbook;
}

static void write_examples(struct pen *pen, const struct textbook *textbook)
{
    (void)textbook;
    write_sized_example(pen, 0);
    const struct textbook given = start_example(pen, 1);
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s bits, k = %u, %s items." PLAIN
                  " The fill is 1 - e^(-kn/m) = %s, and the rate is fill^k = %s, or %s.",
             format_count_words((double)given.bits).s, given.hashes,
             format_count_words((double)given.items).s, percent(given.fill).s,
             format_share(given.rate, 2).s, format_odds(given.rate).s);
    pen_end(pen);
    const struct textbook right = write_sized_example(pen, 2);
    const struct textbook slip = start_example(pen, 3);
    pen_line(pen, STYLE_PLAIN,
             BOLD "The same, with a slip." PLAIN
                  " Some notes write m = 1.44 n ln(1/p), with ln for log2, and get %s bits and k = "
                  "%u. That saves %s of the memory, and gives " BOLD "%s" PLAIN
                  ": %s times the target.",
             format_count(slip.bits).s, slip.hashes,
             format_share(1 - (double)slip.bits / (double)right.bits, 2).s, percent(slip.rate).s,
             format_real(slip.rate / slip.request.target, 2).s);
}

static void myth(struct pen *pen, const char *claim)
{
    pen_line(pen, STYLE_ACCENT, "\"%s\"", claim);
    formula(pen);
}

static void write_number_myths(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const double best = fmax(classic_best_hashes(now.n, now.m), round(textbook->ideal_hashes));
    myth(pen, "More hashes always help.");
    pen_line(pen, STYLE_PLAIN,
             "Only up to a point. k = %s gives %s, and k = %s gives " BOLD "%s" PLAIN ".",
             count_text((uint64_t)best).s, percent(classic_rate(now.n, now.m, best)).s,
             count_text((uint64_t)(4 * best)).s, percent(classic_rate(now.n, now.m, 4 * best)).s);
    myth(pen, "n matters less than m and k.");
    pen_line(pen, STYLE_PLAIN,
             "The formula sees only n/m. Twice the items takes the rate from %s to " BOLD "%s" PLAIN
             ", exactly as half the bits would.",
             percent(textbook->rate).s, percent(classic_rate(2 * now.n, now.m, now.k)).s);
    myth(pen, text_of("%s of all lookups are wrong, and a maybe is %s right.",
                      format_share(textbook->rate, 2).s, format_share(1 - textbook->rate, 2).s)
                  .s);
    pen_line(pen, STYLE_PLAIN,
             "The rate counts strangers only. If %s of lookups are members, " BOLD "%s" PLAIN
             " of all go wrong. If %s is a member, " BOLD "%s" PLAIN " of the maybes are wrong.",
             percent(COMMON_HITS).s, percent(cost_wrong_lookups(textbook->rate, COMMON_HITS)).s,
             format_odds(RARE_HITS).s, percent(cost_wrong_maybes(textbook->rate, RARE_HITS)).s);
    myth(pen, "The approximations make the formula useless.");
    pen_line(pen, STYLE_PLAIN,
             "It says %s, and the exact rate is " BOLD "%s" PLAIN ". Only tiny filters part ways.",
             format_share(textbook->rate, 6).s, format_share(textbook->exact_rate, 6).s);
}

static void write_usage_myths(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    myth(pen, "A full filter complains.");
    pen_line(pen, STYLE_PLAIN,
             "Adding never fails. At three times the load it silently says maybe to " BOLD
             "%s" PLAIN " of strangers.",
             percent(classic_rate(3 * now.n, now.m, now.k)).s);
    myth(pen, "Its size depends on the length of the keys.");
    pen_line(pen, STYLE_PLAIN,
             "Only hashes are kept. A short number and a whole book each cost " BOLD "%s" PLAIN
             " bits, so your filter takes %s either way.",
             format_real(textbook->bits_per_item, 3).s, format_size((double)textbook->bytes).s);
    myth(pen, "Duplicates use up capacity.");
    pen_line(
        pen, STYLE_PLAIN,
        "A repeat sets the same bits again. Add all %s items twice, and the fill is still " BOLD
        "%s" PLAIN ", not %s.",
        now.items.s, percent(textbook->fill).s, percent(classic_fill(2 * now.n, now.m, now.k)).s);
    myth(pen, "Clearing an item's bits deletes it.");
    pen_line(pen, STYLE_PLAIN,
             "Bits are shared. With chance " BOLD "%s" PLAIN
             ", one delete makes the filter deny some other member. Counters in place of bits "
             "avoid that.",
             percent(classic_delete_harm(now.n, now.m, now.k)).s);
}

const struct lesson lessons[LESSON_COUNT] = {
    { "What a Bloom filter is", write_idea, CHART_COUNT },
    { "Four outcomes, three costs", write_outcomes, CHART_COUNT },
    { "Deriving the rate", write_rate, CHART_COUNT },
    { "The best k", write_best_hashes, CHART_HASHES },
    { "Solving for m", write_size, CHART_COUNT },
    { "Rounding k and m", write_rounding, CHART_COUNT },
    { "The exact rate", write_exact, CHART_COUNT },
    [EXAMPLES_LESSON] = { "Examples: a key loads each", write_examples, CHART_COUNT },
    { "Myths about the numbers", write_number_myths, CHART_COUNT },
    { "Myths about using it", write_usage_myths, CHART_COUNT },
};
