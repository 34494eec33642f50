/* Worked examples, which a key loads into the fields. */
#include "maths/classic.h"
#include "views/learn/parts.h"

#include <math.h>

struct example lesson_example(int index)
{
    const struct example examples[EXAMPLE_COUNT] = {
        { .items = 1000000, .target = 0.01 },
        { .items = 1000000, .bits = 10000000, .hashes = 7 },
        { .items = 10000000, .target = 0.01 },
        { .items = 10000000, .target = 0.01, .bits = (uint64_t)ceil(1.44 * 1e7 * log(100)) },
    };
    return examples[index];
}

struct textbook example_filter(int index)
{
    const struct example example = lesson_example(index);
    const uint64_t bits =
        example.bits ? example.bits : classic_bits(example.items, example.target, 0);
    return textbook_of(example.items, bits, example.hashes, example.target);
}

static struct textbook start_example(const struct page *page, int index)
{
    const struct text label =
        page->printed ? text_of("%d.", index + 1) : text_of("[%c]", FIRST_EXAMPLE_KEY + index);
    pen_label(page->pen, STYLE_ACCENT, label.s, 4);
    return example_filter(index);
}

static void write_sized_example(const struct page *page, int index)
{
    struct pen *pen = page->pen;
    const struct textbook sized = start_example(page, index);
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s items at %s" PLAIN " take %s, with k = %u and a rate of %s.",
             format_count_words((double)sized.items).s, format_rate(sized.target).s,
             format_size((double)sized.bytes).s, sized.hashes, format_rate(sized.rate).s);
    write_step(pen, " m = %s", bits_step(sized.items, sized.target).s);
    pen_end(pen);
}

void write_examples(struct page *page)
{
    struct pen *pen = page->pen;
    write_sized_example(page, 0);
    const struct textbook given = start_example(page, 1);
    pen_line(pen, STYLE_PLAIN, BOLD "%s items in %s bits, k = %u," PLAIN " pass %s absent keys.",
             format_count_words((double)given.items).s, format_count_words((double)given.bits).s,
             given.hashes, format_odds(given.rate).s);
    write_step(pen, " rate = %s", rate_step(&given).s);
    pen_end(pen);
    write_sized_example(page, 2);
    const struct textbook slip = start_example(page, 3);
    pen_line(pen, STYLE_PLAIN,
             BOLD "The same, with a slip." PLAIN
                  " Some notes have 1.44 n ln(1/p), with ln for log2.");
    write_step(pen, " m = 1.44 x %s x ln(100) = " BOLD "%s" PLAIN, format_count(slip.items).s,
               counted(slip.bits, "bit").s);
    const double fewer = 100 - 100.0 * (double)slip.bits / (double)example_filter(2).bits;
    if (page_asks(page, text_of("That is %.0f%% fewer bits. How much worse is the rate?", fewer).s))
        pen_line(pen, STYLE_PLAIN,
                 "With its best k, %u, it is " BOLD "%s" PLAIN ": %s times the target.",
                 slip.hashes, format_rate(slip.rate).s, format_real(slip.rate / slip.target, 2).s);
}
