#include "views/inspect/inspect_json.h"

#include "text/json.h"
#include "views/inspect/inspect_view.h"

#include <math.h>

static void put_filter(json_object *object, const struct findings *findings,
                       const struct found_filter *filter)
{
    const struct origin *origin = &findings->origins[filter->origin];
    const bool exists = filter->bits > 0;
    const bool counted = exists && !isnan(filter->items);
    put_user_text(object, "file", origin->path);
    put_user_text(object, "part", found_part(findings, filter).s);
    put_text(object, "format", origin->format);
    put_count_if(exists, object, "bits", filter->bits);
    put_count_if(exists, object, "hashes", origin->hashes);
    put_count_if(exists && origin->bits_seen, object, "bits_set", filter->bits_set);
    put_real_if(exists, object, "fill",
                exists ? (double)filter->bits_set / (double)filter->bits : 0);
    put_count_if(counted, object, "items", counted ? (wide_count)round(filter->items) : 0);
    put_real_if(exists, object, "rate", filter->rate);
}

/* One at a time, as a million objects at once would take gigabytes. */
bool inspect_write_json(const struct app *app, FILE *out)
{
    const struct findings *findings = &app->inspection->findings;
    bool written = true;
    fputs("{\n  \"filters\": [", out);
    for (size_t place = 0; written && place < findings->count; place++) {
        json_object *object = json_object_new_object();
        if (object)
            put_filter(object, findings, inspect_filter_at(app, place));
        fputs(place ? ",\n    " : "\n    ", out);
        written = json_print(object, false, out);
        json_object_put(object);
    }
    fputs("\n  ]\n}\n", out);
    return written;
}
