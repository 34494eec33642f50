/* What every system offers, the ideal filter among them: it builds a filter for a setting, gives
 * that filter's rate at a load, and writes the setting as a line to paste. */
#ifndef SYSTEMS_SYSTEM_H
#define SYSTEMS_SYSTEM_H

#include "text/format.h"

#include <stdbool.h>

/* For a list that ends at one with no name. */
struct column_filter {
    const char *name;
    uint64_t values;
    double rate;
};

/* What a line keeps of the setting that it corrects. */
struct kept_options {
    const struct column_filter *columns; /* of a Parquet file; or NULL */
    uint64_t dictionary;                 /* values that are enough for all of them; or 0 */
    bool has_usual_dictionary;           /* which is enough too */
    bool has_expansion;
    unsigned expansion; /* of a cuckoo filter, which at 0 cannot grow */
};

/* What the user writes in the line.  A system reads only the members that it takes. */
struct setting {
    const struct system *system;
    uint64_t capacity; /* declared, or counted by the system */
    double rate, bits_per_key;
    uint64_t bits;
    unsigned hashes;           /* 0 for the usual number */
    uint64_t growth;           /* 0 for the system's default */
    uint64_t entry_bytes;      /* 0 for the system's default */
    uint64_t rows, group_rows; /* of the table, and of a group; 0 for one filter alone */
    const char *name;          /* of the column, key or table; NULL for a placeholder */
    struct kept_options kept;
    bool default_call; /* further options stay at their defaults, traps and all */
    bool limit_raised; /* the line first raises a limit of the whole server */
};

/* Of a filter that comes in parts, each for one range of keys.  All but the last are full. */
struct filter_parts {
    uint64_t keys, bits; /* of a full one; 0 if there are no parts */
    uint64_t last_bits;
    uint64_t longer_bits; /* of one with a key more, if their lengths may vary; or 0 */
};

/* One filter as a system builds it. */
struct built_filter {
    const char *refusal;  /* why it is not built, or NULL */
    const char *fallback; /* what the system does otherwise at this size, or NULL */
    uint64_t bits;        /* range of the bit index; 0 if the setting turns the filter off */
    uint64_t bytes;       /* the arrays alone */
    unsigned hashes;      /* 0 for a ribbon */
    struct filter_parts parts;
    uint64_t buckets;  /* of a cuckoo filter */
    double fixed_rate; /* if no load can change it */
    bool too_small;    /* refused, but a tighter setting would not be */
    bool capped;       /* a tighter setting would add hashes but no room */
    bool unsteady;     /* depending on the keys, it may come out at another size */
};

/* How far from the real rate an estimate may be.  make check-rates holds every model to it. */
#define ESTIMATE_MOST_TOO_LOW 1.15
#define ESTIMATE_MOST_TOO_HIGH 2.5

struct modelled_rate {
    double rate;
    double at_most; /* allowing for the error of any fitted term */
    bool estimated; /* a fitted or approximate term shows in it */
};

/* One filter, holding some number of items. */
struct outcome {
    struct setting setting;
    struct built_filter filter; /* in a chain, the newest sub-filter */
    uint64_t items;             /* that it was offered */
    unsigned sub_filters;
    uint64_t total_bits, total_bytes;
    struct modelled_rate modelled;
    bool rejects; /* it turns some of the items away */
};

/* A size rule repeats its system's arithmetic in the same order: reordering it changes results. */
typedef struct built_filter size_rule(const struct setting *setting);

/* How a growing filter adds sub-filters. */
struct chain_rule {
    double (*first_rate)(const struct setting *setting);
    struct built_filter (*sub_filter)(uint64_t capacity, double rate);
    double tightening;
    uint64_t default_growth;
};

enum system_kind { KIND_IDEAL, KIND_LIBRARY, KIND_SERVER, KIND_ENGINE, KIND_FORMAT, SYSTEM_KINDS };

enum takes {
    TAKES_RATE,
    TAKES_BITS_PER_KEY,
    TAKES_WHOLE_BITS_PER_KEY,
    TAKES_SIZE /* m and k themselves */
};

