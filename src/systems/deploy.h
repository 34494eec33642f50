/* One system at one setting, holding some number of items. */
#ifndef SYSTEMS_DEPLOY_H
#define SYSTEMS_DEPLOY_H

#include "systems/system.h"

#define MAX_LINKS 1000U

/* What the user writes in the call. */
struct setting {
    const struct system *system;
    uint64_t items;
    double knob;
    uint64_t growth; /* 0 for the system's default */
};

struct deployment {
    struct setting setting;
    struct built filter; /* in a chain, the newest link */
    unsigned links;
    uint64_t total_bits, total_bytes;
    double rate;
    bool estimated;
    bool overflows; /* it would turn some of the items away */
};

/* A system that counts its own keys holds setting->items, whatever `inserted` is. */
struct deployment deploy(const struct setting *setting, uint64_t inserted);

#endif
