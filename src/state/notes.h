/* What a user should know about a plan, most important first. */
#ifndef STATE_NOTES_H
#define STATE_NOTES_H

#include "maths/textbook.h"
#include "text/format.h"

#define MAX_NOTES 6

enum severity { NOTE_ALARM, NOTE_WARNING, NOTE_REMARK };

struct notes {
    int count; /* at least 1: the last note says what the figures assume */
    struct note {
        enum severity severity;
        struct sentence text;
    } list[MAX_NOTES];
};

void notes_for(const struct textbook *textbook, struct notes *notes);

#endif
