#include "state/editor.h"

#include <string.h>

static void insert(struct editor *editor, uint32_t character)
{
    if (editor->length == TYPED_CHARACTERS)
        return;
    uint32_t *at = editor->characters + editor->caret;
    memmove(at + 1, at, (size_t)(editor->length - editor->caret) * sizeof *at);
    *at = character;
    editor->caret++;
    editor->length++;
}

static void erase(struct editor *editor, int from, int to)
{
    from = max_int(from, 0);
    to = min_int(to, editor->length);
    memmove(editor->characters + from, editor->characters + to,
            (size_t)(editor->length - to) * sizeof editor->characters[0]);
    editor->length -= to - from;
    editor->caret = from;
}

static int word_start(const struct editor *editor)
{
    int at = editor->caret;
    while (at > 0 && editor->characters[at - 1] == ' ')
        at--;
    while (at > 0 && editor->characters[at - 1] != ' ')
        at--;
    return at;
}

static int word_end(const struct editor *editor)
{
    int at = editor->caret;
    while (at < editor->length && editor->characters[at] == ' ')
        at++;
    while (at < editor->length && editor->characters[at] != ' ')
        at++;
    return at;
}

void editor_insert(struct editor *editor, const char *text)
{
    while (*text)
        insert(editor, utf8_next(&text));
}

struct typed editor_text(const struct editor *editor)
{
    struct typed typed;
    char *end = typed.s;
    for (int i = 0; i < editor->length; i++)
        end = utf8_put(end, editor->characters[i]);
    *end = '\0';
    return typed;
}

void editor_apply(struct editor *editor, struct event event)
{
    switch (event.key) {
    case EV_LEFT:
        editor->caret = max_int(editor->caret - 1, 0);
        break;
    case EV_RIGHT:
        editor->caret = min_int(editor->caret + 1, editor->length);
        break;
    case EV_WORD_LEFT:
        editor->caret = word_start(editor);
        break;
    case EV_WORD_RIGHT:
        editor->caret = word_end(editor);
        break;
    case EV_HOME:
    case CONTROL('A'):
        editor->caret = 0;
        break;
    case EV_END:
    case CONTROL('E'):
        editor->caret = editor->length;
        break;
    case EV_BACKSPACE:
        erase(editor, editor->caret - 1, editor->caret);
        break;
    case EV_DELETE:
        erase(editor, editor->caret, editor->caret + 1);
        break;
    case CONTROL('U'):
        erase(editor, 0, editor->caret);
        break;
    case CONTROL('W'):
        erase(editor, word_start(editor), editor->caret);
        break;
    case EV_PASTE:
        editor_insert(editor, event.pasted);
        break;
    default:
        if (event.key >= ' ' && event.key < EV_NONE)
            insert(editor, event.key);
    }
}
