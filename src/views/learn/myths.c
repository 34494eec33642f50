/* Common mistakes, each marked as one before it is answered. */
#include "answer/cost.h"
#include "maths/classic.h"
#include "views/learn/parts.h"

#include <math.h>

#define RARE_HITS 0.001

static void myth(struct pen *pen, const char *claim)
{
    pen_label(pen, STYLE_WARNING, "Myth", 6);
    pen_line(pen, STYLE_STRONG, "%s", claim);
    pen_label(pen, STYLE_GOOD, "Fact", 6);
}

void write_number_myths(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    const double rate = textbook->exact_rate;
    myth(pen, "More hashes always help.");
    pen_line(pen, STYLE_PLAIN, "Past (m/n) ln 2, which here is %s, they only fill the filter.",
             format_real(textbook->ideal_hashes, 3).s);
    myth(pen, "n matters less than m and k.");
    pen_line(pen, STYLE_PLAIN, "The formula sees only n/m: twice the items is half the bits.");
    myth(pen, "At a rate of 1%, a maybe is 99% right.");
    pen_line(pen, STYLE_PLAIN,
             "The rate counts strangers only. If 1 lookup in 1,000 is for a member, " BOLD
             "%s" PLAIN " of the maybes are wrong; at your rate, %s.",
             format_share(cost_wrong_maybes(0.01, RARE_HITS), 2).s,
             rate_in_words(rate > RATE_FLOOR ? cost_wrong_maybes(rate, RARE_HITS) : 0).s);
    myth(pen, "The approximations make the formula useless.");
    pen_line(pen, STYLE_PLAIN, "It fails only in tiny filters. Here it says %s, against %s.",
             rate_in_words(classic_rate(now.n, now.m, now.k)).s, rate_in_words(rate).s);
    pen_end(pen);

    const unsigned other_k =
        4 * textbook->hashes <= MAX_HASHES ? 4 * textbook->hashes : textbook->hashes / 4;
    const struct bar bars[] = {
        { text_of("Yours, k = %u", textbook->hashes), rate, rate_in_words(rate), true },
        rate_bar(text_of("With k = %u", other_k), textbook->items, textbook->bits, other_k),
        rate_bar(text_of("Twice the items"), 2 * textbook->items, textbook->bits, textbook->hashes),
    };
    write_bars(pen, bars, COUNT_OF(bars), 0);
}

void write_usage_myths(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    myth(pen, "A full filter complains.");
    pen_line(pen, STYLE_PLAIN, "Adding never fails. The rate just climbs, as below.");
    myth(pen, "Its size depends on the length of the keys.");
    pen_line(
        pen, STYLE_PLAIN,
        "Neither keys nor hashes are stored, only bits. A number and a whole book each take " BOLD
        "%s" PLAIN " of them.",
        format_real(textbook->bits_per_item, 3).s);
    myth(pen, "Duplicates use up capacity.");
    pen_line(pen, STYLE_PLAIN, "A repeat sets the same bits again. Only distinct items count.");
    myth(pen, "Clearing an item's bits deletes it.");
    pen_line(
        pen, STYLE_PLAIN,
        "Bits are shared. Here one deletion makes the filter deny another member with chance " BOLD
        "%s" PLAIN ". Counters in place of bits avoid that.",
        textbook->items > 1 ? format_estimate(classic_delete_harm(now.n, now.m, now.k)).s
                            : "0, as there is none");
    pen_end(pen);
    struct bar bars[3];
    for (unsigned times = 1; times <= COUNT_OF(bars); times++)
        bars[times - 1] =
            rate_bar(times > 1 ? text_of("%u times the load", times) : text_of("As planned"),
                     times * textbook->items, textbook->bits, textbook->hashes);
    bars[0].is_present = true;
    write_bars(pen, bars, COUNT_OF(bars), 0);
}
