#include "text/numeral.h"

#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_EXPONENT 999

/* Far beyond every limit, yet two such numbers can be multiplied. */
#define MOST_TENS 140

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int superscript_of(uint32_t character)
{
    static const uint32_t digits[] = { U'⁰', U'¹', U'²', U'³', U'⁴', U'⁵', U'⁶', U'⁷', U'⁸', U'⁹' };
    for (int i = 0; i < 10; i++) {
        if (character == digits[i])
            return '0' + i;
    }
    return character == U'⁻' ? '-' : 0;
}

/* The ASCII that a character from a word processor or a web page stands for, or 0. */
static int plain_form(uint32_t character)
{
    if (character == 0xA0 || character == 0x202F || character == 0x3000 ||
        (character >= 0x2000 && character <= 0x200A) || (character >= '\t' && character <= '\r'))
        return ' ';
    if (character >= 0xFF01 && character <= 0xFF5E) /* full-width forms */
        return (int)(character - 0xFF01 + '!');
    if (character == U'−' || character == U'–' || character == U'‑')
        return '-';
    if (character == U'’')
        return '\'';
    if (character == U'×' || character == U'·')
        return 'x';
    return character >= ' ' && character < 0x7F ? (int)character : superscript_of(character);
}

bool numeral_tidy(const char *typed, struct text *tidy, struct sentence *problem)
{
    size_t length = 0;
    bool raised = false;
    for (int count = 0; *typed; count++) {
        const uint32_t character = utf8_next(&typed);
        const int plain = plain_form(character);
        if (count >= FIELD_MAX_CHARACTERS || length > FIELD_MAX_CHARACTERS)
            return REFUSE(problem, "That is too long: the limit is 64 characters.");
        if (!plain)
            return REFUSE(problem, "The character U+%04X has no place in a number.", character);
        if (superscript_of(character) && !raised)
            tidy->s[length++] = '^';
        raised = superscript_of(character) != 0;
        if (plain != ' ' || (length > 0 && tidy->s[length - 1] != ' '))
            tidy->s[length++] = (char)plain;
    }
    if (length > 0 && tidy->s[length - 1] == ' ')
        length--;
    tidy->s[length] = '\0';
    return length > 0 || REFUSE(problem, "It is empty.");
}

static const char *skip_space(const char *text)
{
    return text + (*text == ' ');
}

/* Digits, with the separators between them and a decimal mark at either end. */
static size_t mantissa_length(const char *text)
{
    size_t length = 0;
    for (;; length++) {
        const char c = text[length];
        const bool after_digit = length > 0 && is_digit(text[length - 1]);
        const bool before_digit = c && is_digit(text[length + 1]);
        const bool mark = (c == '.' || c == ',') && (after_digit || (length == 0 && before_digit));
        if (!is_digit(c) && !mark && !(after_digit && before_digit && strchr(" _'", c)))
            return length;
    }
}

/* The last '.' or ',' is the decimal mark unless it repeats; `length` if there is none. */
static size_t find_decimal_mark(const char *text, size_t length)
{
    for (size_t i = length; i-- > 0;) {
        if (text[i] == '.' || text[i] == ',')
            return memchr(text, text[i], i) ? length : i;
    }
    return length;
}

/* One kind of separator, before groups of three, or of two and then three as in 10,00,000. */
static bool is_well_grouped(const char *text, size_t length)
{
    const size_t first = strspn(text, "0123456789");
    if (first >= length)
        return true;
    const size_t width = strspn(text + first + 1, "0123456789");
    if (text[0] == '0' || (width != 2 && width != 3) || first > width)
        return false;
    size_t group = 0;
    for (size_t at = first; at < length; at += group + 1) {
        group = strspn(text + at + 1, "0123456789");
        if (text[at] != text[first] || group != (at + group + 1 >= length ? 3 : width))
            return false;
    }
    return true;
}

static bool scan_mantissa(const char **cursor, struct numeral *numeral, struct sentence *problem)
{
    const char *text = *cursor;
    const size_t length = mantissa_length(text);
    if (length == 0)
        return REFUSE(problem, "A number should come first.");
    const size_t mark = find_decimal_mark(text, length);
    bool regular = is_well_grouped(text, mark);

    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (is_digit(text[i])) {
            numeral->digits[count++] = text[i];
            numeral->exponent -= i > mark;
        } else if (i > mark) {
            regular = regular && numeral->exponent % 3 == 0;
        }
    }
    if (!regular)
        return REFUSE(problem,
                      "The digit grouping in %.*s is uneven: group in threes, or not at all.",
                      (int)length, text);
    if (mark >= 1 && mark <= 3 && length == mark + 4 && count == length - 1 && text[0] != '0')
        numeral->doubtful_mark = text[mark];
    *cursor += length;
    return true;
}

