/* From the chance of one bit to the size of a filter, and what the formulas leave out. */
#include "maths/classic.h"
#include "maths/exact.h"
#include "views/learn/parts.h"

#include <math.h>

void write_rate(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const unsigned k = textbook->hashes;
    pen_line(pen, STYLE_PLAIN,
             "Assume that each hash picks a bit at random, " BOLD "independently" PLAIN
             " of the others. It misses a given bit with chance 1 - 1/m, so after kn hashes that "
             "bit is still 0 with chance (1 - 1/m)^(kn):");
    write_step(pen, "(1 - 1/%s)^(%u x %s) %s", now.bits.s, k, now.items.s,
               textbook->bits > 1 ? equals_rate(classic_finite_clear(now.n, now.m, now.k)).s
                                  : "= " BOLD "0" PLAIN);
    pen_line(pen, STYLE_PLAIN,
             "For large m, (1 - 1/m)^m nears 1/e, so the fill is " BOLD "about" PLAIN
             " 1 - e^(-kn/m):");
    const struct text exponent = text_of("-%u x %.24s / %.28s", k, now.items.s, now.bits.s);
    write_step(pen, "1 - e^(%s) %s", exponent.s, equals_rate(textbook->fill).s);
    pen_line(pen, STYLE_PLAIN,
             "A stranger passes if all k of its bits are set. Treat those as independent too, "
             "which is a second approximation (page 7), and the rate is fill^k:");
    write_step(pen, "(1 - e^(%s))^%u %s", exponent.s, k, equals_rate(textbook->rate).s);
    pen_end(pen);

    struct bar bars[3];
    int count = 0;
    for (unsigned passed = 1; passed <= k; passed = passed == 2 && k > 2 ? k : passed + 1) {
        const double share = pow(textbook->fill, passed);
        bars[count++] = (struct bar){ text_of("Pass %.30s", counted(passed, "test").s), share,
                                      rate_in_words(share), passed == k };
    }
    write_bars(pen, bars, count, 1);
}

void write_best_hashes(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const struct text per_item = format_real(textbook->bits_per_item, 7);
    pen_line(pen, STYLE_PLAIN,
             "Each hash is one more test to pass, but fills the filter too. With "
             "q = e^(-kn/m) of the bits clear,");
    write_step(pen, "k = -(m/n) ln q");
    write_step(pen, "ln rate = k ln(1 - q)");
    write_step(pen, "        = -(m/n) ln q ln(1 - q)");
    pen_line(pen, STYLE_PLAIN,
             "That is least at q = 1/2, with " BOLD "half the bits set" PLAIN
             ". So k is (m/n) ln 2, "
             "and the rate is (1/2)^k:");
    write_step(pen, "%s x ln 2 = " BOLD "%s" PLAIN, per_item.s,
               format_real(textbook->ideal_hashes, 7).s);
    write_step(pen, "(1/2)^%s %s", format_real(textbook->ideal_hashes, 7).s,
               equals_rate(classic_ideal_rate(now.n, now.m)).s);
    pen_line(pen, STYLE_PLAIN,
             "Of whole k from 1 to %d, the exact rate is lowest at " BOLD "%u" PLAIN ".",
             MAX_HASHES, exact_best_hashes(textbook->items, textbook->bits));
}

static void write_target(struct pen *pen, const struct textbook *textbook)
{
    pen_write(pen, STYLE_PLAIN,
              textbook->target > 0 ? "Your target is" : "With no target, aim for");
    pen_write(pen, STYLE_PLAIN,
              sentence_of(" p = " BOLD "%s" PLAIN ". ", figures_of(textbook).target.s).s);
}

