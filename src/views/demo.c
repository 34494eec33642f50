#include "views/demo.h"

#include <string.h>

#define TEST_QUERIES 100U
#define SEARCH_QUERIES 5000U
#define LISTED_POSITIONS 8U
#define LISTED_CULPRITS 10U
#define STORY_BYTES 220
#define RECORD_FULL "The lab's record of words is full: press r to start again."

static void clear_marks(struct demo *demo)
{
    memset(demo->marks, MARK_NONE, sizeof demo->marks);
}

void demo_fit(struct demo *demo, const struct textbook *textbook, unsigned room)
{
    if (small_filter_reshape(&demo->filter, small_filter_shape_for(textbook, room))) {
        clear_marks(demo);
        demo->story.s[0] = '\0';
    }
}

static struct text quoted(const struct app *app, const char *word)
{
    char shown[48];
    utf8_escape(shown, sizeof shown, word, app->ascii);
    return text_of("\"%s\"", shown);
}

static struct word trimmed(const char *text)
{
    struct word word;
    text += strspn(text, " ");
    size_t length = strnlen(text, sizeof word.s - 1);
    while (length > 0 && text[length - 1] == ' ')
        length--;
    memcpy(word.s, text, length);
    word.s[length] = '\0';
    return word;
}

/* Marks the word's bits by their present state, and returns how many distinct ones are clear. */
static unsigned mark_bits(struct demo *demo, uint64_t hash, enum bit_mark if_set,
                          enum bit_mark if_clear)
{
    unsigned clear = 0;
    clear_marks(demo);
    for (unsigned i = 0; i < demo->filter.shape.hashes; i++) {
        const unsigned position = small_filter_position(&demo->filter, hash, i);
        clear += !demo->filter.set[position] && demo->marks[position] == MARK_NONE;
        demo->marks[position] = (uint8_t)(demo->filter.set[position] ? if_set : if_clear);
    }
    return clear;
}

static struct text positions_of(const struct small_filter *filter, uint64_t hash)
{
    struct sentence list = sentence_of("bit%s", plural(filter->shape.hashes));
    for (unsigned i = 0; i < min_count(filter->shape.hashes, LISTED_POSITIONS); i++)
        sentence_add(&list, "%s %u", i ? "," : "", small_filter_position(filter, hash, i));
    if (filter->shape.hashes > LISTED_POSITIONS)
        sentence_add(&list, " and %u more", filter->shape.hashes - LISTED_POSITIONS);
    return text_of("%.79s", list.s);
}

void demo_add(struct app *app, const char *text)
{
    struct demo *demo = demo_of(app);
    const struct word word = trimmed(text);
    const uint64_t hash = small_filter_hash(word.s);
    if (!word.s[0])
        return;
    const bool again = small_filter_holds(&demo->filter, hash);
    const unsigned fresh = mark_bits(demo, hash, MARK_SHARED, MARK_NEW);
    if (!small_filter_add(&demo->filter, word.s)) {
        clear_marks(demo);
        demo->story = sentence_of(RECORD_FULL);
        return;
    }
    demo->story = sentence_of("Added %s at %s: %u new (+), any others set already (=).%s",
                              quoted(app, word.s).s, positions_of(&demo->filter, hash).s, fresh,
                              again ? " A duplicate takes no capacity." : "");
}

static void name_culprits(struct app *app, uint64_t hash)
{
    const struct small_filter *filter = &demo_of(app)->filter;
    const struct small_filter_step *named[LISTED_CULPRITS];
    unsigned count = 0;
    for (unsigned i = 0; i < filter->shape.hashes; i++) {
        const struct small_filter_step *setter =
            small_filter_setter(filter, small_filter_position(filter, hash, i));
        unsigned seen = 0;
        while (seen < count && named[seen] != setter)
            seen++;
        if (!setter || seen < count)
            continue;
        if (count == LISTED_CULPRITS || strlen(demo_of(app)->story.s) > STORY_BYTES) {
            sentence_add(&demo_of(app)->story, " and others");
            break;
        }
        sentence_add(&demo_of(app)->story, "%s %s", count ? "," : "",
                     quoted(app, small_filter_name(filter, setter).s).s);
        named[count++] = setter;
    }
    sentence_add(&demo_of(app)->story, ".");
}

static void tell_answer(struct app *app, const char *word, enum query_outcome answer)
{
    struct demo *demo = demo_of(app);
    const uint64_t hash = small_filter_hash(word);
    const struct text name = quoted(app, word);
    const int clear_bit = small_filter_clear_bit(&demo->filter, hash);
    mark_bits(demo, hash, MARK_FOUND, MARK_MISSING);
    if (answer == TRUE_NEGATIVE) {
        demo->story = sentence_of("%s: definitely not. Bit %d is clear (0), and adding the word "
                                  "would have set it.",
                                  name.s, clear_bit);
    } else if (answer == FALSE_NEGATIVE) {
        demo->story = sentence_of("%s: \"definitely not\", but it was added. A false negative: a "
                                  "delete cleared bit %d (0).",
                                  name.s, clear_bit);
    } else if (answer == TRUE_POSITIVE) {
        demo->story = sentence_of("%s: maybe, as it finds %s set (1). It really was added.", name.s,
                                  positions_of(&demo->filter, hash).s);
    } else {
        demo->story = sentence_of("%s: maybe, but it is not in the set. A false positive: its "
                                  "bits (1) were set by",
                                  name.s);
        name_culprits(app, hash);
    }
}

