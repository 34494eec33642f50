#include "views/lab/story.h"

#define LISTED 8U
#define EXPLAINED 3U /* spare cells of an intersection */
#define WITNESS_SAMPLES 500U

static struct text quoted(const struct pen *pen, const struct small_filter *filter, unsigned key)
{
    return key_quoted(small_filter_name(filter, key), pen->region.canvas->ascii);
}

static const char *cell_noun(const struct small_filter *filter)
{
    return filter->counting ? "counter" : "bit";
}

/* " at bits 3, 5 and 7: ". */
static void write_positions(struct pen *pen, const struct small_filter *filter,
                            const struct positions *positions)
{
    struct sentence list = sentence_of("%u", positions->of[0]);
    for (unsigned i = 1; i < min_count(positions->count, LISTED); i++)
        sentence_add(&list, "%s %u", i + 1 == positions->count ? " and" : ",", positions->of[i]);
    if (positions->count > LISTED)
        sentence_add(&list, " and %u more", positions->count - LISTED);
    pen_add(pen, STYLE_PLAIN, " at %s%s %s: ", cell_noun(filter), plural(positions->count), list.s);
}

/* The first key put in the cell before step `at` that was still there; else MOST_STEPS. */
static unsigned setter_of(const struct small_filter *filter, enum action action, unsigned cell,
                          unsigned at)
{
    for (const struct step *step = filter->steps; step < filter->steps + at; step++) {
        if (step->action != action || (step->removed_by && step->removed_by < at))
            continue;
        const struct positions positions = positions_of(filter, step->key);
        if (positions_include(&positions, cell))
            return step->key;
    }
    return MOST_STEPS;
}

static void name_setters(struct pen *pen, const struct small_filter *filter,
                         const struct positions *positions, unsigned at)
{
    unsigned named = 0;
    for (unsigned i = 0; i < min_count(positions->count, LISTED); i++) {
        struct positions earlier = *positions;
        earlier.count = i;
        const unsigned setter = setter_of(filter, ACTION_ADD, positions->of[i], at);
        if (setter == MOST_STEPS || positions_include(&earlier, positions->of[i]))
            continue;
        if (named++)
            pen_add(pen, STYLE_PLAIN, ", %u by ", positions->of[i]);
        else
            pen_add(pen, STYLE_PLAIN, " Its %s %u was set by ", cell_noun(filter),
                    positions->of[i]);
        pen_write(pen, STYLE_PLAIN, quoted(pen, filter, setter).s);
    }
    pen_write(pen, STYLE_PLAIN, !named ? "" : positions->count > LISTED ? ", and so on." : ".");
}

static struct sentence addition(const struct small_filter *filter, const struct step *step)
{
    struct sentence text = sentence_of("%u newly set.", step->fresh_cells);
    if (step->overflowed)
        sentence_add(&text,
                     " A counter " BOLD "overflowed" PLAIN ": four bits stop at %d, so deletions "
                     "will empty it too soon.",
                     COUNTER_LIMIT);
    else if (step->action == ACTION_ADD && step->outcome == TRUE_POSITIVE)
        sentence_add(&text, filter->counting ? " Counters count a duplicate again."
                                             : " A duplicate takes no capacity.");
    return text;
}

static struct sentence answer(const struct small_filter *filter, const struct step *step)
{
    switch (step->outcome) {
    case TRUE_POSITIVE:
        return sentence_of(BOLD "maybe" PLAIN ", and it really was added.");
    case FALSE_POSITIVE:
        return sentence_of(BOLD "maybe" PLAIN ", but it is not in the set. A false positive.");
    case TRUE_NEGATIVE:
        return sentence_of(BOLD "no" PLAIN ", for certain, as %s %u is 0.", cell_noun(filter),
                           step->empty_cell);
    case TRUTH_UNKNOWN:
        return is_maybe(step)
                   ? sentence_of(BOLD "maybe" PLAIN
                                      ". The given array cannot say whether it was really added.")
                   : sentence_of(BOLD "no" PLAIN ", as a deletion took %s %u to 0.",
                                 cell_noun(filter), step->empty_cell);
    default:
        return sentence_of(BOLD "no" PLAIN ", but it was added. A false negative: a deletion took "
                                "%s %u to 0.",
                           cell_noun(filter), step->empty_cell);
    }
}

