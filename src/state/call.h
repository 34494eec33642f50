/* A system's setting as code to paste. */
#ifndef STATE_CALL_H
#define STATE_CALL_H

#include "systems/deploy.h"
#include "text/format.h"

struct sentence call_for(const struct setting *setting);

#endif
