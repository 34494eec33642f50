/* What a filter does, before any formula. */
#include "maths/random.h"
#include "views/lab/samples.h"
#include "views/learn/parts.h"

#include <math.h>

#define SKETCH_WORDS 3U
#define LABEL_WIDTH 17

struct sketch {
    unsigned bits, hashes;
    uint32_t next_sample;
    char word[SAMPLE_BYTES];
};

/* The next sample word whose positions all differ, as a set of bits. */
static uint32_t next_word(struct sketch *sketch)
{
    uint32_t bits = 0;
    while ((unsigned)__builtin_popcount(bits) != sketch->hashes) {
        bits = 0;
        for (unsigned i = 0; i < sketch->hashes; i++)
            bits |= 1U << hash_position(hash_remix(7, sketch->next_sample), i, sketch->bits);
        sketch->next_sample++;
    }
    return bits;
}

/* Shows the bits of `bits`: solid where `set` has them too, else as 0. */
static void write_row(struct pen *pen, const struct sketch *sketch, struct text label,
                      uint32_t bits, uint32_t set, const char *remark)
{
    const bool roomy = pen->region.width >= LABEL_WIDTH + 2 * (int)sketch->bits + 12;
    pen_label(pen, STYLE_ACCENT, label.s, roomy ? LABEL_WIDTH : LABEL_WIDTH - 2);
    for (unsigned at = 0; at < sketch->bits; at++) {
        const bool missing = (bits & ~set) >> at & 1;
        pen_write(pen, missing ? STYLE_ALARM : STYLE_PLAIN,
                  missing          ? "0"
                  : bits >> at & 1 ? "■"
                                   : "·");
        pen_write(pen, STYLE_PLAIN, roomy ? " " : "");
    }
    pen_line(pen, STYLE_PLAIN, "%s%s", *remark ? " " : "", remark);
}

static struct text labelled(const char *verb, struct sketch *sketch)
{
    sample_write(sketch->word, sketch->next_sample - 1);
    return text_of("%s %s", verb, sketch->word);
}

/* Three words at about the plan's bits per item and k, within what a row can show. */
static void write_sketch(struct pen *pen, const struct textbook *textbook)
{
    struct sketch sketch = {
        .bits = (unsigned)fmax(12, fmin(round(SKETCH_WORDS * textbook->bits_per_item * 0.6), 24))
    };
    sketch.hashes =
        (unsigned)clamp_int((int)(textbook->hashes + 1) / 2, 2, (int)sketch.bits / 5 + 1);
    uint32_t words[SKETCH_WORDS] = { 0 };
    uint32_t filter = 0;
    for (unsigned i = 0; i < SKETCH_WORDS; i++) {
        while (__builtin_popcount((words[i] = next_word(&sketch)) & filter) > 1)
            continue;
        filter |= words[i];
        write_row(pen, &sketch, labelled("add", &sketch), words[i], words[i], "");
    }
    write_row(pen, &sketch, text_of("the filter"), filter, filter, "");
    for (int maybe = 0; maybe < 2; maybe++) {
        uint32_t bits = next_word(&sketch);
        while (((bits & ~filter) == 0) != maybe || bits == words[0] || bits == words[1] ||
               bits == words[2])
            bits = next_word(&sketch);
        write_row(pen, &sketch, labelled("ask", &sketch), bits, filter,
                  maybe ? "false maybe" : "no");
    }
}

void write_idea(struct pen *pen, const struct textbook *textbook)
{
    pen_line(pen, STYLE_PLAIN,
             "A Bloom filter remembers a set in m bits, without the items. To add an item, hash it "
             "to k positions and set them. To ask, test the same k positions.");
    pen_end(pen);
    write_sketch(pen, textbook);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "Bits are never cleared, so one 0 proves " BOLD "no" PLAIN ".");
    pen_line(pen, STYLE_PLAIN,
             "But other items may have set all k bits, so yes is only " BOLD "maybe" PLAIN ".");
    pen_line(pen, STYLE_PLAIN,
             "Your filter puts " BOLD "%s" PLAIN " in " BOLD "%s" PLAIN ", with " BOLD
             "k = %u" PLAIN ".",
             counted(textbook->items, "item").s, counted(textbook->bits, "bit").s,
             textbook->hashes);
}

void write_outcomes(struct pen *pen, const struct textbook *textbook)
{
    const double rate = textbook->exact_rate;
    pen_label(pen, STYLE_ACCENT, "A member", 12);
    pen_line(pen, STYLE_PLAIN, "hears maybe   true positive    " BOLD "always" PLAIN);
    pen_label(pen, STYLE_ACCENT, "", 12);
    pen_line(pen, STYLE_PLAIN, "hears no      false negative   " BOLD "never" PLAIN);
    pen_label(pen, STYLE_ACCENT, "A stranger", 12);
    pen_line(pen, STYLE_PLAIN, "hears no      true negative    " BOLD "the rest" PLAIN);
    pen_label(pen, STYLE_ACCENT, "", 12);
    pen_line(pen, STYLE_PLAIN, "hears maybe   false positive   " BOLD "%s" PLAIN,
             rate_in_words(rate).s);
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "A filter costs time (a lookup reads up to k bits), space (m bits) and error (that "
             "rate). Fix two, and the third follows. Here is the exact rate of the same items with "
             "one cost changed:");
    pen_end(pen);

    const uint64_t n = textbook->items;
    const uint64_t m = textbook->bits;
    const unsigned k = textbook->hashes;
    const unsigned other_k = k > 1 ? k / 2 : 2;
    const struct bar bars[] = {
        { text_of("Yours, k = %u", k), rate, rate_in_words(rate), true },
        rate_bar(text_of("%s time, k = %u", k > 1 ? "Less" : "More", other_k), n, m, other_k),
        rate_bar(text_of("Twice the space"), n, 2 * m, k),
        rate_bar(text_of("Half the space"), n, max_count(m / 2, 1), k),
    };
    write_bars(pen, bars, (int)COUNT_OF(bars) - (m < 2), 0);
}
