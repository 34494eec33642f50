#include "text/format.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text text_of(const char *format, ...)
{
    struct text text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text.s, sizeof text.s, format, arguments);
    va_end(arguments);
    return text;
}

struct sentence sentence_of(const char *format, ...)
{
    struct sentence sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.s, sizeof sentence.s, format, arguments);
    va_end(arguments);
    return sentence;
}

void sentence_add(struct sentence *sentence, const char *format, ...)
{
    const size_t length = strlen(sentence->s);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence->s + length, sizeof sentence->s - length, format, arguments);
    va_end(arguments);
}

const char *plural(wide_count count)
{
    return count == 1 ? "" : "s";
}

static struct text write_count(wide_count count, bool grouped)
{
    struct text text;
    char *start = text.s + sizeof text.s - 1;
    *start = '\0';
    for (int written = 0; written == 0 || count > 0; written++, count /= 10) {
        if (grouped && written > 0 && written % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + count % 10);
    }
    memmove(text.s, start, strlen(start) + 1);
    return text;
}

struct text format_digits(wide_count count)
{
    return write_count(count, false);
}

struct text format_count(wide_count count)
{
    return write_count(count, true);
}

/* A rounded number as d.ddd times 10^exponent.  Moving its point is exact, as scaling is not. */
struct decimal {
    char digits[24];
    int length, exponent;
};

static struct decimal decimal_of(double value, int digits)
{
    const struct text scientific = text_of("%.*e", digits - 1, fabs(value));
    struct decimal decimal = { .length = 0 };
    const char *next = scientific.s;
    for (; *next && *next != 'e'; next++) {
        if (*next != '.')
            decimal.digits[decimal.length++] = *next;
    }
    decimal.exponent = *next ? (int)strtol(next + 1, NULL, 10) : 0;
    return decimal;
}

/* A half rounds up, as it does by hand.  Without the nudge, 1.125 would become 1.12. */
static struct decimal round_to(double value, int digits)
{
    return decimal_of(value * (1 + DBL_EPSILON), digits);
}

static struct decimal trimmed(struct decimal decimal)
{
    while (decimal.length > 1 && decimal.digits[decimal.length - 1] == '0')
        decimal.digits[--decimal.length] = '\0';
    return decimal;
}

static struct decimal shortest(double value)
{
    int digits = 15;
    while (digits < 17 && strtod(text_of("%.*e", digits - 1, value).s, NULL) != value)
        digits++;
    return trimmed(decimal_of(value, digits));
}

/* The number times 10^shift, without an exponent. */
static struct text write_plain(struct decimal decimal, int shift, const char *suffix)
{
    const int top = decimal.digits[0] == '0' ? 0 : decimal.exponent + shift;
    struct text text;
    char *end = text.s;
    for (int place = max_int(top, 0); place >= min_int(0, top - decimal.length + 1); place--) {
        if (place == -1)
            *end++ = '.';
        const int index = top - place;
        *end++ = (char)(index >= 0 && index < decimal.length ? decimal.digits[index] : '0');
    }
    memcpy(end, suffix, strlen(suffix) + 1);
    return text;
}

static struct text write_scientific(struct decimal decimal)
{
    return write_plain(decimal, -decimal.exponent, text_of("e%d", decimal.exponent).s);
}

struct text format_real(double value, int digits)
{
    const struct decimal decimal = trimmed(round_to(value, digits));
    if (decimal.exponent < -4 || decimal.exponent > 8)
        return write_scientific(decimal);
    if (decimal.exponent >= digits)
        return format_count((wide_count)round(value));
    return write_plain(decimal, 0, "");
}

struct text format_shortest(double value)
{
    const struct decimal decimal = shortest(value);
    return decimal.exponent < -6 || decimal.exponent > 15 ? write_scientific(decimal)
                                                          : write_plain(decimal, 0, "");
}

static struct text write_scaled(double count, const char *const names[5])
{
    const struct decimal decimal = trimmed(round_to(count, 3));
    const int group = decimal.exponent / 3;
    if (group > 5 || decimal.exponent < -4)
        return write_scientific(decimal);
    return group > 0 ? write_plain(decimal, -3 * group, names[group - 1])
                     : write_plain(decimal, 0, "");
}

struct text format_count_words(double count)
{
    static const char *const names[] = { " thousand", " million", " billion", " trillion",
                                         " quadrillion" };
    return write_scaled(count, names);
}

struct text format_count_short(double count)
{
    static const char *const names[] = { "k", "M", "bn", "tn", "e15" };
    return write_scaled(count, names);
}

struct text format_bytes(wide_count bytes)
{
    return text_of("%s byte%s", format_count(bytes).s, plural(bytes));
}

static struct text write_size(double bytes, double base, bool brief)
{
    static const char prefixes[] = "KMGTPEZY";
    if (bytes < base)
        return text_of("%s B", format_real(bytes, 4).s);
    size_t prefix = 0;
    double scaled = bytes / base;
    for (; scaled >= base - 0.5 && prefixes[prefix + 1]; prefix++)
        scaled /= base;
    if (scaled >= base)
        return text_of("%s B", format_real(bytes, 3).s);

    const struct decimal decimal = round_to(scaled, scaled >= 999.5 ? 4 : 3);
    const struct text unit = base == 1024 ? text_of(" %ciB", prefixes[prefix])
                                          : text_of(" %cB", prefix ? prefixes[prefix] : 'k');
    return write_plain(brief ? trimmed(decimal) : decimal, 0, unit.s);
}

struct text format_size(double bytes)
{
    return write_size(bytes, 1024, false);
}

struct text format_size_brief(double bytes)
{
    return write_size(bytes, 1024, true);
}

struct text format_size_decimal(double bytes)
{
    return write_size(bytes, 1000, false);
}

/* Percent down to 0.0003%: between two round rates, so that a target and a rate near it match. */
static struct text write_share(struct decimal decimal)
{
    const bool percent =
        decimal.exponent > -6 || (decimal.exponent == -6 && decimal.digits[0] >= '3');
    return percent ? write_plain(decimal, 2, "%") : write_scientific(decimal);
}

struct text format_share(double share, int digits)
{
    if (share > 0 && share <= RATE_FLOOR)
        return text_of("< 1e-300");
    const struct decimal decimal = trimmed(round_to(share, digits));
    if (share > 0 && share < 1 && decimal.exponent == 0)
        return text_of(">%s", write_share(round_to(1 - pow(10, -digits), digits)).s);
    return write_share(decimal);
}

struct text format_rate(double rate)
{
    return format_share(rate, 4);
}

struct text format_estimate(double rate)
{
    const struct decimal decimal = round_to(rate, 2);
    return rate <= RATE_FLOOR ? format_rate(rate) : text_of("~%s", write_share(decimal).s);
}

struct text format_share_in_full(double share)
{
    return write_share(shortest(share));
}

static struct text write_odds(double rate, struct text (*write_large)(double count))
{
    if (rate <= RATE_FLOOR)
        return text_of("%s", rate > 0 ? "1 in > 1e300" : "never");
    const double odds = 1 / rate;
    const bool named = odds >= 999999.5 && odds < 9.995e14;
    return text_of("1 in %s", (named ? write_large(odds) : format_real(odds, 3)).s);
}

struct text format_odds(double rate)
{
    return write_odds(rate, format_count_words);
}

struct text format_odds_short(double rate)
{
    return write_odds(rate, format_count_short);
}
