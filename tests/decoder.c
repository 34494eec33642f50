#include "term/decoder.h"
#include "support/suite.h"

#define PAUSE "\377" /* the decoder's patience runs out here */

static const struct {
    const char *bytes;
    uint32_t keys[6];
    const char *pasted;
} streams[] = {
    { "\033[C\033OD", { EV_RIGHT, EV_LEFT }, NULL },
    { "\033[H\033OH\033[1~\033[7~", { EV_HOME, EV_HOME, EV_HOME, EV_HOME }, NULL },
    { "\033[F\033OF\033[4~\033[8~", { EV_END, EV_END, EV_END, EV_END }, NULL },
    { "\033[1;2C\033[d", { EV_SHIFT_RIGHT, EV_SHIFT_LEFT }, NULL },
    { "\033OQ\033[13~\033[[E\033[18~", { EV_F2, EV_F3, EV_F5, EV_F7 }, NULL },
    { "\033Op\033Oy\033On\033OM", { '0', '9', '.', EV_ENTER }, NULL },
    { "\177\b\r\n", { EV_BACKSPACE, EV_BACKSPACE, EV_ENTER, EV_ENTER }, NULL },
    { "\033[1;7Qa\033[?1;2cb\033[3$c", { 'a', 'b', 'c' }, NULL },
    { "\033]11;rgb:0/0/0\033\\a\033]0;q\ab", { 'a', 'b' }, NULL },
    { "\033" PAUSE "[1;2Da", { EV_ESCAPE, 'a' }, NULL },
    { "\033" PAUSE "OAa", { EV_ESCAPE, 'a' }, NULL },
    { "\033[1" PAUSE "q", { 'q' }, NULL },
    { "\033" PAUSE "q", { EV_ESCAPE, 'q' }, NULL },
    { "\033" PAUSE "Oq", { EV_ESCAPE, 'O', 'q' }, NULL },
    { "\033" PAUSE "O" PAUSE "[", { EV_ESCAPE, 'O', '[' }, NULL },
    { "\033" PAUSE "[15q", { EV_ESCAPE, '[', '1', '5', 'q' }, NULL },
    { "\033[" PAUSE "Aa\033O" PAUSE "q", { 'a', 'q' }, NULL },
    { "\033]" PAUSE "q", { 'q' }, NULL },
    { "\033b\033f\033x\033\xc3\xa9\033\t", { EV_WORD_LEFT, EV_WORD_RIGHT, EV_BACK_TAB }, NULL },
    { "\033[M q\xb0"
      "a\033[<0;9;9Mb",
      { 'a', 'b' },
      NULL },
    { "\033\033[A", { EV_ESCAPE, EV_UP }, NULL },
    { "\xc2\xb5\xe2"
      "a\x80\xf0\x9f" PAUSE "b",
      { 0xB5, 'a', 'b' },
      NULL },
    { "\033[200~q\033[Cs\r\n\033[201~a", { EV_PASTE, 'a' }, "q\033[Cs" },
    { "\033" PAUSE "[200~q\033\033[201~", { EV_ESCAPE, EV_PASTE }, "q\033" },
    { "\033[200~5M" PAUSE "a", { EV_PASTE, 'a' }, "5M" },
};

START_TEST(bytes_become_these_keys)
{
    struct decoder decoder = { .state = DECODER_IDLE };
    size_t seen = 0;
    for (const char *byte = streams[_i].bytes; *byte; byte++) {
        struct event events[DECODER_MAX_EVENTS];
        const int count = *byte == PAUSE[0] ? decoder_give_up(&decoder, events)
                                            : decoder_feed(&decoder, (unsigned char)*byte, events);
        for (int i = 0; i < count; i++) {
            ck_assert_uint_eq(events[i].key, streams[_i].keys[seen++]);
            ck_assert_pstr_eq(events[i].pasted,
                              events[i].key == EV_PASTE ? streams[_i].pasted : NULL);
        }
    }
    ck_assert_uint_eq(streams[_i].keys[seen], 0);
}
END_TEST

void add_decoder_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, bytes_become_these_keys, streams);
}
