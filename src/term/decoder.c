#include "term/decoder.h"

#include <string.h>

#define ESC 0x1B
#define SEQUENCE_PATIENCE_MS 1000
#define PASTE_PATIENCE_MS 2000
#define LONGEST_SEQUENCE 256
#define PASTE_START "[200~"
#define PASTE_END "\033[201~"

static int emit(struct event *events, uint32_t key)
{
    events[0] = (struct event){ .key = key };
    return key != EV_NONE;
}

static void enter(struct decoder *decoder, enum decoder_state state)
{
    decoder->state = state;
    decoder->length = decoder->paste_matched = 0;
}

static void remember(struct decoder *decoder, unsigned char byte)
{
    if (decoder->length < sizeof decoder->pending - 1) {
        decoder->pending[decoder->length] = (char)byte;
        decoder->pending[decoder->length + 1] = '\0';
    }
    decoder->length++;
}

/* `sequence` is what follows Esc. */
static uint32_t key_for(const char *sequence)
{
    static const struct {
        char spellings[4][6];
        uint32_t key;
    } keys[] = {
        { { "[A", "OA" }, EV_UP },
        { { "[B", "OB" }, EV_DOWN },
        { { "[C", "OC" }, EV_RIGHT },
        { { "[D", "OD" }, EV_LEFT },
        { { "[1;2C", "O2C", "[c", "[1;5C" }, EV_SHIFT_RIGHT },
        { { "[1;2D", "O2D", "[d", "[1;5D" }, EV_SHIFT_LEFT },
        { { "[5~" }, EV_PAGE_UP },
        { { "[6~" }, EV_PAGE_DOWN },
        { { "[H", "OH", "[1~", "[7~" }, EV_HOME },
        { { "[F", "OF", "[4~", "[8~" }, EV_END },
        { { "[Z" }, EV_BACK_TAB },
        { { "[3~" }, EV_DELETE },
        { { "OM" }, EV_ENTER },
        { { "OP", "[11~", "[[A" }, EV_F1 },
        { { "OQ", "[12~", "[[B" }, EV_F2 },
        { { "OR", "[13~", "[[C" }, EV_F3 },
        { { "OS", "[14~", "[[D" }, EV_F4 },
        { { "[15~", "[[E" }, EV_F5 },
        { { "[17~" }, EV_F6 },
        { { "[18~" }, EV_F7 },
        { { "[19~" }, EV_F8 },
    };
    /* The keypad in application mode: j to y stand for * + , - . / and the digits. */
    if (sequence[0] == 'O' && sequence[1] >= 'j' && sequence[1] <= 'y')
        return (uint32_t)(sequence[1] - 'j' + '*');
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (size_t j = 0; j < COUNT_OF(keys[i].spellings); j++) {
            if (strcmp(keys[i].spellings[j], sequence) == 0)
                return keys[i].key;
        }
    }
    return EV_NONE;
}

static int feed_idle(struct decoder *decoder, unsigned char byte, struct event *events)
{
    enter(decoder, byte == ESC             ? DECODER_ESCAPE
                   : utf8_length(byte) > 1 ? DECODER_CHARACTER
                                           : DECODER_IDLE);
    if (decoder->state == DECODER_CHARACTER)
        remember(decoder, byte);
    if (byte == ESC || byte >= 0x80 || byte == 0)
        return 0;
    if (byte == '\r' || byte == '\n')
        return emit(events, EV_ENTER);
    if (byte == 0x7F || byte == '\b' || byte == decoder->erase)
        return emit(events, EV_BACKSPACE);
    return emit(events, byte == '\t' ? EV_TAB : byte);
}

static int feed_character(struct decoder *decoder, unsigned char byte, struct event *events)
{
    if ((byte & 0xC0) != 0x80)
        return feed_idle(decoder, byte, events);
    remember(decoder, byte);
    if (decoder->length < utf8_length((unsigned char)decoder->pending[0]))
        return 0;
    const char *text = decoder->pending;
    enter(decoder, DECODER_IDLE);
    return emit(events, utf8_next(&text));
}

