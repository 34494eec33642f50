#include "files/found.h"

#include "maths/classic.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES_OF_NAMES (10U << 20)

/* Returns the array, moved if it had to grow, or NULL. */
static void *with_room(void *array, size_t *room, size_t wanted, size_t each, struct source *source)
{
    if (wanted <= *room)
        return array;
    void *grown = realloc(array, 2 * wanted * each);
    if (grown)
        *room = 2 * wanted;
    else
        source_refuse(source, "Out of memory.");
    return grown;
}

bool findings_add_origin(struct findings *findings, struct source *source, struct origin origin)
{
    struct origin *origins = with_room(findings->origins, &findings->origin_room,
                                       findings->origin_count + 1, sizeof origin, source);
    if (!origins)
        return false;
    findings->origins = origins;
    origins[findings->origin_count++] = origin;
    return true;
}

bool findings_add(struct findings *findings, struct source *source, struct found_filter filter)
{
    if (findings->count == MOST_FILTERS)
        return source_refuse(source, "That passes the limit of a million filters.");
    struct found_filter *filters = with_room(findings->filters, &findings->filter_room,
                                             findings->count + 1, sizeof filter, source);
    if (!filters)
        return false;
    filter.origin = (uint32_t)findings->origin_count - 1;
    findings->filters = filters;
    filters[findings->count++] = filter;
    return true;
}

bool findings_add_name(struct findings *findings, struct source *source, const char *name,
                       uint32_t *index)
{
    const size_t start = max_count(findings->name_bytes, 1);
    const size_t bytes = strlen(name) + 1;
    if (start + bytes > MOST_BYTES_OF_NAMES)
        return source_refuse(source, "That passes the limit of 10 MiB for the names of columns.");
    char *names = with_room(findings->names, &findings->name_room, start + bytes, 1, source);
    if (!names)
        return false;
    memcpy(names + start, name, bytes);
    findings->names = names;
    findings->name_bytes = start + bytes;
    *index = (uint32_t)start;
    return true;
}

void findings_free(struct findings *findings)
{
    free(findings->filters);
    free(findings->origins);
    free(findings->names);
    *findings = (struct findings){ .count = 0 };
}

struct found_filter found_by_fill(uint64_t bits, uint64_t bits_set, unsigned hashes)
{
    const double fill = (double)bits_set / (double)bits;
    return (struct found_filter){ .bits = bits,
                                  .bits_set = bits_set,
                                  .items = bits_set < bits
                                               ? classic_items_from_fill(fill, (double)bits, hashes)
                                               : NAN,
                                  .rate = classic_rate_from_fill(fill, hashes),
                                  .row_group = NO_ROW_GROUP };
}

void found_add_sub_filter(struct found_filter *chain, struct found_filter sub_filter)
{
    *chain =
        (struct found_filter){ chain->bits + sub_filter.bits, chain->bits_set + sub_filter.bits_set,
                               chain->items + sub_filter.items,
                               either_chance(chain->rate, sub_filter.rate),
                               .row_group = NO_ROW_GROUP };
}

struct part found_part(const struct findings *findings, const struct found_filter *filter)
{
    struct part part;
    const char *name = filter->name ? findings->names + filter->name : "";
    if (filter->row_group == NO_ROW_GROUP)
        snprintf(part.s, sizeof part.s, "%s", name);
    else
        snprintf(part.s, sizeof part.s, "%u:%s", filter->row_group, name);
    return part;
}
