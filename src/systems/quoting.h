/* The name of a column or a key, as the language of a line wants it. */
#ifndef SYSTEMS_QUOTING_H
#define SYSTEMS_QUOTING_H

#include "systems/system.h"

/* For within these quotes, in Python, Java or Spark's SQL; "col" if the setting has no name. */
struct sentence setting_column(const struct setting *setting, char quote);

/* For redis-cli: a new key, named after the old one; "key" if the setting has no name. */
struct sentence setting_key(const struct setting *setting);

#endif