void demo_check(struct app *app, const char *text)
{
    const struct word word = trimmed(text);
    if (word.s[0])
        tell_answer(app, word.s, small_filter_query(&demo_of(app)->filter, word.s));
}

/* With no word given, the one added last. */
static struct word word_to_delete(const struct small_filter *filter, const char *text)
{
    const struct word word = trimmed(text);
    for (unsigned i = filter->step_count; !word.s[0] && i-- > 0;) {
        if (filter->steps[i].present)
            return small_filter_name(filter, &filter->steps[i]);
    }
    return word;
}

void demo_delete(struct app *app, const char *text)
{
    struct demo *demo = demo_of(app);
    const struct word word = word_to_delete(&demo->filter, text);
    const struct text name = quoted(app, word.s);
    clear_marks(demo);
    if (!small_filter_holds(&demo->filter, small_filter_hash(word.s))) {
        demo->story = word.s[0]
                          ? sentence_of("%s is not in the set, so it cannot be deleted.", name.s)
                          : sentence_of("There is no word to delete.");
        return;
    }
    if (!small_filter_delete(&demo->filter, word.s)) {
        demo->story = sentence_of(RECORD_FULL);
        return;
    }
    mark_bits(demo, small_filter_hash(word.s), MARK_CLEARED, MARK_CLEARED);
    const struct small_filter_damage damage = small_filter_damage(&demo->filter);
    demo->story = sentence_of("Cleared the bits of %s (x). ", name.s);
    if (damage.example)
        sentence_add(&demo->story,
                     "False negatives now: %u, such as %s. Lowering counters in place of clearing "
                     "bits would cause %u.",
                     damage.lost, quoted(app, small_filter_name(&demo->filter, damage.example).s).s,
                     damage.lost_with_counters);
    else
        sentence_add(&demo->story, "By luck no other word shared them. Fill it (f) and try again.");
}

static void add_samples(struct demo *demo, unsigned count)
{
    struct small_filter *filter = &demo->filter;
    bool before[SMALL_FILTER_MAX_BITS];
    memcpy(before, filter->set, sizeof before);
    const unsigned added = small_filter_add_samples(filter, count);
    unsigned fresh = 0;
    for (unsigned i = 0; i < filter->shape.bits; i++) {
        demo->marks[i] = filter->set[i] == before[i] ? MARK_NONE : MARK_NEW;
        fresh += filter->set[i] != before[i];
    }
    if (added == 0) {
        demo->story = sentence_of(RECORD_FULL);
        return;
    }
    demo->story = sentence_of(
        "Added %u sample word%s, ending with \"%s\": %u new bit%s (+). The filter is at %.0f%% of "
        "its capacity%s.",
        added, plural(added), small_filter_name(filter, &filter->steps[filter->step_count - 1]).s,
        fresh, plural(fresh), 100.0 * filter->items / filter->shape.capacity,
        filter->items > filter->shape.capacity ? ", and does not complain" : "");
}

void demo_add_batch(struct demo *demo)
{
    add_samples(demo, (unsigned)divide_up(demo->filter.shape.capacity, 8));
}

void demo_fill(struct demo *demo)
{
    const struct small_filter *filter = &demo->filter;
    const unsigned capacity = filter->shape.capacity;
    add_samples(demo, filter->items < capacity ? capacity - filter->items : (capacity + 1) / 2);
}

void demo_test(struct demo *demo)
{
    struct small_filter *filter = &demo->filter;
    unsigned answers[QUERY_OUTCOME_COUNT] = { 0 };
    for (unsigned i = 0; i < TEST_QUERIES; i++)
        answers[small_filter_query(filter, small_filter_next_stranger(filter).s)]++;
    for (unsigned i = 0; i < filter->step_count; i++) {
        if (filter->steps[i].present)
            answers[small_filter_query(filter, small_filter_name(filter, &filter->steps[i]).s)]++;
    }
    clear_marks(demo);
    demo->story =
        sentence_of("Asked for %u words never added: %u got a false maybe. Asked for "
                    "the %u in the set: %u got a false no.",
                    TEST_QUERIES, answers[FALSE_POSITIVE], filter->items, answers[FALSE_NEGATIVE]);
}

void demo_find_false_positive(struct app *app)
{
    struct demo *demo = demo_of(app);
    for (unsigned tries = 1; tries <= SEARCH_QUERIES; tries++) {
        const struct word word = small_filter_next_stranger(&demo->filter);
        if (small_filter_query(&demo->filter, word.s) == FALSE_POSITIVE) {
            tell_answer(app, word.s, FALSE_POSITIVE);
            sentence_add(&demo->story, " Found at try %s.", format_count(tries).s);
            return;
        }
    }
    clear_marks(demo);
    demo->story = sentence_of("No false positive in %s tries. Fill the filter further (f), or "
                              "loosen the rate.",
                              format_count(SEARCH_QUERIES).s);
}

void demo_reset(struct demo *demo)
{
    small_filter_reset(&demo->filter);
    clear_marks(demo);
    demo->story.s[0] = '\0';
}
