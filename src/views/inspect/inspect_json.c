/* The filters that were read, and their groups, as JSON. */
#include "host/resources.h"
#include "views/inspect/cure.h"
#include "views/inspect/inspect_state.h"

#include <math.h>
#include <stdlib.h>

#define SLICES 8
#define SLICE_OBJECTS ((size_t)256)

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
    put_text(object, "setting", cure_for(group, target).line.s);
}

/* A list is written a few slices at a time, as a million objects at once would take gigabytes. That
 * takes longer than reading the files did, so threads share the slices. */
struct slices {
    const struct app *app;
    const struct found_filter **filters; /* NULL for the groups */
    size_t first, count;
    atomic_uint next;
    struct slice {
        char *text; /* NULL without memory */
        size_t length;
    } of[SLICES];
};

static void write_slices(struct job *job, void *context)
{
    (void)job;
    struct slices *slices = context;
    json_object *object = json_object_new_object();
    for (size_t index; object && (index = slices->next++) < SLICES;) {
        struct slice *slice = &slices->of[index];
        FILE *out = open_memstream(&slice->text, &slice->length);
        const size_t first = slices->first + index * SLICE_OBJECTS;
        bool written = out != NULL;
        for (size_t i = first; written && i < min_count(first + SLICE_OBJECTS, slices->count);
             i++) {
            if (slices->filters)
                put_filter(object, slices->app, slices->filters[i]);
            else
                put_group(object, slices->app, inspect_state(slices->app)->groups[i]);
            written = fputs(i ? ",\n    " : "\n    ", out) >= 0 && json_print(object, false, out);
        }
        if (!out || fclose(out) != 0 || !written) {
            free(slice->text);
            slice->text = NULL;
        }
    }
    json_object_put(object);
}

/* A group's cure is solved, which only one thread may do. */
static bool write_list(const struct app *app, const struct found_filter **filters, size_t count,
                       FILE *out)
{
    const unsigned threads =
        filters && count > SLICE_OBJECTS ? (unsigned)min_count(host_cores(), SLICES) : 1;
    bool written = true;
    for (size_t first = 0; written && first < count; first += SLICES * SLICE_OBJECTS) {
        struct slices slices = { app, filters, first, count, .next = 0 };
        job_fan_out(NULL, threads, write_slices, &slices);
        for (const struct slice *slice = slices.of; slice < slices.of + SLICES; slice++) {
            written = written && slice->text;
            if (written)
                fwrite(slice->text, 1, slice->length, out);
            free(slice->text);
        }
    }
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
