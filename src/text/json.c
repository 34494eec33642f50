#include "text/json.h"

#include "text/format.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

/* Written from text, because a count can pass 2^64. */
void put_count(json_object *object, const char *name, wide_count count)
{
    json_object_object_add(object, name,
                           json_object_new_double_s((double)count, format_digits(count).s));
}

void put_real(json_object *object, const char *name, double value)
{
    const struct text digits = format_shortest(value);
    const struct text text = text_of("%.40s%s", digits.s, strpbrk(digits.s, ".e") ? "" : ".0");
    json_object_object_add(object, name, json_object_new_double_s(value, text.s));
}

void put_null(json_object *object, const char *name)
{
    json_object_object_add(object, name, NULL);
}

void put_count_if(bool known, json_object *object, const char *name, wide_count count)
{
    if (known)
        put_count(object, name, count);
    else
        put_null(object, name);
}

void put_real_if(bool known, json_object *object, const char *name, double value)
{
    if (known)
        put_real(object, name, value);
    else
        put_null(object, name);
}

void put_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, text && *text ? json_object_new_string(text) : NULL);
}

void put_user_text(json_object *object, const char *name, const char *text)
{
    /* JSON must be UTF-8, so a byte that is not becomes the three of U+FFFD. */
    char *valid = malloc(3 * strlen(text) + 1);
    char *end = valid;
    while (valid && *text)
        end = utf8_put(end, utf8_next(&text));
    if (valid)
        *end = '\0';
    put_text(object, name, valid);
    free(valid);
}

void put_flag(json_object *object, const char *name, bool flag)
{
    json_object_object_add(object, name, json_object_new_boolean(flag));
}

json_object *put_object(json_object *object, const char *name)
{
    json_object *member = json_object_new_object();
    json_object_object_add(object, name, member);
    return member;
}

json_object *put_list(json_object *object, const char *name)
{
    json_object *member = json_object_new_array();
    json_object_object_add(object, name, member);
    return member;
}

json_object *append_object(json_object *list)
{
    json_object *object = json_object_new_object();
    json_object_array_add(list, object);
    return object;
}

bool json_print(json_object *object, bool spread, FILE *out)
{
    const int style = JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE |
                      (spread ? JSON_C_TO_STRING_PRETTY : 0);
    const char *text = object ? json_object_to_json_string_ext(object, style) : NULL;
    if (text)
        fputs(text, out);
    return text != NULL;
}
