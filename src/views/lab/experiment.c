#include "views/lab/experiment.h"

#include "maths/random.h"
#include "state/editing.h"
#include "systems/list.h"
#include "views/lab/exercise.h"

#include <time.h>

static const struct measure_options lesson_options = { .probes = 2000000, .seed = 1 };

static const struct probing *const generic_probings[HASH_SCHEME_COUNT] = {
    [HASH_IDEAL] = &ideal_probing,
    [HASH_DOUBLE] = &double_probing,
    [HASH_32BIT] = &hash_32_probing,
};

const char *hash_scheme_name(enum hash_scheme scheme)
{
    return scheme == HASH_OWN ? "own" : generic_probings[scheme]->name;
}

/* The ideal filter's own rule is one of the generic ones. */
static enum hash_scheme experiment_scheme(const struct app *app)
{
    const bool is_ideal = inputs_system(&app->inputs)->probing == &ideal_probing;
    return app->experiment.scheme == HASH_OWN && is_ideal ? HASH_IDEAL : app->experiment.scheme;
}

void experiment_next_scheme(struct app *app)
{
    app->experiment.scheme = (experiment_scheme(app) + 1) % HASH_SCHEME_COUNT;
}

uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_remix((uint64_t)now.tv_nsec, (uint64_t)now.tv_sec) % 1000000;
}

static const char *why_unmeasurable(const struct app *app)
{
    const struct answer *answer = &app->inputs.answer;
    const struct outcome *now = &answer->now;
    if (small_filter_is_closed(&exercise_of(app)->filter))
        return "only the keys of --positions have positions. Query those to see which of them "
               "pass.";
    if (small_filter_is_given(&exercise_of(app)->filter))
        return "a measurement would not use the given functions, positions or cells. To count this "
               "filter's false positives, query a range such as 1..1000, or press t in the Lab.";
    if (!answer_has_size(answer) || now->filter.bits == 0)
        return "no filter is built.";
    if (!now->setting.system->probing->loops || now->filter.hashes == 0)
        return "it stores fingerprints, and has no rule for placing bits.";
    if (answer->collision_rate > answer->rate / 100)
        return "the keys' own narrow hash is part of its rate. Leave out --hash-bits; for 32 bits, "
               "use --hash 32bit.";
    return answer_has_rate(answer) && now->items > 0 ? NULL : "its load or its hashes are unknown.";
}

bool experiment_is_possible(const struct app *app)
{
    return !why_unmeasurable(app);
}

struct sentence experiment_refusal(const struct app *app)
{
    const bool is_given = small_filter_is_given(&exercise_of(app)->filter);
    return sentence_of("Nothing is measured for %s: %s",
                       is_given ? "this exercise" : inputs_system(&app->inputs)->id,
                       app->experiment.refusal);
}

static bool launch(struct app *app, struct experiment *experiment, enum hash_scheme scheme,
                   const struct measure_options *options, bool estimated)
{
    const struct host host = host_survey();
    struct specimen specimen;
    specimen_of(&specimen, &experiment->measured, generic_probings[scheme]);
    specimen.expected.estimated |= estimated;
    const struct schedule schedule = schedule_measurement(&specimen, options, &host);
    experiment->job = measure_start(&specimen, &schedule);
    if (!experiment->job)
        app_complain(app, sentence_of("Could not get %s of memory for the measurement. "
                                      "Try fewer items.",
                                      format_size((double)schedule.largest.shape.bits / 8).s));
    return experiment->job != NULL;
}

static void release(struct experiment *experiment)
{
    measure_end(experiment->job);
    experiment->job = NULL;
}

bool experiment_start(struct app *app)
{
    struct experiment *experiment = &app->experiment;
    const struct inputs *inputs = &app->inputs;
    const struct measure_options options = {
        .probes = inputs_count(inputs, FIELD_PROBES),
        .seed = inputs->values[FIELD_SEED].given ? inputs_count(inputs, FIELD_SEED) : fresh_seed(),
        .threads = (unsigned)inputs_count(inputs, FIELD_THREADS),
    };
    /* A fill belongs to one filter, and others of its load will differ. */
    const bool estimated = question_has_fill(&inputs->answer.question);
    experiment_stop(app);
    experiment->measured = inputs->answer.now;
    experiment->measured_scheme = experiment_scheme(app);
    experiment->leaves_out_collisions = inputs->answer.collision_rate > 0;
    experiment->leaves_out_last = inputs->answer.split.last != inputs->answer.split.each;
    experiment->refusal = why_unmeasurable(app);
    experiment->shown =
        experiment->refusal || launch(app, experiment, experiment->scheme, &options, estimated);
    experiment_poll(app, 0);
    return experiment->shown;
}

static void launch_for_lesson(struct app *app, enum hash_scheme scheme)
{
    app->lesson.measured_scheme = scheme;
    launch(app, &app->lesson, scheme, &lesson_options, false);
}

void experiment_compare_hashing(struct app *app)
{
    const struct question question = { .system = &ideal_system,
                                       .items = LESSON_ITEMS,
                                       .target = LESSON_RATE };
    if (app->lesson.job || app->lesson.by_scheme[HASH_32BIT].finished)
        return;
    app->lesson = (struct experiment){ .for_lesson = true, .measured = answer_to(&question).now };
    launch_for_lesson(app, HASH_IDEAL);
}

static bool is_same_outcome(const struct outcome *a, const struct outcome *b)
{
    return a->setting.system == b->setting.system && a->items == b->items &&
           a->total_bits == b->total_bits && a->filter.hashes == b->filter.hashes &&
           a->modelled.rate == b->modelled.rate;
}

/* Whether it has just finished. */
static bool take_counts(struct experiment *experiment, int wait_ms)
{
    if (!experiment->job)
        return false;
    if (measure_poll(experiment->job, wait_ms, &experiment->result))
        release(experiment);
    if (experiment->result.finished)
        experiment->by_scheme[experiment->measured_scheme] = experiment->result;
    return experiment->result.finished && !experiment->job;
}

void experiment_poll(struct app *app, int wait_ms)
{
    struct experiment *experiment = &app->experiment;
    if (experiment->measured.setting.system &&
        !is_same_outcome(&experiment->measured, &app->inputs.answer.now)) {
        release(experiment);
        *experiment = (struct experiment){ .scheme = experiment->scheme };
    }
    take_counts(experiment, wait_ms);
    if (take_counts(&app->lesson, wait_ms) && app->lesson.measured_scheme < HASH_32BIT)
        launch_for_lesson(app, app->lesson.measured_scheme + 1);
}

void experiment_stop(struct app *app)
{
    experiment_poll(app, 0);
    release(&app->lesson);
    release(&app->experiment);
}
