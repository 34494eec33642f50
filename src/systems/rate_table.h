/* Cassandra's table of rates by whole bits per key and hashes, which ClickHouse copies. */
#ifndef SYSTEMS_RATE_TABLE_H
#define SYSTEMS_RATE_TABLE_H

#include <stdbool.h>

struct table_choice {
    unsigned bits_per_key, hashes;
};

/* The fewest bits, then the fewest hashes, that the table says will do; zeros if none.  With
 * `in_decimal`, a rate must reach an entry's exact decimal, not only its nearest double. */
struct table_choice rate_table_choose(double rate, bool in_decimal);

#endif
