#include "term/decoder.h"

#include <string.h>

#define ESC 0x1B
#define LATE_PATIENCE_MS 1000
#define PASTE_PATIENCE_MS 2000
#define MOUSE_REPORT_BYTES 3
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

/* A spelling is what follows Esc. */
static const struct {
    uint32_t key;
    const char *capability; /* that has the terminal's own spelling, or NULL */
    const char *spellings[4];
} keys[SPELT_KEY_COUNT] = {
    { EV_UP, "kcuu1", { "[A", "OA" } },
    { EV_DOWN, "kcud1", { "[B", "OB" } },
    { EV_RIGHT, "kcuf1", { "[C", "OC" } },
    { EV_LEFT, "kcub1", { "[D", "OD" } },
    { EV_SHIFT_RIGHT, "kRIT", { "[1;2C", "O2C", "[c", "[1;5C" } },
    { EV_SHIFT_LEFT, "kLFT", { "[1;2D", "O2D", "[d", "[1;5D" } },
    { EV_PAGE_UP, "kpp", { "[5~" } },
    { EV_PAGE_DOWN, "knp", { "[6~" } },
    { EV_HOME, "khome", { "[H", "OH", "[1~", "[7~" } },
    { EV_END, "kend", { "[F", "OF", "[4~", "[8~" } },
    { EV_BACK_TAB, "kcbt", { "[Z", "\t" } },
    { EV_DELETE, "kdch1", { "[3~" } },
    { EV_F1, "kf1", { "OP", "[11~", "[[A" } },
    { EV_F2, "kf2", { "OQ", "[12~", "[[B" } },
    { EV_F3, "kf3", { "OR", "[13~", "[[C" } },
    { EV_F4, "kf4", { "OS", "[14~", "[[D" } },
    { EV_F5, "kf5", { "[15~", "[[E" } },
    { EV_F6, "kf6", { "[17~" } },
    { EV_F7, "kf7", { "[18~" } },
    { EV_F8, "kf8", { "[19~" } },
    { EV_ENTER, NULL, { "OM" } },
    { EV_WORD_LEFT, NULL, { "b", "[1;3D", "[1;9D" } },
    { EV_WORD_RIGHT, NULL, { "f", "[1;3C", "[1;9C" } },
    { CONTROL('W'), NULL, { "\177" } },
};

void decoder_learn(struct decoder *decoder, const char *(*look_up)(const char *capability))
{
    for (size_t i = 0; i < SPELT_KEY_COUNT; i++) {
        const char *sequence = keys[i].capability ? look_up(keys[i].capability) : "";
        decoder->own_spellings[i] = sequence[0] == ESC ? sequence + 1 : NULL;
    }
}

/* The key that is spelt by what is pending, or with `just_start`, one that begins with it. */
static uint32_t find_key(const struct decoder *decoder, bool just_start)
{
    const size_t length = strlen(decoder->pending) + !just_start;
    uint32_t common = EV_NONE;
    for (size_t i = 0; i < SPELT_KEY_COUNT; i++) {
        const char *own = decoder->own_spellings[i];
        if (own && strncmp(own, decoder->pending, length) == 0)
            return keys[i].key;
        for (size_t j = 0; j < COUNT_OF(keys[i].spellings) && keys[i].spellings[j]; j++) {
            if (strncmp(keys[i].spellings[j], decoder->pending, length) == 0)
                common = keys[i].key;
        }
    }
    return common;
}

static uint32_t pending_key(const struct decoder *decoder)
{
    const uint32_t key = find_key(decoder, false);
    const char *sequence = decoder->pending;
    /* The keypad in application mode: j to y stand for * + , - . / and the digits. */
    if (key == EV_NONE && sequence[0] == 'O' && sequence[1] >= 'j' && sequence[1] <= 'y')
        return (uint32_t)(sequence[1] - 'j' + '*');
    return key;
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
    const bool introduces = byte == '[' || byte == 'O';
    if (late && !introduces)
        return feed_idle(decoder, byte, events);
    enter(decoder, introduces                                  ? DECODER_SEQUENCE
                   : byte == ']' || byte == 'P' || byte == '_' ? DECODER_STRING
                                                               : DECODER_IDLE);
    decoder->late = late;
    decoder->prompt_length = 0;
    remember(decoder, byte);
    if (introduces)
        return 0;
    /* Alt with a character means nothing, unless it is a key that we know. */
    if (byte >= ' ' || pending_key(decoder) != EV_NONE)
        return emit(events, pending_key(decoder));
    emit(events, EV_ESCAPE);
    return 1 + feed_idle(decoder, byte, events + 1);
}

/* Hands over what was taken for the rest of a late sequence, but was typed. */
static int release_typed(struct decoder *decoder, size_t length, struct event *events)
{
    int count = 0;
    length = min_count(length, sizeof decoder->pending - 1);
    for (size_t i = decoder->prompt_length; i < length && count < DECODER_MAX_EVENTS - 1; i++)
        count += emit(events + count, (unsigned char)decoder->pending[i]);
    enter(decoder, DECODER_IDLE);
    return count;
}

static bool could_be_late_key(const struct decoder *decoder, unsigned char byte)
{
    const bool in_parameters = (byte >= '0' && byte <= ';') || byte == '~' ||
                               (byte < 'a' && strchr(decoder->pending, ';'));
    return (decoder->pending[0] == '[' && in_parameters) || find_key(decoder, true) != EV_NONE;
}

static int feed_sequence(struct decoder *decoder, unsigned char byte, struct event *events)
{
    remember(decoder, byte);
    const bool out_of_place = byte < ' ' || byte > '~' || decoder->length > LONGEST_SEQUENCE;
    if (out_of_place || (decoder->late && !could_be_late_key(decoder, byte))) {
        const int count = decoder->late ? release_typed(decoder, decoder->length - 1, events) : 0;
        return count + feed_idle(decoder, byte, events + count);
    }
    const bool console_prefix = strcmp(decoder->pending, "[[") == 0;
    const bool rxvt_shifted = byte == '$' && decoder->length <= 4;
    if ((byte < '@' && !rxvt_shifted) || console_prefix)
        return 0;
    const uint32_t key = pending_key(decoder);
    enter(decoder, strcmp(decoder->pending, PASTE_START) == 0              ? DECODER_PASTE
                   : key == EV_NONE && strcmp(decoder->pending, "[M") == 0 ? DECODER_MOUSE
                                                                           : DECODER_IDLE);
    return emit(events, decoder->late ? EV_NONE : key);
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
    case DECODER_MOUSE:
        if (++decoder->length == MOUSE_REPORT_BYTES)
            enter(decoder, DECODER_IDLE);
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
    if (decoder->state == DECODER_SEQUENCE && decoder->late)
        return release_typed(decoder, decoder->length, events);
    if (decoder->state == DECODER_SEQUENCE) {
        decoder->late = true;
        decoder->prompt_length = decoder->length;
        return 0;
    }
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
    return decoder->state == DECODER_CHARACTER ||
                   (decoder->state == DECODER_SEQUENCE && decoder->late)
               ? LATE_PATIENCE_MS
               : escape_delay_ms;
}