static struct sentence deletion(const struct pen *pen, const struct small_filter *filter,
                                const struct step *step)
{
    if (!is_maybe(step) && step->outcome != FALSE_NEGATIVE)
        return sentence_of("%s %u is 0, so it is not there. Nothing changes.", cell_noun(filter),
                           step->empty_cell);
    struct sentence text =
        sentence_of(!filter->counting   ? "cleared."
                    : step->underflowed ? "each goes down by 1, except where it is 0 already."
                                        : "each goes down by 1.");
    if (step->outcome == FALSE_POSITIVE)
        sentence_add(&text, " It was only a false positive, so those belonged to other keys.");
    if (step->lost == 1)
        sentence_add(&text, " Now %s is a " BOLD "false negative" PLAIN ".",
                     quoted(pen, filter, step->first_lost).s);
    else if (step->lost)
        sentence_add(&text, " Now " BOLD "%u" PLAIN " keys are false negatives, such as %s.",
                     step->lost, quoted(pen, filter, step->first_lost).s);
    else if (!filter->start.count)
        sentence_add(&text, " This loses no other key%s.",
                     filter->counting && step->outcome != FALSE_POSITIVE ? "" : ", by luck");
    if (step->lost && !filter->counting)
        sentence_add(&text, " A bit cannot tell that it is shared.");
    return text;
}

static const char *reply(bool maybe)
{
    return maybe ? "maybe" : "no";
}

void story_write_hashes(struct pen *pen, const struct small_filter *filter, const char *key,
                        unsigned count, int indent)
{
    for (unsigned i = 0; i < count; i++) {
        const struct hash_function *function = &filter->functions[i];
        pen_label(pen, STYLE_PLAIN, "", indent);
        pen_label(pen, STYLE_ACCENT, text_of("h%u", i + 1).s, indent + 4);
        pen_line(pen, STYLE_PLAIN, "%s = %s", hash_function_text(function).s,
                 hash_function_working(function, key, filter->shape.bits).s);
    }
}

static void write_step(struct pen *pen, const struct small_filter *filter, unsigned at,
                       bool with_hashes)
{
    static const char *const verbs[ACTION_COUNT] = { "Add", "Query", "Delete", "Add to B" };
    const struct step *step = &filter->steps[at];
    const char *key = small_filter_name(filter, step->key);
    const struct positions positions = positions_of(filter, step->key);
    const int indent = pen->indent;
    struct sentence problem;
    if (!small_filter_takes(filter, key, &problem)) {
        pen_line(pen, STYLE_WARNING, "%s", problem.s);
        return;
    }
    pen_add(pen, STYLE_STRONG, "%s %s%s", verbs[step->action], quoted(pen, filter, step->key).s,
            step->asked_other ? " in A" : "");
    write_positions(pen, filter, &positions);
    pen_write(pen, STYLE_PLAIN,
              (step->action == ACTION_QUERY    ? answer(filter, step)
               : step->action == ACTION_DELETE ? deletion(pen, filter, step)
                                               : addition(filter, step))
                  .s);
    if (step->action == ACTION_QUERY && step->outcome == FALSE_POSITIVE)
        name_setters(pen, filter, &positions, at);
    if (step->asked_other)
        pen_add(pen, STYLE_PLAIN, " B says %s, the union %s, and the intersection %s.",
                reply(step->in_other), reply(step->in_either),
                reply(step->in_other && is_maybe(step)));
    pen_end(pen);
    if (with_hashes && !small_filter_table_row(filter, key))
        story_write_hashes(pen, filter, key, filter->function_count, indent);
}

void story_write_all(struct pen *pen, const struct small_filter *filter)
{
    for (unsigned at = 0; at < filter->step_count; at++) {
        pen_label(pen, STYLE_PLAIN, text_of("%u.", at + 1).s, filter->step_count < 100 ? 4 : 6);
        write_step(pen, filter, at, true);
    }
}

