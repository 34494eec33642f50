/* The explorer without a terminal: options and keys in, text out.  There is one app, and each
 * returned text lasts until the next call of the same function. */
#ifndef SUPPORT_DRIVER_H
#define SUPPORT_DRIVER_H

#include "maths/textbook.h"
#include "state/app.h"
#include "support/suite.h"

#include <json.h>

extern struct app app;

/* Options are separated by spaces.  False if they are refused. */
__attribute__((format(printf, 1, 2))) bool try_options(const char *format, ...);
#define with_options(...) ck_assert(try_options(__VA_ARGS__))

void start_sized(const char *options, int columns, int rows);
void start(const char *options); /* at 80x24 */

/* Characters, and keys named in braces: "n5M{Enter}{Right}". */
void press(const char *keys);

const struct textbook *textbook_shown(void);
const char *screen(void);
const char *printed(void);
const char *command_line(void);

/* The --json output, parsed strictly. */
json_object *json(void);

/* A member by its path, such as "/guaranteed/bits"; the test fails if it is absent. */
json_object *json_at(json_object *root, const char *path);
double json_number(json_object *root, const char *path);
const char *json_text(json_object *root, const char *path); /* "" for null */

#define assert_shows(part) assert_contains(screen(), part)
#define assert_hides(part) assert_lacks(screen(), part)

#endif
