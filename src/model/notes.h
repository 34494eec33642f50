/* What a user should know about a plan, most important first. */
#ifndef MODEL_NOTES_H
#define MODEL_NOTES_H

#include "maths/plan.h"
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

void notes_for(const struct plan *plan, struct notes *notes);

#endif
