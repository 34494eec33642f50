#include "systems/list.h"

#include "text/names.h"

#define LIST_SYSTEM(name) &name##_system,
const struct system *const systems[SYSTEM_COUNT] = { EACH_SYSTEM(LIST_SYSTEM) };

int system_number(const struct system *system)
{
    int number = 0;
    while (systems[number] != system)
        number++;
    return number;
}

/* The system with the least gap, if that is at most `widest`.  An id wins a tie with an alias. */
static const struct system *closest(name_gap *gap, const char *text, int widest)
{
    const struct system *best = NULL;
    for (int aliases = 0; aliases < 2; aliases++) {
        for (int i = 0; i < SYSTEM_COUNT; i++) {
            const char *names = aliases ? systems[i]->aliases : systems[i]->id;
            const int least = names ? names_least_gap(gap, text, names) : NAMES_APART;
            if (least <= widest) {
                best = systems[i];
                widest = least - 1;
            }
        }
    }
    return best;
}

const struct system *system_named(const char *name)
{
    return closest(name_part_gap, name, 0);
}

const struct system *system_partly_named(const char *text)
{
    return closest(name_part_gap, text, NAMES_APART - 1);
}

const struct system *system_nearly_named(const char *text)
{
    const struct system *misspelt = closest(name_spelling_gap, text, NAMES_APART - 1);
    return misspelt ? misspelt : system_partly_named(text);
}
