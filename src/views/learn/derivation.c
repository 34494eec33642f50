/* From the chance of one bit to the size of a filter, with the user's numbers. */
#include "maths/classic.h"
#include "maths/exact.h"
#include "views/learn/parts.h"

#include <math.h>
#include <string.h>

#define MOST_DIGITS 8

void write_rate(struct page *page)
{
    struct pen *pen = page->pen;
    const struct textbook *now = page->textbook;
    const struct text items = format_count(now->items);
    const struct text bits = format_count(now->bits);
    const double clear = classic_finite_clear((double)now->items, (double)now->bits, now->hashes);
    pen_line(pen, STYLE_PLAIN,
             "Ideal filter: " BOLD "n = %s" PLAIN " item%s, " BOLD "m = %s" PLAIN " bit%s and " BOLD
             "k = %u" PLAIN " hash%s.",
             items.s, plural(now->items), bits.s, plural(now->bits), now->hashes,
             now->hashes == 1 ? "" : "es");
    pen_line(pen, STYLE_PLAIN,
             "Assume that each hash picks a bit at random, " BOLD "independently" PLAIN
             " of the others.");
    if (!page_asks(page,
                   "One hash misses a given bit with chance 1 - 1/m. How often do all kn miss?"))
        return;
    pen_line(pen, STYLE_PLAIN,
             "The chances multiply, so the bit is still 0 with chance (1 - 1/m)^(kn):");
    write_step(pen, "(1 - 1/%s)^(%u x %s) %s", bits.s, now->hashes, items.s,
               now->bits > 1 ? equals_rate(clear).s : "= " BOLD "0" PLAIN);
    pen_line(pen, STYLE_PLAIN,
             "A shortcut for large m is e^(-kn/m). By that, the share set, or " BOLD "fill" PLAIN
             ", is:");
    write_step(pen, "1 - e^(-%u x %s / %s) %s", now->hashes, items.s, bits.s,
               equals_rate(now->fill).s);
    if (!page_asks(page, "An absent key tests k bits. How often are they all set?"))
        return;
    pen_line(pen, STYLE_PLAIN,
             "Another shortcut: if they are independent, the " BOLD "false-positive rate" PLAIN
             " is fill^k:");
    write_step(pen, "%s", rate_step(now).s);
    pen_line(pen, STYLE_PLAIN,
             "The two shortcuts can only understate it. The exact rate is " BOLD "%s" PLAIN ".",
             rate_in_words(now->exact_rate).s);
}

void write_best_hashes(struct page *page)
{
    struct pen *pen = page->pen;
    const struct textbook *now = page->textbook;
    pen_line(pen, STYLE_PLAIN,
             "Each hash is one more test for an absent key to fail. But each also sets more bits.");
    if (!page_asks(page, "So what does the rate do as k grows, with n and m fixed?"))
        return;
    pen_line(pen, STYLE_PLAIN, "It falls until k = (m/n) ln 2, and then it rises. Here:");
    write_step(pen, "%s", hashes_step(now).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "Hashes come whole. From 1 to %d, the exact rate is lowest at " BOLD "%u" PLAIN ".",
             MAX_HASHES, exact_best_hashes(now->items, now->bits));
}

void write_half(struct page *page)
{
    static const double shares_clear[] = { 0.1, 0.25, 0.5, 0.75, 0.9 };
    struct pen *pen = page->pen;
    pen_line(pen, STYLE_PLAIN,
             "Let q = e^(-kn/m) be the share of bits still 0. Then k = -(m/n) x ln(q), and the "
             "rate is (1 - q)^k. Take its logarithm:");
    write_step(pen, "ln(rate) = k x ln(1 - q) = -(m/n) x " BOLD "ln(q) x ln(1 - q)" PLAIN);
    if (!page_asks(page, "The larger ln(q) x ln(1 - q), the lower the rate. Which q is best?"))
        return;
    pen_line(
        pen, STYLE_PLAIN,
        "Swap q and 1 - q, and that product is the same: it is " BOLD "symmetric" PLAIN
        ". It rises to one peak, as below, so the peak is at q = 1/2. The best filter has " BOLD
        "half its bits set" PLAIN ", k = (m/n) ln 2 and a rate of (1/2)^k. With m/n = %s:",
        format_real(page->textbook->bits_per_item, 4).s);
    pen_end(pen);
    struct bar bars[COUNT_OF(shares_clear)];
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        const double q = shares_clear[i];
        const double product = log(q) * log(1 - q);
        const double rate = exp(-page->textbook->bits_per_item * product);
        bars[i] = (struct bar){ text_of("q = %.2f  product %.2f  rate", q, product), rate,
                                rate_in_words(rate), q == 0.5 };
    }
    write_bars(pen, bars, COUNT_OF(bars));
}

