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
        { .items = 10000000, .target = 0.01, .bits = (uint64_t)classic_slipped_bits(1e7, 0.01) },
    };
    return examples[index];
}

static struct textbook start_example(struct pen *pen, int index)
{
    const struct example example = lesson_example(index);
    const uint64_t bits =
        example.bits ? example.bits : classic_bits(example.items, example.target, 0);
    pen_label(pen, STYLE_ACCENT, text_of("[%c]", FIRST_EXAMPLE_KEY + index).s, 4);
    return textbook_of(example.items, bits, example.hashes, example.target);
}

static struct textbook write_sized_example(struct pen *pen, int index)
{
    const struct textbook textbook = start_example(pen, index);
    const struct text items = format_count(textbook.items);
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s items at %s." PLAIN " m = -%s x ln(%s) / (ln 2)^2 = %s bits, or %s. With k = "
                  "%u the rate is %s.",
             format_count_words((double)textbook.items).s, format_rate(textbook.target).s, items.s,
             format_shortest(textbook.target).s, format_count(textbook.bits).s,
             format_size((double)textbook.bytes).s, textbook.hashes, format_rate(textbook.rate).s);
    return textbook;
}

void write_examples(struct pen *pen, const struct textbook *textbook)
{
    write_sized_example(pen, 0);
    const struct textbook given = start_example(pen, 1);
    pen_line(pen, STYLE_PLAIN,
             BOLD "%s bits, k = %u, %s items." PLAIN
                  " The rate is (1 - e^(-%u x %s))^%u = %s, or %s.",
             format_count_words((double)given.bits).s, given.hashes,
             format_count_words((double)given.items).s, given.hashes,
             format_shortest(1 / given.bits_per_item).s, given.hashes, format_rate(given.rate).s,
             format_odds(given.rate).s);
    const struct textbook right = write_sized_example(pen, 2);
    const struct textbook slip = start_example(pen, 3);
    pen_line(pen, STYLE_PLAIN,
             BOLD "The same, with a slip." PLAIN
                  " Some notes write m = 1.44 n ln(1/p), with ln for "
                  "log2, and get %s bits and k = %u: %s times the target.",
             format_count(slip.bits).s, slip.hashes, format_real(slip.rate / slip.target, 2).s);
    pen_end(pen);
    const struct bar bars[] = {
        { text_of("Right"), right.rate, format_rate(right.rate), false },
        { text_of("With the slip"), slip.rate, format_rate(slip.rate), false },
        { text_of("Yours"), textbook->rate, rate_in_words(textbook->rate), true },
    };
    write_bars(pen, bars, COUNT_OF(bars), 0);
}