/* What comes of more or fewer items than the capacity. */
enum under_load {
    OVERFILLS,
    OVERFILLS_OR_SHRINKS,
    GROWS,
    REJECTS,
    FOLLOWS_THE_KEYS /* it counts them first, so there is no capacity to declare */
};

/* When a system's trap bears on an answer, and so is worth a note.  Libraries always gives it. */
enum trap_applies { AVOIDED_BY_THE_LINE, APPLIES_ALWAYS, APPLIES_TO_ESTIMATES };

/* How a system cuts a table into groups of rows, each with a filter. */
enum grouping {
    NO_GROUPS,
    GROUPS_BY_ROWS,
    GROUPS_BY_BYTES,   /* so their rows are not known until the user tells */
    GROUPS_CUT_TO_FIT, /* the usual group's filter can be too large, and then the line sets less */
    GROUPS_OF_TOKENS   /* a row has many, so n has to be one group's */
};

struct group_size {
    uint64_t step, usual; /* in rows; every group is a multiple of the step */
};

/* In a levelled store, a lookup asks about one file of each level. */
enum levels { NO_LEVELS, LEVELS, LEVELS_BUT_THE_LAST /* whose filters are not used */ };

struct range {
    double least, most;
};

struct system {
    const char *id;
    const char *aliases; /* separated by spaces, or NULL */
    const char *version; /* with the name, as in "Guava 33.6.0" */
    enum system_kind kind;
    const char *counts;    /* such as "keys" */
    const char *container; /* that has a filter, such as "SST file"; NULL if the user makes them */
    const char *trap;      /* what a user would not expect */
    enum trap_applies trap_applies;
    const char *unmeasured; /* why its release was never seen to follow the rule, or NULL */

    enum takes takes;
    enum under_load under_load;
    size_rule *build;
    const struct probing *probing; /* where it puts a key's bits, and the rate that gives */
    const char *line;              /* with slots: see setting_fill_in */

    /* The rest may be left out. */
    struct sentence (*write_line)(const struct setting *setting); /* in place of `line` */
    const char *beside_line; /* what the line assumes, or what must be done next */
    /* For GROWS: adds to an outcome that has only its first sub-filter built. */
    void (*grow)(struct outcome *outcome);
    const struct chain_rule *chain; /* for outcome_grow_chain */
    /* For TAKES_SIZE: m and k by the usual formula, or the least that could surely do. */
    void (*choose_size)(struct setting *setting, double target, bool surely);
    enum grouping grouping;
    struct group_size (*group_size)(uint64_t entry_bytes); /* which may be 0, for the usual */
    enum levels levels;
    const struct system *family;  /* the system whose row in Libraries it folds into */
    const struct system *variant; /* worth a try when this one will not do */
    struct range accepted;        /* rates, or bits per key; 0 for no limit */
    struct range wasteful;        /* rates that take far more memory than their neighbours */
    double usual_rate;            /* its default, where other rates give the same size */
    uint64_t odd_below_bits; /* in a smaller filter, an even m can give several times the rate */
    uint64_t least_capacity;
    uint64_t usual_entry_bytes; /* if the size of an entry, or a row, matters */
    const char *entry_assumed;  /* says what is assumed for it, unless that is safe */
    unsigned padding_bytes;     /* the most that rounding up adds */
    unsigned fixed_hashes;
    unsigned most_hashes; /* if it never has more, and its model does not reach further */
    bool has_odd_blocks;  /* their number is always odd */
    bool takes_hashes, takes_growth;
    bool has_server_limit;     /* on a filter's size, which limit_raised lifts */
    bool capacity_sets_layout; /* a larger one would gather more keys, not give more room */
    bool has_no_fill;          /* it is no single array whose set bits could be counted */
};

static inline const char *system_container(const struct system *system)
{
    return system->container ? system->container : "filter";
}

/* Whether fewer items than were planned get a smaller filter. */
static inline bool system_sizes_by_load(const struct system *system)
{
    return system->under_load == FOLLOWS_THE_KEYS || system->under_load == OVERFILLS_OR_SHRINKS;
}

/* Whether declaring more than the real items gives them more room. */
static inline bool system_can_enlarge(const struct system *system)
{
    return system->takes == TAKES_RATE && system->under_load != FOLLOWS_THE_KEYS &&
           !system->capacity_sets_layout;
}

#endif
