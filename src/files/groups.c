#include "files/groups.h"

#include "maths/blocks.h"
#include "maths/verdict.h"
#include "systems/list.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* Times the design's, as the rate of a filter that is just full varies with its keys. */
#define OVERFULL_RATE 1.25
#define TABLE_ID_DIGITS 32
#define OVERSIZED_FILL 0.05
#define OVERSIZED_FROM_BITS 65536

const char *const mark_names[MARK_COUNT] = {
    [MARK_NONE] = "",           [MARK_OVERSIZED] = "oversized", [MARK_GROWN] = "grown",
    [MARK_MISSING] = "missing", [MARK_OVERFULL] = "overfull",   [MARK_MISSES] = "misses",
    [MARK_FULL] = "full",       [MARK_SATURATED] = "saturated",
};

/* A column may have the name of a folder. */
static int compare_names(const void *first, const void *second)
{
    const struct group *a = first;
    const struct group *b = second;
    return a->is_column != b->is_column ? a->is_column - b->is_column : strcmp(a->name, b->name);
}

/* A group keeps its name just behind itself. */
static struct group *add_group(struct groups *groups, const char *name, size_t length)
{
    struct group **list =
        array_with_room(groups->list, groups->count, &groups->room, sizeof(struct group *));
    if (!list)
        return NULL;
    groups->list = list;
    struct group *group = calloc(1, sizeof *group + length + 1);
    if (!group)
        return NULL;
    group->name = name ? memcpy(group + 1, name, length) : NULL;
    group->number = (uint32_t)groups->count;
    return list[groups->count++] = group;
}

static struct group *group_named(struct groups *groups, const char *name, bool is_column)
{
    const struct group wanted = { .name = name, .is_column = is_column };
    struct group *const *known = tfind(&wanted, &groups->by_name, compare_names);
    if (known)
        return *known;
    struct group *group = add_group(groups, name, strlen(name));
    if (group) {
        group->is_column = is_column;
        group->column_number = is_column ? groups->column_count++ : 0;
    }
    return group && tsearch(group, &groups->by_name, compare_names) ? group : NULL;
}

static void add_filter(struct group *group, const struct found_filter *filter)
{
    if (!group->worst || filter->rate > group->worst->rate)
        group->worst = filter;
    if (!found_exists(filter))
        return;
    const double items = found_items(filter);
    group->least_items = group->filters ? fmin(group->least_items, items) : items;
    group->filters++;
    group->bytes += found_bytes(filter);
    group->bits += filter->bits;
    group->rates += filter->rate;
    group->fills += found_fill(filter);
    group->excesses += pow(found_fill(filter) / OVERFULL_FILL, filter->origin->hashes);
    if (filter->origin->system == &duckdb_system && filter->bits > SPLIT_BLOCK_BITS)
        group->most_clear = fmax(group->most_clear, 1 - found_fill(filter));
    group->most_items = isnan(items) ? INFINITY : fmax(group->most_items, items);
}

struct group group_of_one(const struct found_filter *filter)
{
    struct group group = { .name = NULL };
    add_filter(&group, filter);
    return group;
}

static void add_column(struct found_column *all, const struct found_column *one)
{
    all->missing += one->missing;
    if (one->most_cut)
        all->least_cut = all->most_cut ? min_count(all->least_cut, one->least_cut) : one->least_cut;
    all->most_cut = max_count(all->most_cut, one->most_cut);
    all->least_rows =
        all->most_rows ? min_count(all->least_rows, one->least_rows) : one->least_rows;
    all->most_rows = max_count(all->most_rows, one->most_rows);
    all->most_values = max_count(all->most_values, one->most_values);
    all->encrypted |= one->encrypted;
}

const char *table_id_in(const char *folder)
{
    const char *id = strrchr(folder, '-');
    const size_t digits = id ? strspn(id + 1, "0123456789abcdef") : 0;
    return digits == TABLE_ID_DIGITS && strspn(id + 1 + digits, "/") == strlen(id + 1 + digits)
               ? id
               : NULL;
}

