/* Any text is refused with a reason, or gives a value within limits that reads back the same. */
#include "inputs/fields.h"
#include "views/lab/hash_function.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *typed = strndup((const char *)data, size);
    for (enum field_id id = 0; id < FIELD_COUNT; id++) {
        struct value value;
        struct value again;
        struct sentence problem = { "" };
        if (!field_read(id, typed, &value, &problem)) {
            require(problem.s[0] && !strchr(problem.s, '\033'));
        } else if (value.given) {
            require(value.real >= 0 && value_number(value) <= fields[id].most);
            require(field_read(id, field_text(id, value).s, &again, &problem));
            require(again.count == value.count && again.real == value.real);
            require(field_read(id, field_argument(id, value).s, &again, &problem));
            require(again.count == value.count && again.real == value.real &&
                    again.per_item == value.per_item);
        }
    }
    struct hash_function function;
    struct sentence problem;
    unsigned position = 0;
    if (hash_function_read(typed, &function, &problem) &&
        hash_function_apply(&function, "-70000", 11, &position, &problem))
        require(position < 11 && hash_function_working(&function, "-70000", 11).s[0]);
    free(typed);
    return 0;
}