void story_write_latest(struct pen *pen, const struct small_filter *filter, bool with_hashes)
{
    if (filter->steps[filter->step_count - 1].action == ACTION_OTHER)
        story_write_combined(pen, filter);
    else
        write_step(pen, filter, filter->step_count - 1, with_hashes);
}

/* A spare cell does harm only if some key passes because of it. */
static struct sentence harm(const struct pen *pen, const struct small_filter *filter,
                            const struct combined *combined)
{
    for (unsigned i = 0; i < filter->key_count + WITNESS_SAMPLES; i++) {
        const struct key sample =
            small_filter_sample(filter, i < filter->key_count ? 0 : i - filter->key_count);
        const char *key = i < filter->key_count ? small_filter_name(filter, i) : sample.s;
        const struct positions positions = small_filter_positions(filter, key);
        if (cells_pass(combined->both, &positions) && !cells_pass(combined->common, &positions))
            return sentence_of(
                "So it errs more than a filter of the common keys, which would say no to %s.",
                key_quoted(key, pen->region.canvas->ascii).s);
    }
    return sentence_of("Such a cell can let wrong keys through, though here none that was tried.");
}

static bool has_deletion(const struct small_filter *filter)
{
    bool found = false;
    for (unsigned at = 0; at < filter->step_count; at++)
        found |= filter->steps[at].action == ACTION_DELETE;
    return found;
}

void story_write_combined(struct pen *pen, const struct small_filter *filter)
{
    struct combined combined;
    small_filter_combine(filter, &combined);
    pen_add(pen, STYLE_PLAIN,
            "The union, " BOLD "A %s B" PLAIN ", %s. The intersection, " BOLD "A and B" PLAIN ",",
            filter->counting ? "+" : "or",
            has_deletion(filter) ? "says maybe to every key that A or B does"
                                 : "is just what adding the keys of both would give");
    /* Each waits for the mark that follows it, so that no line starts with one. */
    struct sentence waiting = sentence_of(" has cells that no common key set");
    unsigned spare = 0;
    for (unsigned cell = 0; cell < filter->shape.bits && !filter->start.count; cell++) {
        const unsigned in_a = combined.both[cell] && !combined.common[cell] && spare <= EXPLAINED
                                  ? setter_of(filter, ACTION_ADD, cell, filter->step_count)
                                  : MOST_STEPS;
        if (in_a == MOST_STEPS || spare++ == EXPLAINED)
            continue;
        const unsigned in_b = setter_of(filter, ACTION_OTHER, cell, filter->step_count);
        pen_add(pen, STYLE_PLAIN, "%s%s", waiting.s, spare == 1 ? ":" : ",");
        waiting = sentence_of(" %s %u (%s in A, %s in B)", cell_noun(filter), cell,
                              quoted(pen, filter, in_a).s, quoted(pen, filter, in_b).s);
    }
    if (spare)
        pen_line(pen, STYLE_PLAIN, "%s%s. %s", waiting.s, spare > EXPLAINED ? ", and so on" : "",
                 harm(pen, filter, &combined).s);
    else
        pen_line(pen, STYLE_PLAIN,
                 filter->start.count ? " may have cells that no common key set."
                                     : " has no cell beyond those of the common keys here. It "
                                       "will, once two different keys meet in a cell.");
}

const char *story_verdict(const struct step *step, bool brief)
{
    static const char *const verdicts[QUERY_OUTCOME_COUNT][2] = { { "maybe", "maybe" },
                                                                  { "false positive", "false+" },
                                                                  { "no", "no" },
                                                                  { "false negative", "false-" } };
    return step->failed                                                     ? "skipped"
           : step->action == ACTION_QUERY && step->outcome == TRUTH_UNKNOWN ? reply(is_maybe(step))
           : step->action == ACTION_QUERY ? verdicts[step->outcome][brief]
           : step->overflowed             ? "overflow"
                                          : "";
}
