#include "views/lab/samples.h"

#include "maths/numeric.h"

#include <stdio.h>
#include <string.h>

static const char nouns[][8] = {
    "ant",   "bee",   "cat",   "dog",   "eel",   "fox",   "gnu",   "hen",   "ibis",  "jay",
    "koi",   "lark",  "mole",  "newt",  "owl",   "pig",   "quail", "rat",   "seal",  "toad",
    "urial", "vole",  "wren",  "yak",   "zebra", "bat",   "crab",  "deer",  "elk",   "frog",
    "goat",  "hare",  "kiwi",  "lynx",  "moth",  "orca",  "puma",  "ram",   "swan",  "tuna",
    "wasp",  "bear",  "crow",  "duck",  "emu",   "finch", "gull",  "hawk",  "lion",  "mouse",
    "otter", "panda", "raven", "sheep", "tiger", "viper", "wolf",  "bison", "camel", "dove",
};

static const char adjectives[][8] = {
    "red",  "big",  "shy",  "old",  "wet",  "tan",  "sly",  "odd",  "icy",  "fit",
    "blue", "calm", "bold", "grey", "tame", "wild", "tiny", "pale", "warm", "wise",
    "keen", "lazy", "loud", "neat", "pink", "rare", "slow", "soft", "tall", "thin",
    "busy", "cool", "dark", "fair", "fast", "glad", "kind", "lost", "mild", "spry",
};

void sample_write(char word[SAMPLE_BYTES], uint32_t number)
{
    /* Both words change each time, so that early samples are like late ones to a weak hash. */
    const size_t kind =
        (number / COUNT_OF(nouns) + number % COUNT_OF(nouns)) % (COUNT_OF(adjectives) + 1);
    const size_t round = number / COUNT_OF(nouns) / (COUNT_OF(adjectives) + 1);
    char *end = word;
    if (kind > 0)
        end = stpcpy(stpcpy(end, adjectives[kind - 1]), "-");
    end = stpcpy(end, nouns[number % COUNT_OF(nouns)]);
    if (round > 0)
        snprintf(end, (size_t)(word + SAMPLE_BYTES - end), "-%u", (unsigned)round + 1);
}
