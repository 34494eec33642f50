#include "views/learn/parts.h"

#include "maths/exact.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

struct figures figures_of(const struct textbook *textbook)
{
    const double aim = textbook_aim(textbook);
    const double p = textbook->target > 0 ? aim : fmin(strtod(text_of("%.2e", aim).s, NULL), 0.999);
    return (struct figures){
        (double)textbook->items,       (double)textbook->bits,       textbook->hashes,       p,
        format_count(textbook->items), format_count(textbook->bits), format_share_in_full(p)
    };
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

struct bar rate_bar(struct text label, uint64_t items, uint64_t bits, unsigned hashes)
{
    const double rate = exact_rate_nearly(items, bits, hashes);
    return (struct bar){ label, rate, rate_in_words(rate), false };
}