void write_size(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const double per_item = classic_bits_per_item(now.p);
    const struct text p = format_shortest(now.p);
    write_target(pen, textbook);
    pen_line(pen, STYLE_PLAIN,
             "Set p = (1/2)^k with k = (m/n) ln 2, and take logarithms, to get "
             "m = -n ln p / (ln 2)^2. Rounded up, that is");
    write_step(pen, "-%s x ln(%s) / (ln 2)^2 = " BOLD "%s" PLAIN, now.items.s, p.s,
               counted(classic_bits(textbook->items, now.p, 0), "bit").s);
    pen_line(pen, STYLE_PLAIN,
             "The bits for each item depend on the rate alone, and are about 1.44 log2(1/p):");
    write_step(pen, "-ln(%s) / (ln 2)^2 = " BOLD "%s" PLAIN, p.s, format_real(per_item, 4).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "So each tenfold cut in the rate costs the same %s bits an item, and " BOLD
             "doubling the bits squares the rate" PLAIN ", if k doubles too:",
             format_real(classic_bits_per_item(0.1), 2).s);
    pen_end(pen);

    const char *const labels[] = { "p", "p/10", "p/100", "p squared" };
    const double rates[] = { now.p, now.p / 10, now.p / 100, now.p * now.p };
    struct bar bars[COUNT_OF(rates)];
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const double each = classic_bits_per_item(rates[i]);
        bars[i] = (struct bar){ text_of("%-10s%.20s", labels[i], format_rate(rates[i]).s), each,
                                text_of("%.20s per item", format_real(each, 3).s), i == 0 };
    }
    write_bars(pen, bars, COUNT_OF(bars), 40);
}

void write_rounding(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const uint64_t bits = classic_bits(textbook->items, now.p, 0);
    const double ideal = classic_ideal_hashes(now.n, (double)bits);
    const unsigned below = (unsigned)fmax(1, fmin(floor(ideal), MAX_HASHES - 1));
    write_target(pen, textbook);
    pen_line(pen, STYLE_PLAIN, "For %s the formula gives %s, and an ideal k of",
             counted(textbook->items, "item").s, counted(bits, "bit").s);
    write_step(pen, "%s / %s x ln 2 = " BOLD "%s" PLAIN, format_count(bits).s, now.items.s,
               format_real(ideal, 4).s);
    pen_line(pen, STYLE_PLAIN,
             "But hashes come whole, and at least one, so a real filter is off the "
             "bottom of the U. The exact rates are:");
    pen_end(pen);

    const struct sizing sure = exact_guarantee(textbook->items, now.p, 0);
    const struct bar bars[] = {
        { text_of("The target"), now.p, format_rate(now.p), true },
        rate_bar(text_of("k = %u", below), textbook->items, bits, below),
        rate_bar(text_of("k = %u", below + 1), textbook->items, bits, below + 1),
    };
    write_bars(pen, bars, COUNT_OF(bars), 0);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "So the textbook size %s. The least size that meets it is " BOLD "%s" PLAIN
             ", with k = %u: the guaranteed size.",
             sure.size > bits ? "misses its target, at any k"
                              : "meets its target here, which it often does not",
             counted(sure.size, "bit").s, sure.hashes);
}

static void compare_rates(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const double finite = classic_finite_rate(now.n, now.m, now.k);
    const double rates[] = { textbook->rate, finite, textbook->exact_rate };
    const char *const forms[] = { "(1 - e^(-kn/m))^k", "(1 - (1 - 1/m)^(kn))^k",
                                  "exact: mean of (X/m)^k" };
    struct bar bars[COUNT_OF(rates)];
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        bars[i] =
            (struct bar){ text_of("%s", forms[i]), rates[i],
                          rates[i] > RATE_FLOOR ? format_share(rates[i], 6) : rate_in_words(0),
                          i == 2 };
    write_bars(pen, bars, COUNT_OF(bars), 0);
}

void write_exact(struct pen *pen, const struct textbook *textbook)
{
    const struct textbook tiny = textbook_of(2, 16, 3, 0);
    pen_line(pen, STYLE_PLAIN,
             "The standard rate cuts two corners. It swaps (1 - 1/m)^m for 1/e. And it raises the "
             "mean fill to the power k, though the number of set bits X varies, and fuller "
             "filters err more than emptier ones save. Neither can raise the rate, and both fade "
             "like k^2/m. With m = 16, n = 2 and k = 3:");
    pen_end(pen);
    compare_rates(pen, &tiny);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "In your filter:");
    compare_rates(pen, textbook);
}
