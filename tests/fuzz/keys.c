/* Any bytes give valid events, and none of what lies between paste brackets becomes a key. */
#include "term/decoder.h"

#include <stdlib.h>
#include <string.h>

#define PAUSE 0xFF

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct decoder decoder = { .state = DECODER_IDLE };
    for (size_t i = 0; i < size; i++) {
        const bool pasting = decoder.state == DECODER_PASTE;
        struct event events[DECODER_MAX_EVENTS];
        const int count = data[i] == PAUSE ? decoder_give_up(&decoder, events)
                                           : decoder_feed(&decoder, data[i], events);
        for (int j = 0; j < count; j++) {
            const bool pasted = events[j].key == EV_PASTE;
            if (events[j].key == 0 || events[j].key == EV_NONE || events[j].key > EV_PASTE ||
                pasted != pasting || (pasted && strlen(events[j].pasted) >= TYPED_BYTES))
                abort();
        }
    }
    return 0;
}
