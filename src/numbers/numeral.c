#include "numbers/numeral.h"

#include "numbers/vocabulary.h"
#include "text/utf8.h"

#include <math.h>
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

/* The ASCII that a character from a word processor or a web page stands for, or "". */
static struct text plain_form(uint32_t character)
{
    static const struct {
        uint32_t character;
        const char *plain;
    } forms[] = {
        { U'−', "-" },
        { U'–', "-" },
        { U'‑', "-" },
        { U'’', "'" },
        { U'×', "*" },
        { U'·', "*" },
        { U'⋅', "*" },
        { U'∗', "*" },
        { U'÷', "/" },
        { U'⊕', " xor " },
        { U'≤', "<" },
        { U'≥', ">" },
        { U'≈', "~" },
        { U'⌊', " floor(" },
        { U'⌋', ")" },
        { U'‰', " permille" },
        { U'百', " hundred" },
        { U'千', " thousand" },
        { U'万', " myriad" },
        { U'萬', " myriad" },
        { U'亿', " hundred million" },
        { U'億', " hundred million" },
    };
    if (character >= ' ' && character < 0x7F)
        return (struct text){ { (char)character } };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (forms[i].character == character)
            return text_of("%s", forms[i].plain);
    }
    if (character == 0xA0 || character == 0x202F || character == 0x3000 ||
        (character >= 0x2000 && character <= 0x200A) || (character >= '\t' && character <= '\r'))
        return text_of(" ");
    if (character >= 0xFF01 && character <= 0xFF5E) /* full-width forms */
        return text_of("%c", (int)(character - 0xFF01 + '!'));
    if (character >= U'₀' && character <= U'₉')
        return text_of("%c", (int)(character - U'₀' + '0'));
    return (struct text){ { (char)superscript_of(character) } };
}

bool numeral_tidy(const char *typed, struct text *tidy, struct sentence *problem)
{
    size_t length = 0;
    bool raised = false;
    for (int count = 0; *typed; count++) {
        const uint32_t character = utf8_next(&typed);
        const struct text plain = plain_form(character);
        if (count >= FIELD_MAX_CHARACTERS || length + strlen(plain.s) > FIELD_MAX_CHARACTERS)
            return REFUSE(problem, "That is too long: the limit is 64 characters.");
        if (!plain.s[0])
            return REFUSE(problem, "The character U+%04X has no place in a number.", character);
        if (superscript_of(character) && !raised)
            tidy->s[length++] = '^';
        raised = superscript_of(character) != 0;
        for (const char *next = plain.s; *next; next++) {
            if (*next != ' ' || (length > 0 && tidy->s[length - 1] != ' '))
                tidy->s[length++] = *next;
        }
    }
    if (length > 0 && tidy->s[length - 1] == ' ')
        length--;
    tidy->s[length] = '\0';
    return length > 0 || REFUSE(problem, "It is empty.");
}

/* Digits, with the separators between them and perhaps a decimal mark before them. */
static size_t mantissa_length(const char *text)
{
    size_t length = 0;
    while (is_digit(text[length]) || (text[length] && is_digit(text[length + 1]) &&
                                      strchr(length > 0 ? ".,_' " : ".,", text[length])))
        length++;
    return length;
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
        return *text ? REFUSE(problem, "A number should come in place of \"%s\".", word_at(text).s)
                     : REFUSE(problem, "A number should come last.");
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

/* The e-6 of 1e-6. */
static bool scan_exponent(const char **cursor, struct numeral *numeral)
{
    const char *text = *cursor;
    if (*text != 'e' && *text != 'E')
        return false;
    const int sign = text[1] == '-' ? -1 : 1;
    text += text[1] == '-' || text[1] == '+' ? 2 : 1;
    if (!is_digit(*text))
        return false;
    int size = 0;
    for (; is_digit(*text); text++)
        size = min_int(size * 10 + (*text - '0'), MAX_EXPONENT);
    numeral->exponent += sign * size;
    *cursor = text;
    return true;
}

static struct precise value_at(const struct numeral *numeral, int exponent)
{
    struct precise digits = precise_of(0);
    for (const char *digit = numeral->digits; *digit; digit++)
        digits = precise_plus(precise_scaled(digits, 1), precise_of(*digit - '0'));
    const int tens = digits.high > 0 ? (int)log10(digits.high) : 0;
    return precise_scaled(digits, clamp_int(exponent, -MOST_TENS - tens, MOST_TENS - tens));
}

bool numeral_scan(const char **cursor, struct numeral *numeral, struct sentence *problem)
{
    *numeral = (struct numeral){ .scaled = false };
    if (take_prefix(cursor, "0x"))
        return REFUSE(problem, "\"0x%s\" is hexadecimal. Type it in decimal.", *cursor);
    if (!scan_mantissa(cursor, numeral, problem))
        return false;
    const char *rest = *cursor;
    numeral->scaled = scan_exponent(cursor, numeral) ||
                      (take_prefix(&rest, "x *") && take_prefix(&rest, "10^ 10**"));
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
    *value = value_at(numeral, exponent);
    return true;
}