/* The rate, with the digits that tell it from the target; or "" if they are too many. */
static struct text told_apart(double rate, double target)
{
    for (int digits = 4; digits <= MOST_DIGITS; digits++) {
        const struct text text = format_share(rate, digits);
        if (text.s[0] != '>' && strcmp(text.s, format_share(target, digits).s) != 0)
            return text;
    }
    return text_of("%s", "");
}

static void write_rounding(struct pen *pen, uint64_t items, double target)
{
    const uint64_t bits = classic_bits(items, target, 0);
    const unsigned hashes = exact_best_hashes(items, bits);
    const struct sizing sure = exact_guarantee(items, target, 0);
    const struct text rate = told_apart(exact_rate(items, bits, hashes), target);
    if (sure.size <= bits)
        pen_write(pen, STYLE_PLAIN, "Here it does, though often it does not.");
    else
        pen_add(pen, STYLE_PLAIN,
                "No: it rests on shortcuts, and k must be whole. The best, k = %u, gives %s.",
                hashes, rate.s[0] ? rate.s : "a shade more");
    pen_line(pen, STYLE_PLAIN,
             " The fewest bits that meet the target are " BOLD "%s" PLAIN ", with k = %u.",
             format_count(sure.size).s, sure.hashes);
}

void write_size(struct page *page)
{
    struct pen *pen = page->pen;
    const uint64_t items = page->textbook->items;
    const double p = target_of(page->textbook);
    pen_line(pen, STYLE_PLAIN,
             "%s rate p = " BOLD "%s" PLAIN
             ". Put k = (m/n) ln 2 into p = (1/2)^k, and solve: " BOLD
             "m = -n ln p / (ln 2)^2" PLAIN ". Rounded up, that is",
             page->textbook->target > 0 ? "Your target is the" : "Say the target is the",
             format_share_in_full(p).s);
    write_step(pen, "%s", bits_step(items, p).s);
    const struct text each = format_real(classic_bits_per_item(p), 3);
    if (!page_asks(
            page,
            text_of("That is %s bits an item. How many for a rate ten times lower?", each.s).s))
        return;
    pen_line(pen, STYLE_PLAIN,
             "Only " BOLD "%s" PLAIN
             ": each tenfold cut costs the same %s bits. No filter of any design can go below " BOLD
             "log2(1/p)" PLAIN " bits an item; this one takes 1.44 times that:",
             format_real(classic_bits_per_item(p / 10), 3).s,
             format_real(classic_bits_per_item(0.1), 3).s);
    write_step(pen, "log2(1/%s) = " BOLD "%s" PLAIN, format_shortest(p).s,
               format_real(-log2(p), 4).s);
    if (page_asks(page, "Does the formula's size really meet the target?"))
        write_rounding(pen, items, p);
}

void write_hash_width(struct page *page)
{
    struct pen *pen = page->pen;
    const double n = (double)page->textbook->items;
    const double p = target_of(page->textbook);
    const struct text items = format_count(page->textbook->items);
    const double c = classic_collision_rate(n, 32);
    pen_line(pen, STYLE_PLAIN,
             "Most filters get all k positions from one hash of b bits. An absent key has the very "
             "hash of some added key with chance c = 1 - e^(-n/2^b). For b = 32:");
    write_step(pen, "1 - e^(-%s / 2^32) %s", items.s, equals_rate(c).s);
    if (!page_asks(page, "Can more memory turn such a key away?"))
        return;
    pen_line(
        pen, STYLE_PLAIN,
        "No: it has the same k bits, so c is a " BOLD "floor" PLAIN
        " under the rate. If the other keys pass at a rate p, that makes c + (1 - c) p in all:");
    write_step(pen, "%s + (1 - %s) x %s %s", format_share(c, 6).s, format_share(c, 6).s,
               format_share_in_full(p).s, equals_rate(c + (1 - c) * p).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "To keep the floor under a hundredth of p, b must be at least log2(100 n/p):");
    write_step(pen, "log2(100 x %s / %s) = " BOLD "%s" PLAIN, items.s, format_shortest(p).s,
               format_real(log2(100 * n / p), 4).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "Two added keys first share a hash once n nears 2^(b/2): the birthday bound.");
}
