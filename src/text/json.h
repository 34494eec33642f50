/* Members of JSON objects, in the forms that the manual promises. */
#ifndef TEXT_JSON_H
#define TEXT_JSON_H

#include "maths/numeric.h"

#include <json_object.h>
#include <stdbool.h>
#include <stdio.h>

/* Each puts null where the value is not known; a text is not known if it is NULL or empty. */
void put_count_if(bool known, json_object *object, const char *name, wide_count count);
void put_real_if(bool known, json_object *object, const char *name, double value);
void put_count(json_object *object, const char *name, wide_count count);
void put_real(json_object *object, const char *name, double value);
void put_text(json_object *object, const char *name, const char *text);
void put_user_text(json_object *object, const char *name, const char *text); /* in any encoding */
void put_flag(json_object *object, const char *name, bool flag);
void put_null(json_object *object, const char *name);

/* These return the new member. */
json_object *put_object(json_object *object, const char *name);
json_object *put_list(json_object *object, const char *name);
json_object *append_object(json_object *list);

/* On one line, or else `spread` over many.  False if there is no memory. */
bool json_print(json_object *object, bool spread, FILE *out);

#endif
