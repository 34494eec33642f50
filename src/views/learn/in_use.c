/* Filters in real systems: why, which kind, and with what hash. */
#include "maths/classic.h"
#include "maths/designs.h"
#include "views/learn/parts.h"

#include <math.h>
#include <string.h>

#define LOOKUPS 1000000

static void write_entry(struct pen *pen, const char *name, const char *text)
{
    pen_label(pen, STYLE_ACCENT, name, 11);
    pen_line(pen, STYLE_PLAIN, "%s", text);
}

void write_uses(struct pen *pen, const struct textbook *textbook)
{
    pen_line(pen, STYLE_PLAIN,
             "A filter goes in front of something slow, where most answers are no and a wrong "
             "maybe costs only time.");
    pen_end(pen);
    write_entry(pen, "Databases", "RocksDB and Cassandra skip the files that cannot hold a key.");
    write_entry(pen, "Analytics", "Parquet readers skip row groups; a join drops rows early.");
    write_entry(pen, "Caches", "A page is stored only once it has been asked for before.");
    write_entry(pen, "Crawlers", "Skip the URLs seen already. Here a wrong maybe loses a page.");
    write_entry(pen, "Networks", "Peers swap filters to learn what the other lacks.");
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN, "Slow reads for a million lookups of absent keys:");
    const double reads = LOOKUPS * textbook->exact_rate;
    const struct bar bars[] = {
        { text_of("No filter"), LOOKUPS, format_count(LOOKUPS), false },
        { text_of("Yours, %.20s", format_size((double)textbook->bytes).s), reads,
          reads < 1 ? text_of("under 1")
                    : text_of("about %.20s", format_count((uint64_t)round(reads)).s),
          true },
    };
    write_bars(pen, bars, COUNT_OF(bars), 0);
}

static struct bar design_bar(const char *id, const struct textbook *textbook)
{
    const struct design *design = designs;
    while (strcmp(design->id, id) != 0)
        design++;
    const struct design_size size = design_size_for(design, textbook);
    return (struct bar){ text_of("%s", design->name), size.out_of_range ? 0 : (double)size.bits,
                         size.out_of_range ? text_of("out of range")
                                           : format_size(ceil((double)size.bits / 8)),
                         design == designs };
}

void write_variants(struct pen *pen, const struct textbook *textbook)
{
    write_entry(pen, "Counting",
                "Each bit becomes a 4-bit counter. Choose it to delete, if memory is "
                "cheap. Delete only what was added.");
    write_entry(pen, "Scalable",
                "A full filter is followed by a larger, tighter one. Choose it if n is "
                "unknown. A lookup asks each in turn.");
    write_entry(pen, "Cuckoo",
                "A short fingerprint sits in one of two buckets. Choose it to delete "
                "in less space, or for tight rates. When full, it refuses items.");
    pen_end(pen);
    pen_line(pen, STYLE_PLAIN,
             "For %s at %s (Designs has more):", counted(textbook->items, "item").s,
             format_rate(textbook_aim(textbook)).s);
    const struct bar bars[] = { design_bar("classic", textbook), design_bar("counting", textbook),
                                design_bar("scalable", textbook), design_bar("cuckoo", textbook) };
    write_bars(pen, bars, COUNT_OF(bars), 0);
}

void write_birthday(struct pen *pen, const struct textbook *textbook)
{
    const struct figures now = figures_of(textbook);
    pen_line(pen, STYLE_PLAIN,
             "Most filters get all k positions from one hash of b bits, so keys with the same hash "
             "are the same to them. By the " BOLD "birthday bound" PLAIN ", two of n keys collide "
             "once n nears 2^(b/2): 65,536 keys, for 32 bits. A stranger collides with some member "
             "with chance 1 - e^(-n/2^b), and " BOLD "no memory lowers that" PLAIN ":");
    write_step(pen, "1 - e^(-%s / 2^32) %s", now.items.s,
               equals_rate(classic_collision_rate(now.n, 32)).s);
    pen_line(pen, STYLE_PLAIN,
             "To keep it under a hundredth of p, b must be at least log2(100 n/p):");
    write_step(pen, "log2(100 x %s / %s) = " BOLD "%s" PLAIN, now.items.s, format_shortest(now.p).s,
               format_real(log2(100 * now.n / now.p), 4).s);
    pen_end(pen);
    struct bar bars[4] = { { text_of("The rate p"), now.p, format_rate(now.p), true } };
    for (int i = 1; i < 4; i++) {
        const double collisions = classic_collision_rate(now.n, 16 * ((unsigned)i + 1));
        bars[i] = (struct bar){ text_of("%d-bit hash", 16 * (i + 1)), collisions,
                                format_rate(collisions), false };
    }
    write_bars(pen, bars, COUNT_OF(bars), 0);
}
