/* Bytes from a terminal to keys.  It knows the sequences of xterm, the VT100, rxvt, PuTTY, tmux
 * and the Linux console at once, because TERM is so often wrong, and those of the terminal's own
 * entry before them.  It swallows all others. */
#ifndef TERM_DECODER_H
#define TERM_DECODER_H

#include "state/event.h"

enum decoder_state {
    DECODER_IDLE,
    DECODER_CHARACTER,    /* within a UTF-8 sequence */
    DECODER_ESCAPE,       /* a key, unless more follows soon */
    DECODER_AFTER_ESCAPE, /* it was taken for a key, but the rest may yet arrive */
    DECODER_SEQUENCE,
    DECODER_STRING, /* a reply from the terminal, up to its terminator */
    DECODER_MOUSE,  /* a report, from a mode that another program left on */
    DECODER_PASTE
};

#define SPELT_KEY_COUNT 24

struct decoder {
    const char *own_spellings[SPELT_KEY_COUNT];
    enum decoder_state state;
    char pending[32];
    size_t length;
    bool late; /* it outlasted the Esc delay: a key's sequence is dropped, and all else was typed */
    size_t prompt_length; /* of the part that came in time */
    unsigned char erase;  /* the terminal's own erase character, or 0 */
    size_t paste_matched; /* bytes of the closing bracket seen so far */
    char pasted[TYPED_BYTES];
};

#define DECODER_MAX_EVENTS 10

/* Takes the keys of a terminfo entry, whose strings must outlast the decoder. */
void decoder_learn(struct decoder *decoder, const char *(*look_up)(const char *capability));

/* Both return how many events they stored.  Pasted text lasts until the next call. */
int decoder_feed(struct decoder *decoder, unsigned char byte,
                 struct event events[DECODER_MAX_EVENTS]);
int decoder_give_up(struct decoder *decoder, struct event events[DECODER_MAX_EVENTS]);

/* How long to wait for the next byte before giving up on it; -1 if none is awaited. */
int decoder_patience_ms(const struct decoder *decoder, int escape_delay_ms);

#endif