static int feed_escape(struct decoder *decoder, unsigned char byte, struct event *events)
{
    const bool late = decoder->state == DECODER_AFTER_ESCAPE;
    if (byte == '[' || byte == 'O') {
        enter(decoder, DECODER_SEQUENCE);
        decoder->late = late;
        remember(decoder, byte);
        return 0;
    }
    if (late)
        return feed_idle(decoder, byte, events);
    if (byte == ']' || byte == 'P' || byte == '_') {
        enter(decoder, DECODER_STRING);
        return 0;
    }
    emit(events, EV_ESCAPE);
    return 1 + feed_idle(decoder, byte, events + 1);
}

static int feed_sequence(struct decoder *decoder, unsigned char byte, struct event *events)
{
    if (byte < ' ' || byte > '~' || decoder->length > LONGEST_SEQUENCE)
        return feed_idle(decoder, byte, events);
    remember(decoder, byte);
    const bool console_prefix = strcmp(decoder->pending, "[[") == 0;
    const bool rxvt_shifted = byte == '$' && decoder->length <= 4;
    if ((byte < '@' && !rxvt_shifted) || console_prefix)
        return 0;
    const bool pasting = strcmp(decoder->pending, PASTE_START) == 0;
    enter(decoder, pasting ? DECODER_PASTE : DECODER_IDLE);
    return emit(events, decoder->late ? EV_NONE : key_for(decoder->pending));
}

static void feed_string(struct decoder *decoder, unsigned char byte)
{
    const bool terminated = byte == '\a' || (decoder->paste_matched && byte == '\\');
    decoder->paste_matched = byte == ESC;
    if (terminated || ++decoder->length > LONGEST_SEQUENCE)
        enter(decoder, DECODER_IDLE);
}

static void keep_pasted(struct decoder *decoder, char byte)
{
    if (decoder->length < sizeof decoder->pasted - 1 && byte)
        decoder->pasted[decoder->length++] = byte;
}

static int end_paste(struct decoder *decoder, struct event *events)
{
    /* A copied line usually brings its line end along. */
    while (decoder->length > 0 && strchr("\r\n", decoder->pasted[decoder->length - 1]))
        decoder->length--;
    decoder->pasted[decoder->length] = '\0';
    events[0] = (struct event){ EV_PASTE, decoder->pasted };
    const bool any = decoder->length > 0;
    enter(decoder, DECODER_IDLE);
    return any;
}

static int feed_paste(struct decoder *decoder, unsigned char byte, struct event *events)
{
    if (byte != (unsigned char)PASTE_END[decoder->paste_matched]) {
        for (size_t i = 0; i < decoder->paste_matched; i++)
            keep_pasted(decoder, PASTE_END[i]);
        decoder->paste_matched = 0;
    }
    if (byte != (unsigned char)PASTE_END[decoder->paste_matched])
        keep_pasted(decoder, (char)byte);
    else if (++decoder->paste_matched == strlen(PASTE_END))
        return end_paste(decoder, events);
    return 0;
}

int decoder_feed(struct decoder *decoder, unsigned char byte,
                 struct event events[DECODER_MAX_EVENTS])
{
    switch (decoder->state) {
    case DECODER_CHARACTER:
        return feed_character(decoder, byte, events);
    case DECODER_ESCAPE:
    case DECODER_AFTER_ESCAPE:
        return feed_escape(decoder, byte, events);
    case DECODER_SEQUENCE:
        return feed_sequence(decoder, byte, events);
    case DECODER_STRING:
        feed_string(decoder, byte);
        return 0;
    case DECODER_PASTE:
        return feed_paste(decoder, byte, events);
    default:
        return feed_idle(decoder, byte, events);
    }
}

int decoder_give_up(struct decoder *decoder, struct event events[DECODER_MAX_EVENTS])
{
    if (decoder->state == DECODER_PASTE)
        return end_paste(decoder, events);
    const bool escape = decoder->state == DECODER_ESCAPE;
    enter(decoder, escape ? DECODER_AFTER_ESCAPE : DECODER_IDLE);
    return emit(events, escape ? EV_ESCAPE : EV_NONE);
}

int decoder_patience_ms(const struct decoder *decoder, int escape_delay_ms)
{
    if (decoder->state == DECODER_IDLE || decoder->state == DECODER_AFTER_ESCAPE)
        return -1;
    if (decoder->state == DECODER_PASTE)
        return PASTE_PATIENCE_MS;
    return decoder->state == DECODER_ESCAPE ? escape_delay_ms : SEQUENCE_PATIENCE_MS;
}
