/* What the terminal tells the explorer. */
#ifndef STATE_EVENT_H
#define STATE_EVENT_H

#include "numbers/numeral.h"
#include "text/utf8.h"

#include <stdint.h>

#define CONTROL(letter) ((uint32_t)(letter)&0x1F)

/* Room for one character more than a field takes, so that too much is seen to be too much. */
#define TYPED_CHARACTERS (FIELD_MAX_CHARACTERS + 1)
#define TYPED_BYTES (TYPED_CHARACTERS * UTF8_MAX_BYTES + 1)

/* A key is a Unicode character, or one of these. */
enum special_key {
    EV_NONE = 0x110000,
    EV_UP,
    EV_DOWN,
    EV_RIGHT,
    EV_LEFT,
    EV_SHIFT_RIGHT,
    EV_SHIFT_LEFT,
    EV_WORD_RIGHT,
    EV_WORD_LEFT,
    EV_PAGE_UP,
    EV_PAGE_DOWN,
    EV_HOME,
    EV_END,
    EV_TAB,
    EV_BACK_TAB,
    EV_ENTER,
    EV_ESCAPE,
    EV_BACKSPACE,
    EV_DELETE,
    EV_F1,
    EV_F2,
    EV_F3,
    EV_F4,
    EV_F5,
    EV_F6,
    EV_F7,
    EV_F8,
    EV_PASTE
};

struct event {
    uint32_t key;
    const char *pasted; /* for EV_PASTE: UTF-8, at most TYPED_BYTES with its terminator */
};

#endif
