/* A one-line text editor.  It changes its struct and nothing else. */
#ifndef STATE_EDITOR_H
#define STATE_EDITOR_H

#include "state/event.h"

struct editor {
    uint32_t characters[TYPED_CHARACTERS];
    int length, caret;
};

struct typed {
    char s[TYPED_BYTES];
};

void editor_insert(struct editor *editor, const char *text);
struct typed editor_text(const struct editor *editor);

/* Applies a character, a caret key or a deleting key; any other does nothing. */
void editor_apply(struct editor *editor, struct event event);

#endif
