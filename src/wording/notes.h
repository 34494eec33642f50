/* What needs a user's attention in an answer, most important first. */
#ifndef WORDING_NOTES_H
#define WORDING_NOTES_H

#include "inputs/inputs.h"

#define MAX_NOTES 32

enum severity {
    NOTE_ALARM,
    NOTE_WARNING,
    NOTE_BESIDE_LINE, /* what the line to paste assumes, or what must be done next */
    NOTE_REMARK,
    NOTE_BACKGROUND /* a trait of the system that shapes this answer */
};

struct notes {
    int count;
    struct note {
        enum severity severity;
        struct sentence text;
    } list[MAX_NOTES];
};

PRINTF_LIKE(3) void note_add(struct notes *notes, enum severity severity, const char *format, ...);

/* In split_notes.c. */
void note_split(const struct answer *answer, struct notes *notes);
void note_reads(const struct answer *answer, struct notes *notes);

/* `remark` is on the command line, and may be empty. */
void notes_for(const struct inputs *inputs, const char *remark, struct notes *notes);

#endif
