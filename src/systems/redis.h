/* What Valkey, and the reader of Redis's replies, share with Redis. */
#ifndef SYSTEMS_REDIS_H
#define SYSTEMS_REDIS_H

#include "systems/system.h"

/* BF.RESERVE, for a filter that grows. */
struct sentence redis_write_reserve(const struct setting *setting);

#define REDIS_CUCKOO_MOST_SUB_FILTERS 32

/* The share of its slots at which a cuckoo filter usually first finds no place for a key. */
double redis_cuckoo_usual_load(double bucket_size);

#endif
