/* Bytes from a terminal to keys.  It knows the sequences of xterm, the VT100, rxvt, PuTTY, tmux
 * and the Linux console at once, because TERM is so often wrong, and it swallows all others. */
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
    DECODER_PASTE
};

struct decoder {
    enum decoder_state state;
    char pending[32];
    size_t length;
    bool late;            /* the sequence is to be dropped */
    unsigned char erase;  /* the terminal's own erase character, or 0 */
    size_t paste_matched; /* bytes of the closing bracket seen so far */
    char pasted[TYPED_BYTES];
};

#define DECODER_MAX_EVENTS 2

/* Both return how many events they stored.  Pasted text lasts until the next call. */
int decoder_feed(struct decoder *decoder, unsigned char byte,
                 struct event events[DECODER_MAX_EVENTS]);
int decoder_give_up(struct decoder *decoder, struct event events[DECODER_MAX_EVENTS]);

/* How long to wait for the next byte before giving up on it; -1 if none is awaited. */
int decoder_patience_ms(const struct decoder *decoder, int escape_delay_ms);

#endif
