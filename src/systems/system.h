/* Real libraries and storage engines: what each allocates for a setting, and the rate it gives.
 * doc/libraries.md states every rule. */
#ifndef SYSTEMS_SYSTEM_H
#define SYSTEMS_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

#define SYSTEM_COUNT 23

/* One filter as a system builds it. */
struct built {
    const char *refusal; /* why it is not built, or NULL */
    uint64_t bits;       /* range of the bit index; 0 if the setting turns the filter off */
    uint64_t bytes;      /* the array alone */
    unsigned hashes;     /* 0 for a ribbon */
    double ribbon_rate;
    bool capped; /* more bits per key would add hashes but no room */
};

struct modelled {
    double rate;
    bool estimated; /* a fitted or approximate term shows in it */
};

/* `knob` is the requested rate, or bits per key. */
typedef struct built size_rule(uint64_t items, double knob);
typedef struct modelled rate_model(const struct built *filter, uint64_t items);

enum sized_by {
    BY_CAPACITY,    /* the caller declares n and a rate, and may then add any number of keys */
    BY_RATE,        /* the system counts the keys itself and takes a rate */
    BY_BITS_PER_KEY /* the system counts the keys itself and takes bits per key */
};

/* How a growing filter adds links. */
struct chain_rule {
    size_rule *link;
    double (*first_rate)(double asked);
    double tightening;
    uint64_t default_growth, max_growth;
    const char *growth_syntax; /* precedes the factor in the call */
};

struct system {
    const char *id;
    size_rule *size;
    rate_model *rate;
    enum sized_by sized_by;
    const struct chain_rule *chain;
    uint64_t min_capacity;
    bool stops_when_full;
    bool whole_bits_per_key;
    bool unmeasured;     /* the rule was read from the source, not run */
    const char *roomier; /* id of the variant to turn to when no setting here will do */
    const char *version, *items_are, *why;
    const char *call; /* with {n}, {p} and {g} for items, knob and growth */
};

extern const struct system systems[SYSTEM_COUNT];

/* The system with this id, whatever its case, or NULL. */
const struct system *system_find(const char *id);

#endif
