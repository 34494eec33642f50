/* The filters that were read, and their groups, as JSON. */
#include "views/inspect/inspect_state.h"

#include <math.h>
#include <stdlib.h>

/* With all 17 digits, as finding the fewest would take longer than reading the files. */
static void put_known_real(json_object *object, const char *name, double value)
{
    json_object_object_add(object, name, isnan(value) ? NULL : json_object_new_double(value));
}

/* Where it is in its file: a name, a number among replies, or "3:user.name". */
static void put_part(json_object *object, const struct app *app, const struct found_filter *filter)
{
    char part[MOST_NAME_BYTES + 16];
    const struct group *group =
        filter->place == NO_PLACE ? NULL : app->inspection->groups.list[filter->group];
    if (group)
        snprintf(part, sizeof part, "%u%s%s", filter->place, group->name ? ":" : "",
                 group->name ? group->name : "");
    put_user_text(object, "part", group ? part : filter->origin->name ? filter->origin->name : "");
}

static void put_filter(json_object *object, const struct app *app,
                       const struct found_filter *filter)
{
    const struct origin *origin = filter->origin;
    const struct group alone = group_of_one(filter);
    const bool has_bits = found_exists(filter) && origin->evidence != SHOWS_RATE;
    const double items = found_items(filter);
    put_user_text(object, "file", origin->path);
    put_part(object, app, filter);
    put_text(object, "format", origin->format);
    put_count_if(has_bits, object, "bits", filter->bits);
    put_count_if(origin->evidence != SHOWS_RATE, object, "bytes", found_bytes(filter));
    put_count_if(has_bits && origin->hashes, object, "hashes", origin->hashes);
    put_count_if(has_bits && origin->evidence <= SHOWS_BLOCKS, object, "bits_set",
                 filter->bits_set);
    put_known_real(object, "fill", found_fill(filter));
    put_count_if(!isnan(items), object, "items", isnan(items) ? 0 : (wide_count)round(items));
    put_known_real(object, "rate", filter->rate);
    put_text(object, "mark", mark_names[group_mark(&alone, inspect_state(app)->target)]);
}

static void put_group(json_object *object, const struct app *app, const struct group *group)
{
    const struct origin *origin = group->worst ? group->worst->origin : NULL;
    const double target = inspect_state(app)->target;
    const struct inspect_row row = inspect_row_of(group);
    put_user_text(object, "name", row.name[0] ? row.name : row.path);
    put_text(object, "format", group_format(group));
    put_count(object, "filters", group->filters);
    put_count_if(!group->column.encrypted, object, "missing", group->column.missing);
    put_count_if(origin ? origin->evidence != SHOWS_RATE : !group->column.encrypted, object,
                 "bytes", group->bytes);
    put_known_real(object, "rate", group_rate(group));
    put_known_real(object, "worst_rate", origin ? group->worst->rate : NAN);
    put_text(object, "mark", mark_names[group_mark(group, target)]);
    put_text(object, "setting", cure_for(group, target, inspect_state(app)->tables).line.s);
}

/* One object at a time, as a million at once would take gigabytes.  NULL stands for the groups. */
static bool write_list(const struct app *app, const struct found_filter **filters, size_t count,
                       FILE *out)
{
    json_object *object = json_object_new_object();
    bool written = object != NULL;
    for (size_t i = 0; written && i < count; i++) {
        if (filters)
            put_filter(object, app, filters[i]);
        else
            put_group(object, app, inspect_state(app)->groups[i]);
        fputs(i ? ",\n    " : "\n    ", out);
        written = json_print(object, false, out);
    }
    json_object_put(object);
    return written;
}

bool inspect_write_json(const struct app *app, FILE *out)
{
    const struct found_filter **filters = inspect_filters_of(app, NULL);
    fputs("{\n  \"filters\": [", out);
    bool written = filters && write_list(app, filters, app->inspection->filter_count, out);
    free(filters);
    fputs("\n  ],\n  \"groups\": [", out);
    written = written && write_list(app, NULL, app->inspection->groups.count, out);
    fputs("\n  ]\n}\n", out);
    return written;
}