static char *table_in(const char *folder)
{
    const char *id = table_id_in(folder);
    const char *start = id;
    for (int slashes = 0; id && start > folder && (slashes += start[-1] == '/') < 2;)
        start--;
    char *table = id ? strndup(start, (size_t)(id - start)) : NULL;
    if (table && strchr(table, '/'))
        *strchr(table, '/') = '.';
    return table;
}

static struct group *group_of_folder(struct groups *groups, const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, max_count(1, (size_t)(slash - path))) : strdup(".");
    struct group *group = folder ? group_named(groups, folder, false) : NULL;
    if (group && !group->worst) {
        /* A path such as "." hides the names, but a link to another disk may lose them. */
        char *whole = folder[0] == '.' || !strchr(folder, '/') ? realpath(folder, NULL) : NULL;
        group->table = table_in(whole ? whole : folder);
        free(whole);
    }
    free(folder);
    return group;
}

uint32_t group_table_number(const struct group *column)
{
    while (column->kin)
        column = column->kin;
    return column->column_number;
}

static void join_tables(struct group *a, struct group *b)
{
    while (a->kin)
        a = a->kin;
    while (b->kin)
        b = b->kin;
    if (a->number < b->number)
        b->kin = a;
    else if (a != b)
        a->kin = b;
}

bool groups_gather(struct groups *groups, struct findings *findings)
{
    for (size_t i = 0; i < findings->column_count; i++) {
        struct group *group = group_named(groups, findings->columns[i].name, true);
        if (!group)
            return false;
        add_column(&group->column, &findings->columns[i]);
        findings->columns[i].group = group->number;
        join_tables(group, groups->list[findings->columns[0].group]);
    }
    for (size_t i = 0; i < findings->count; i++) {
        struct found_filter *filter = &findings->filters[i];
        const struct origin *origin = filter->origin;
        /* A file with no filter shows in its columns. */
        if (origin->evidence == SHOWS_BLOCKS && !found_exists(filter)) {
            filter->group = NO_GROUP;
            continue;
        }
        struct group *group =
            origin->evidence == SHOWS_BLOCKS && filter->place != NO_PLACE
                ? groups->list[findings->columns[filter->group].group]
            : strcmp(origin->format, "cassandra") == 0 && path_ends_with(origin->path, "Filter.db")
                ? group_of_folder(groups, origin->path)
                : add_group(groups, NULL, 0);
        if (!group)
            return false;
        filter->group = group->number;
        add_filter(group, filter);
    }
    findings_drop_columns(findings);
    return true;
}

void groups_free(struct groups *groups)
{
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->list[i]->name)
            tdelete(groups->list[i], &groups->by_name, compare_names);
        free(groups->list[i]->table);
        free(groups->list[i]);
    }
    free(groups->list);
}

const char *group_format(const struct group *group)
{
    return group->worst ? group->worst->origin->format : "parquet";
}

enum remark group_remark(const struct group *group)
{
    if (group->column.encrypted)
        return REMARK_ENCRYPTED;
    return group->worst ? group->worst->origin->remark : REMARK_NO_FILTER;
}

double group_rate(const struct group *group)
{
    return group->filters ? group->rates / (double)group->filters : NAN;
}

double group_fill(const struct group *group)
{
    return group->filters ? group->fills / (double)group->filters : NAN;
}

enum health_mark group_mark(const struct group *group, double target)
{
    if (group->filters == 0)
        return MARK_NONE;
    const struct origin *origin = group->worst->origin;
    const double rate = group_rate(group);
    if (rate >= 1 && origin->evidence != SHOWS_RATE)
        return MARK_SATURATED;
    if (origin->full)
        return MARK_FULL;
    if (target > 0 &&
        (origin->evidence >= SHOWS_SIZE ? origin->least_rate : rate) > target * NEAR_MISS)
        return MARK_MISSES;
    if (target == 0 && (origin->allowed_rate > 0 ? rate > OVERFULL_RATE * origin->allowed_rate
                                                 : group->excesses > (double)group->filters))
        return MARK_OVERFULL;
    if (group->column.missing)
        return MARK_MISSING;
    if (origin->sub_filters > 1)
        return MARK_GROWN;
    return group_fill(group) < OVERSIZED_FILL && group->bits / group->filters >= OVERSIZED_FROM_BITS
               ? MARK_OVERSIZED
               : MARK_NONE;
}
