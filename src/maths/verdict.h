/* A rate, judged against its target. */
#ifndef MATHS_VERDICT_H
#define MATHS_VERDICT_H

#include <stdbool.h>

#define NEAR_MISS 1.05
#define OVERFULL_FILL 0.6 /* a filter at its best k and its planned load is half full */

enum verdict {
    VERDICT_NONE, /* there is no target */
    VERDICT_MET,
    VERDICT_NEAR,   /* over the target by enough to show in four digits, and by at most 5% */
    VERDICT_MISSED, /* over by more */
    VERDICT_REFUSED
};

enum verdict verdict_of(double rate, double target);

/* Whether two rates differ when both are rounded to four digits. */
bool rates_differ(double first, double second);

#endif
