#include "views/lab/experiment.h"

#include "answer/textbook_figures.h"
#include "state/editing.h"

#include <time.h>

const char *const hash_scheme_names[HASH_SCHEME_COUNT] = { "ideal", "double", "32bit" };

/* Short enough to type again. */
static uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_remix((uint64_t)now.tv_nsec, (uint64_t)now.tv_sec) % 1000000;
}

/* The textbook's filter, at the load that it really has. */
static struct textbook filter_to_measure(const struct inputs *inputs)
{
    const struct textbook planned = textbook_for(&inputs->answer);
    return inputs->answer.loaded
               ? textbook_of(answer_items_held(&inputs->answer), planned.bits, planned.hashes, 0)
               : planned;
}

bool experiment_start(struct app *app)
{
    struct experiment *experiment = &app->experiment;
    const struct inputs *inputs = &app->inputs;
    experiment_stop(app);

    const struct measure_options options = {
        .probes = inputs_count(inputs, FIELD_PROBES),
        .seed = inputs->values[FIELD_SEED].given ? inputs_count(inputs, FIELD_SEED) : fresh_seed(),
        .scheme = experiment->scheme,
        .threads = (unsigned)inputs_count(inputs, FIELD_THREADS),
    };
    const struct host host = host_survey();
    experiment->textbook = filter_to_measure(inputs);
    const struct schedule schedule = schedule_measurement(&experiment->textbook, &options, &host);
    experiment->job = measure_start(&schedule);
    experiment->shown = experiment->job != NULL;
    if (!experiment->job) {
        app_complain(app, sentence_of("Could not get %s of memory for the measurement. "
                                      "Try fewer items.",
                                      format_size((double)schedule.shape.bits / 8).s));
        return false;
    }
    experiment_poll(app, 0);
    return true;
}

static void release(struct experiment *experiment)
{
    measure_end(experiment->job);
    experiment->job = NULL;
}

void experiment_poll(struct app *app, int wait_ms)
{
    struct experiment *experiment = &app->experiment;
    if (experiment->textbook.items == 0)
        return;
    const struct textbook present = filter_to_measure(&app->inputs);
    const struct textbook *textbook = &present;
    if (textbook->items != experiment->textbook.items ||
        textbook->bits != experiment->textbook.bits ||
        textbook->hashes != experiment->textbook.hashes) {
        release(experiment);
        *experiment = (struct experiment){ .scheme = experiment->scheme };
    }
    if (!experiment->job)
        return;
    if (measure_poll(experiment->job, wait_ms, &experiment->result))
        release(experiment);
    if (experiment->result.finished)
        experiment->by_scheme[experiment->result.schedule.shape.scheme] = experiment->result;
}

void experiment_stop(struct app *app)
{
    experiment_poll(app, 0);
    release(&app->experiment);
}
