#include "views/learn/parts.h"

#include "maths/classic.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

double target_of(const struct textbook *textbook)
{
    const double aim = textbook_aim(textbook);
    return textbook->target > 0 ? aim : fmin(strtod(text_of("%.2e", aim).s, NULL), 0.999);
}

struct text equals_rate(double rate)
{
    const struct text words = rate_in_words(rate);
    const bool is_bound = words.s[0] == '<' || words.s[0] == '>';
    return text_of("%s" BOLD "%.60s" PLAIN, is_bound ? "" : "= ", words.s);
}

struct text rate_in_words(double rate)
{
    return format_rate(fmax(rate, RATE_FLOOR));
}

struct text counted(uint64_t count, const char *noun)
{
    return text_of("%.30s %s%s", format_count(count).s, noun, plural(count));
}

struct sentence rate_step(const struct textbook *textbook)
{
    return sentence_of("(1 - e^(-%u x %s / %s))^%u %s", textbook->hashes,
                       format_count(textbook->items).s, format_count(textbook->bits).s,
                       textbook->hashes, equals_rate(textbook->rate).s);
}

struct sentence hashes_step(const struct textbook *textbook)
{
    return sentence_of("%s x ln 2 = " BOLD "%s" PLAIN, format_real(textbook->bits_per_item, 7).s,
                       format_real(textbook->ideal_hashes, 4).s);
}

struct sentence bits_step(uint64_t items, double target)
{
    return sentence_of("-%s x ln(%s) / (ln 2)^2 = " BOLD "%s" PLAIN, format_count(items).s,
                       format_shortest(target).s, counted(classic_bits(items, target, 0), "bit").s);
}

void write_step(struct pen *pen, const char *format, ...)
{
    struct sentence step;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(step.s, sizeof step.s, format, arguments);
    va_end(arguments);
    pen_label(pen, STYLE_PLAIN, "", pen->region.width < 50 ? 1 : 3);
    pen->indent += 2;
    pen_line(pen, STYLE_PLAIN, "%s", step.s);
}

void write_question(struct pen *pen, const char *question)
{
    pen_label(pen, STYLE_ACCENT, "▸", 2);
    pen_line(pen, STYLE_STRONG, "%s", question);
}

bool page_asks(struct page *page, const char *question)
{
    pen_end(page->pen);
    write_question(page->pen, question);
    page->pending = page->reveals-- <= 0;
    if (page->pending)
        pen_line(page->pen, STYLE_ACCENT, "  " REVEAL_HINT);
    return !page->pending;
}
