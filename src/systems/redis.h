/* What Valkey shares with Redis. */
#ifndef SYSTEMS_REDIS_H
#define SYSTEMS_REDIS_H

#include "systems/system.h"

/* BF.RESERVE, for a filter that grows. */
struct sentence redis_write_reserve(const struct setting *setting);

#endif
