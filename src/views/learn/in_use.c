/* Filters in use: why anyone wants one, whether real ones obey the formula, and other kinds. */
#include "views/lab/experiment.h"
#include "views/lab/measurement.h"
#include "views/learn/parts.h"

#define URL_BYTES 80
#define LOOKUPS 1000000

static void write_entry(struct pen *pen, const char *name, const char *text)
{
    pen_label(pen, STYLE_ACCENT, name, 12);
    pen_line(pen, STYLE_PLAIN, "%s", text);
}

void write_problem(struct page *page)
{
    const struct textbook filter = example_filter(0);
    pen_line(page->pen, STYLE_PLAIN,
             "A web crawler has visited %s URLs, and asks of each link: seen before? "
             "A set of them takes " BOLD "%s" PLAIN ", at %d bytes each. A Bloom filter takes " BOLD
             "%s" PLAIN ", if it may mistake 1 new link in %.0f for an old one.",
             format_count_words((double)filter.items).s,
             format_size((double)filter.items * URL_BYTES).s, URL_BYTES,
             format_size((double)filter.bytes).s, 1 / filter.target);
    pen_end(page->pen);
}

void write_uses(struct page *page)
{
    struct pen *pen = page->pen;
    const struct textbook filter = example_filter(0);
    pen_line(pen, STYLE_PLAIN, "A query can end in four ways, and one of them never happens.");
    pen_end(pen);
    write_entry(pen, "Added key", "gets maybe   true positive    " BOLD "always" PLAIN);
    write_entry(pen, "", "gets no      false negative   " BOLD "never" PLAIN);
    write_entry(pen, "Absent key", "gets no      true negative    " BOLD "mostly" PLAIN);
    write_entry(pen, "",
                "gets maybe   false positive   " BOLD "at the rate p" PLAIN ", which you choose");
    const struct sentence question =
        sentence_of("A database reads its disk only after a maybe. With p = %s, how many reads do "
                    "a million lookups of absent keys cost?",
                    format_rate(filter.target).s);
    if (!page_asks(page, question.s))
        return;
    const double reads = LOOKUPS * filter.target;
    const struct bar bars[] = {
        { text_of("No filter "), LOOKUPS, format_count(LOOKUPS), false },
        { text_of("A filter"), reads, text_of("about %.20s", format_count((uint64_t)reads).s),
          true },
    };
    write_bars(pen, bars, COUNT_OF(bars));
    pen_end(pen);
    pen_line(
        pen, STYLE_PLAIN,
        "The disk has the last word, and a wrong maybe costs only time. So a filter belongs " BOLD
        "in front of something slow" PLAIN ", where most answers are no.");
    pen_end(pen);
    write_entry(pen, "Databases", "RocksDB and Cassandra skip the files that cannot hold a key.");
    write_entry(pen, "Analytics", "Parquet readers skip row groups; a join drops rows early.");
    write_entry(pen, "Caches", "A page is stored only once it has been asked for before.");
    write_entry(pen, "Crawlers", "Nothing checks the maybe here, so a wrong one loses a page.");
}

void write_measuring(struct page *page)
{
    static const char *const questions[HASH_SCHEME_COUNT] = {
        [HASH_IDEAL] = "With a good 64-bit hash, will the count agree with the formula?",
        [HASH_DOUBLE] = "Libraries save time by hashing only twice, and use a, a + b, a + 2b and "
                        "so on for the positions. Does this double hashing cost anything?",
        [HASH_32BIT] = "And a good hash that has only 32 bits, or 4 billion values?",
    };
    struct pen *pen = page->pen;
    const int next = HASH_IDEAL + min_int(page->reveals, HASH_SCHEME_COUNT - HASH_IDEAL);
    pen_line(pen, STYLE_PLAIN,
             "Do not take it on trust. This page builds a real filter of %s random keys, sized for "
             "%s. Then it queries absent keys, and counts the maybes.",
             format_count_words(LESSON_ITEMS).s, format_rate(LESSON_RATE).s);
    for (int scheme = page->printed ? HASH_IDEAL : max_int(next - 1, HASH_IDEAL); scheme < next;
         scheme++) {
        pen_end(pen);
        write_question(pen, questions[scheme]);
        pen_end(pen);
        measurement_write_up_to(pen, page->experiment, (enum hash_scheme)scheme);
    }
    page->reveals = 0;
    if (next < HASH_SCHEME_COUNT) {
        page_asks(page, questions[next]);
        return;
    }
    pen_end(pen);
    pen_line(pen, STYLE_GOOD,
             "The formula holds while the hash is wide enough. The next page says how wide.");
}

void write_summary(struct page *page)
{
    struct pen *pen = page->pen;
    pen_line(pen, STYLE_STRONG, "The Bloom filter");
    write_entry(pen, "Answers", "No is certain. Maybe is wrong for a share p of absent keys.");
    write_entry(pen, "Rate", "p = (1 - e^(-kn/m))^k, for n items in m bits with k hashes.");
    write_entry(pen, "Hashes", "k = (m/n) ln 2, which sets half the bits.");
    write_entry(pen, "Size", "m = -n ln p / (ln 2)^2: about 10 bits an item for 1%.");
    write_entry(pen, "It cannot", "delete a key, list its keys, or grow.");
    pen_end(pen);
    pen_line(pen, STYLE_STRONG, "When you need more");
    write_entry(pen, "Counting", "Four-bit counters can delete, in four times the space.");
    write_entry(pen, "Scalable", "When n is unknown, a full filter is followed by a larger one.");
    write_entry(pen, "Cuckoo",
                "A short hash of each key sits in one of two buckets. It can delete, and is "
                "smaller at tight rates, but refuses keys when full.");
    if (page->printed)
        return;
    pen_end(pen);
    pen_line(pen, STYLE_STRONG, "What next");
    write_entry(pen, "Enter", "Practise on the kinds of question that exams set.");
    write_entry(pen, "F6", "The Lab: fill a filter, break it, and measure your own.");
    write_entry(pen, "F5", "Designs: the other kinds of filter, sized for your n and p.");
}