/* A signed whole number, perhaps in brackets.  Returns its end, or NULL. */
static const char *scan_exponent(const char *text, int *exponent)
{
    text = skip_space(text);
    const bool bracketed = *text == '(';
    text += bracketed;
    const int sign = *text == '-' ? -1 : 1;
    text = skip_space(text + (*text == '-' || *text == '+'));
    if (!is_digit(*text))
        return NULL;
    int size = 0;
    for (; is_digit(*text); text++)
        size = min_int(size * 10 + (*text - '0'), MAX_EXPONENT);
    *exponent = sign * size;
    return bracketed && *text != ')' ? NULL : text + bracketed;
}

/* "^6" or "**6". */
static const char *scan_power(const char *text, int *exponent)
{
    text = skip_space(text);
    if (*text == '^')
        return scan_exponent(text + 1, exponent);
    return strncmp(text, "**", 2) == 0 ? scan_exponent(text + 2, exponent) : NULL;
}

static void apply_power(struct numeral *numeral, struct precise base, int exponent)
{
    const double tens = exponent ? exponent * log10(base.high) : 0;
    if (base.high == 10)
        numeral->exponent += exponent;
    else if (fabs(tens) > MOST_TENS)
        numeral->factor =
            precise_of(base.high == 0 && tens < 0 ? 0 : pow(10, copysign(MOST_TENS, tens)));
    else
        numeral->factor = precise_power(base, exponent);
}

static struct precise value_at(const struct numeral *numeral, int exponent)
{
    struct precise digits = precise_of(0);
    for (const char *digit = numeral->digits; *digit; digit++)
        digits = precise_plus(precise_scaled(digits, 1), precise_of(*digit - '0'));
    const int tens = digits.high > 0 ? (int)log10(digits.high) : 0;
    return precise_scaled(digits, clamp_int(exponent, -MOST_TENS - tens, MOST_TENS - tens));
}

/* "e6", or "x 10^6" and the like. */
static const char *scan_scale(const char *text, struct numeral *numeral)
{
    text = skip_space(text);
    int exponent = 0;
    double base = 10;
    const char *end = NULL;
    if (*text == 'e' || *text == 'E') {
        end = scan_exponent(text + 1, &exponent);
    } else if (*text && strchr("xX*", *text) && is_digit(*skip_space(text + 1))) {
        char *after_base = NULL;
        base = (double)strtol(text + 1, &after_base, 10);
        end = scan_power(after_base, &exponent);
    }
    if (end) {
        apply_power(numeral, precise_of(base), exponent);
        numeral->scaled = true;
    }
    return end;
}

bool numeral_scan(const char **cursor, struct numeral *numeral, struct sentence *problem)
{
    const char *text = skip_space(*cursor);
    *numeral = (struct numeral){ .factor = { 1, 0 }, .negative = *text == '-' };
    text = skip_space(text + (*text == '-' || *text == '+'));
    if (!scan_mantissa(&text, numeral, problem))
        return false;

    int exponent = 0;
    const char *end = scan_power(text, &exponent);
    if (end && !numeral->doubtful_mark) {
        const struct precise base = value_at(numeral, numeral->exponent);
        *numeral =
            (struct numeral){ .digits = "1", .factor = { 1, 0 }, .negative = numeral->negative };
        apply_power(numeral, base, exponent);
    } else {
        end = scan_scale(text, numeral);
    }
    *cursor = end ? end : text;
    return true;
}

bool numeral_value(const struct numeral *numeral, enum numeral_use use, const char *unit,
                   struct precise *value, struct sentence *problem)
{
    int exponent = numeral->exponent;
    if (numeral->doubtful_mark && use != USE_PERCENT) {
        const bool whole = use == USE_WHOLE && !numeral->scaled;
        if (whole != (numeral->doubtful_mark == ',')) {
            const double grouped = value_at(numeral, 0).high;
            return REFUSE(problem, "Is that %s%s or %s%s? Type %s%s or %s%s.",
                          format_shortest(grouped / 1000).s, unit,
                          format_count((wide_count)grouped).s, unit,
                          fmod(grouped, 10) != 0 ? text_of("%.4f", grouped / 1000).s
                                                 : format_shortest(grouped / 1000).s,
                          unit, numeral->digits, unit);
        }
        exponent += whole ? 3 : 0;
    }
    const struct precise size = precise_times(value_at(numeral, exponent), numeral->factor);
    *value = numeral->negative ? precise_minus(precise_of(0), size) : size;
    return true;
}

double numeral_double(const struct numeral *numeral)
{
    return strtod(text_of("%se%d", numeral->digits, numeral->exponent).s, NULL);
}

bool numeral_has_fraction(const struct numeral *numeral)
{
    if (numeral->factor.high != 1 || numeral->doubtful_mark)
        return false;
    const int length = (int)strlen(numeral->digits);
    const char *fraction = numeral->digits + clamp_int(length + numeral->exponent, 0, length);
    return fraction[strspn(fraction, "0")] != '\0';
}
