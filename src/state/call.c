#include "state/call.h"

#include <string.h>

struct sentence call_for(const struct setting *setting)
{
    const struct system *system = setting->system;
    struct sentence call = { "" };
    for (const char *next = system->call; *next;) {
        const bool slot = next[0] == '{' && next[1] && next[2] == '}';
        const int literal = 1 + (int)strcspn(next + 1, "{");
        if (!slot)
            sentence_add(&call, "%.*s", literal, next);
        else if (next[1] == 'n')
            sentence_add(&call, "%s", format_digits(setting->items).s);
        else if (next[1] == 'p')
            sentence_add(&call, "%s", format_shortest(setting->knob).s);
        else if (setting->growth)
            sentence_add(&call, "%s%s", system->chain->growth_syntax,
                         format_digits(setting->growth).s);
        next += slot ? 3 : literal;
    }
    return call;
}
