#include "files/found.h"

#include "maths/classic.h"
#include "systems/outcome.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_BYTES_OF_NAMES (10U << 20)

struct kept {
    struct kept *next;
    uint64_t bytes[];
};

struct findings *findings_create(const char *folder, const char *name)
{
    const size_t length = strlen(folder);
    const size_t size = length + strlen(name) + 2;
    struct findings *findings = calloc(1, sizeof *findings + size);
    if (findings)
        snprintf(findings->path, size, "%s%s%s", folder,
                 length && folder[length - 1] != '/' ? "/" : "", name);
    return findings;
}

void findings_drop_columns(struct findings *findings)
{
    while (findings->column_count > 0)
        free(findings->columns[--findings->column_count].name);
    free(findings->columns);
    findings->columns = NULL;
}

void findings_clear(struct findings *findings)
{
    while (findings->kept) {
        struct kept *next = findings->kept->next;
        free(findings->kept);
        findings->kept = next;
    }
    free(findings->filters);
    findings_drop_columns(findings);
    memset(findings, 0, offsetof(struct findings, number));
}

void findings_free(struct findings *findings)
{
    findings_clear(findings);
    free(findings);
}

static void *keep(struct findings *findings, struct source *source, const void *bytes, size_t count)
{
    struct kept *kept = malloc(sizeof *kept + count);
    if (!kept) {
        source_refuse(source, "Out of memory.");
        return NULL;
    }
    kept->next = findings->kept;
    findings->kept = kept;
    return memcpy(kept->bytes, bytes, count);
}

static bool has_room_for_name(struct findings *findings, struct source *source, const char *name)
{
    findings->name_bytes += strlen(name) + 1;
    return findings->name_bytes <= MOST_BYTES_OF_NAMES ||
           source_refuse(source, "That passes the limit of 10 MiB for the names in one file.");
}

/* Points the name, if there is one, at a copy. */
static bool keep_name(struct findings *findings, struct source *source, const char **name)
{
    return !*name || (has_room_for_name(findings, source, *name) &&
                      (*name = keep(findings, source, *name, strlen(*name) + 1)));
}

struct origin *findings_keep_origin(struct findings *findings, struct source *source,
                                    struct origin origin)
{
    origin.path = findings->path;
    origin.file = findings->number;
    return keep_name(findings, source, &origin.name)
               ? keep(findings, source, &origin, sizeof origin)
               : NULL;
}

void *array_with_room(void *array, size_t count, size_t *room, size_t each)
{
    if (count < *room)
        return array;
    void *grown = realloc(array, (2 * count + 1) * each);
    if (grown)
        *room = 2 * count + 1;
    return grown;
}

bool findings_add(struct findings *findings, struct source *source, struct found_filter filter)
{
    if (++source->progress->filters > MOST_FILTERS)
        return source_refuse(
            source, "That passes the limit of a million filters, so the reading stops here.");
    struct found_filter *filters =
        array_with_room(findings->filters, findings->count, &findings->room, sizeof filter);
    if (!filters)
        return source_refuse(source, "Out of memory.");
    findings->filters = filters;
    filters[findings->count++] = filter;
    return true;
}

bool findings_add_column(struct findings *findings, struct source *source, const char *name)
{
    struct found_column *columns = array_with_room(findings->columns, findings->column_count,
                                                   &findings->column_room, sizeof *columns);
    if (!columns)
        return source_refuse(source, "Out of memory.");
    findings->columns = columns;
    if (!has_room_for_name(findings, source, name))
        return false;
    columns[findings->column_count] = (struct found_column){ .name = strdup(name) };
    return columns[findings->column_count++].name || source_refuse(source, "Out of memory.");
}

bool findings_add_problem(struct findings *findings, struct source *source, struct problem problem)
{
    problem.path = findings->path;
    if (!keep_name(findings, source, &problem.cause) || !keep_name(findings, source, &problem.name))
        return false;
    struct problem *kept = keep(findings, source, &problem, sizeof problem);
    if (!kept)
        return false;
    *(findings->problems ? &findings->last_problem->next : &findings->problems) = kept;
    findings->last_problem = kept;
    return true;
}

void findings_drop_redis_problems(struct findings *findings)
{
    for (struct problem **link = &findings->problems; *link;) {
        if ((*link)->is_of_redis) {
            *link = (*link)->next;
        } else {
            findings->last_problem = *link;
            link = &(*link)->next;
        }
    }
}

void whole_filter_extend(struct whole_filter *whole, struct sub_filter sub_filter)
{
    struct origin *origin = &whole->origin;
    whole->filter.bits += sub_filter.bits;
    whole->filter.bits_set += sub_filter.bits_set;
    whole->filter.rate = either_chance(whole->filter.rate, sub_filter.rate);
    origin->allowed_rate = either_chance(origin->allowed_rate, sub_filter.allowed_rate);
    origin->bytes += sub_filter.bytes;
    origin->items += sub_filter.items;
    origin->hashes = sub_filter.hashes;
    origin->sub_filters++;
}

bool findings_add_whole(struct findings *findings, struct source *source,
                        const struct whole_filter *whole)
{
    struct found_filter filter = whole->filter;
    filter.origin = findings_keep_origin(findings, source, whole->origin);
    filter.place = NO_PLACE;
    return filter.origin && findings_add(findings, source, filter);
}

double found_modelled_rate(const struct system *system, const struct built_filter *filter,
                           double items)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const uint64_t count = (uint64_t)fmin(round(items), MAX_ITEMS);
    pthread_mutex_lock(&lock);
    const struct outcome outcome =
        outcome_holding(&(struct setting){ .system = system }, filter, count);
    pthread_mutex_unlock(&lock);
    return outcome.modelled.rate;
}

double items_from_bits_set(uint64_t bits, uint64_t bits_set, unsigned hashes)
{
    return bits_set < bits
               ? classic_items_from_fill((double)bits_set / (double)bits, (double)bits, hashes)
               : NAN;
}

double found_items(const struct found_filter *filter)
{
    return filter->origin->evidence == SHOWS_BLOCKS
               ? items_from_bits_set(filter->bits, filter->bits_set, filter->origin->hashes)
               : filter->origin->items;
}

double found_fill(const struct found_filter *filter)
{
    return filter->bits && filter->origin->evidence != SHOWS_SIZE
               ? (double)filter->bits_set / (double)filter->bits
               : NAN;
}

uint64_t found_bytes(const struct found_filter *filter)
{
    return filter->origin->evidence == SHOWS_BLOCKS ? filter->bits / 8 : filter->origin->bytes;
}

bool found_exists(const struct found_filter *filter)
{
    return filter->bits > 0 || !isnan(filter->rate);
}
