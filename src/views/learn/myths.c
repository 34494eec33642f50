/* Claims to vote on.  The facts are about one fixed filter, in which each of them shows plainly. */
#include "answer/cost.h"
#include "maths/classic.h"
#include "views/learn/parts.h"

#define RARE_HITS 0.001

struct claim {
    const char *claim;
    bool is_true;
    struct sentence fact;
};

void write_myths(struct page *page)
{
    struct pen *pen = page->pen;
    const struct textbook filter = example_filter(0);
    const struct textbook tiny = textbook_of(2, 16, 3, 0);
    const double n = (double)filter.items;
    const double m = (double)filter.bits;
    const unsigned k = filter.hashes;
    const struct claim claims[] = {
        { "More hashes always help.", false,
          sentence_of("Past (m/n) ln 2 they only fill the filter. With k = %u in place of %u, the "
                      "rate is %s.",
                      4 * k, k, format_share(classic_rate(n, m, 4 * k), 2).s) },
        { "n matters less than m and k.", false,
          sentence_of("For a given k only n/m counts, so twice the items is half the bits: a rate "
                      "of %s. And adding never fails, so nothing warns you.",
                      format_share(classic_rate(2 * n, m, k), 2).s) },
        { "A whole book takes no more room than one letter.", true,
          sentence_of("Each distinct key costs %s bits, whatever its length. A repeat sets the "
                      "same bits again, and costs nothing.",
                      format_real(filter.bits_per_item, 3).s) },
        { "At a rate of 1%, a maybe is 99% right.", false,
          sentence_of(
              "The rate counts absent keys only. If 1 query in 1,000 is for an added key, %s "
              "of the maybes are wrong.",
              format_share(cost_wrong_maybes(filter.target, RARE_HITS), 2).s) },
        { "The formula's two shortcuts make it useless.", false,
          sentence_of("It says %s, and the exact rate is %s. They part in tiny filters: with n = "
                      "2, m = 16 and k = 3, it is %s against %s.",
                      format_rate(filter.rate).s, format_rate(filter.exact_rate).s,
                      format_rate(tiny.rate).s, format_rate(tiny.exact_rate).s) },
    };
    pen_line(pen, STYLE_PLAIN, "Take the crawler's filter: %s items in %s, with k = %u, for %s.",
             format_count_words(n).s, format_size((double)filter.bytes).s, k,
             format_rate(filter.target).s);
    for (const struct claim *claim = claims; claim < claims + COUNT_OF(claims); claim++) {
        if (!page_asks(page, claim->claim))
            return;
        pen_label(pen, claim->is_true ? STYLE_ANSWER : STYLE_ALARM,
                  claim->is_true ? "  True" : "  False", 9);
        pen_line(pen, STYLE_PLAIN, "%s", claim->fact.s);
    }
}
