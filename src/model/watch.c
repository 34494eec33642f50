#include "model/watch.h"

#include <string.h>

#define TEST_QUERIES 100U
#define SEARCH_QUERIES 5000U
#define LISTED_POSITIONS 8U
#define LISTED_CULPRITS 10U
#define STORY_BYTES 220
#define RECORD_FULL "The lab's record of words is full: press r to start again."

static void clear_marks(struct watch *watch)
{
    memset(watch->marks, MARK_NONE, sizeof watch->marks);
}

void watch_fit(struct watch *watch, const struct plan *plan, unsigned room)
{
    if (toy_reshape(&watch->toy, toy_shape_for(plan, room))) {
        clear_marks(watch);
        watch->story.s[0] = '\0';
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
static unsigned mark_bits(struct watch *watch, uint64_t hash, enum bit_mark if_set,
                          enum bit_mark if_clear)
{
    unsigned clear = 0;
    clear_marks(watch);
    for (unsigned i = 0; i < watch->toy.shape.hashes; i++) {
        const unsigned position = toy_position(&watch->toy, hash, i);
        clear += !watch->toy.set[position] && watch->marks[position] == MARK_NONE;
        watch->marks[position] = (uint8_t)(watch->toy.set[position] ? if_set : if_clear);
    }
    return clear;
}

static struct text positions_of(const struct toy *toy, uint64_t hash)
{
    struct sentence list = sentence_of("bit%s", plural(toy->shape.hashes));
    for (unsigned i = 0; i < min_count(toy->shape.hashes, LISTED_POSITIONS); i++)
        sentence_add(&list, "%s %u", i ? "," : "", toy_position(toy, hash, i));
    if (toy->shape.hashes > LISTED_POSITIONS)
        sentence_add(&list, " and %u more", toy->shape.hashes - LISTED_POSITIONS);
    return text_of("%.79s", list.s);
}

void watch_add(struct app *app, const char *text)
{
    struct watch *watch = &app->watch;
    const struct word word = trimmed(text);
    const uint64_t hash = toy_hash(word.s);
    if (!word.s[0])
        return;
    const bool again = toy_holds(&watch->toy, hash);
    const unsigned fresh = mark_bits(watch, hash, MARK_SHARED, MARK_NEW);
    if (!toy_add(&watch->toy, word.s)) {
        clear_marks(watch);
        watch->story = sentence_of(RECORD_FULL);
        return;
    }
    watch->story = sentence_of("Added %s at %s: %u new (+), any others set already (=).%s",
                               quoted(app, word.s).s, positions_of(&watch->toy, hash).s, fresh,
                               again ? " A duplicate takes no capacity." : "");
}

static void name_culprits(struct app *app, uint64_t hash)
{
    const struct toy *toy = &app->watch.toy;
    const struct toy_step *named[LISTED_CULPRITS];
    unsigned count = 0;
    for (unsigned i = 0; i < toy->shape.hashes; i++) {
        const struct toy_step *setter = toy_setter(toy, toy_position(toy, hash, i));
        unsigned seen = 0;
        while (seen < count && named[seen] != setter)
            seen++;
        if (!setter || seen < count)
            continue;
        if (count == LISTED_CULPRITS || strlen(app->watch.story.s) > STORY_BYTES) {
            sentence_add(&app->watch.story, " and others");
            break;
        }
        sentence_add(&app->watch.story, "%s %s", count ? "," : "",
                     quoted(app, toy_name(toy, setter).s).s);
        named[count++] = setter;
    }
    sentence_add(&app->watch.story, ".");
}

static void tell_answer(struct app *app, const char *word, enum answer answer)
{
    struct watch *watch = &app->watch;
    const uint64_t hash = toy_hash(word);
    const struct text name = quoted(app, word);
    const int clear_bit = toy_clear_bit(&watch->toy, hash);
    mark_bits(watch, hash, MARK_FOUND, MARK_MISSING);
    if (answer == TRUE_NEGATIVE) {
        watch->story = sentence_of("%s: definitely not. Bit %d is clear (0), and adding the word "
                                   "would have set it.",
                                   name.s, clear_bit);
    } else if (answer == FALSE_NEGATIVE) {
        watch->story = sentence_of("%s: \"definitely not\", but it was added. A false negative: a "
                                   "delete cleared bit %d (0).",
                                   name.s, clear_bit);
    } else if (answer == TRUE_POSITIVE) {
        watch->story = sentence_of("%s: maybe, as it finds %s set (1). It really was added.",
                                   name.s, positions_of(&watch->toy, hash).s);
    } else {
        watch->story = sentence_of("%s: maybe, but it is not in the set. A false positive: its "
                                   "bits (1) were set by",
                                   name.s);
        name_culprits(app, hash);
    }
}

void watch_check(struct app *app, const char *text)
{
    const struct word word = trimmed(text);
    if (word.s[0])
        tell_answer(app, word.s, toy_query(&app->watch.toy, word.s));
}

/* With no word given, the one added last. */
static struct word word_to_delete(const struct toy *toy, const char *text)
{
    const struct word word = trimmed(text);
    for (unsigned i = toy->step_count; !word.s[0] && i-- > 0;) {
        if (toy->steps[i].present)
            return toy_name(toy, &toy->steps[i]);
    }
    return word;
}

void watch_delete(struct app *app, const char *text)
{
    struct watch *watch = &app->watch;
    const struct word word = word_to_delete(&watch->toy, text);
    const struct text name = quoted(app, word.s);
    clear_marks(watch);
    if (!toy_holds(&watch->toy, toy_hash(word.s))) {
        watch->story = word.s[0]
                           ? sentence_of("%s is not in the set, so it cannot be deleted.", name.s)
                           : sentence_of("There is no word to delete.");
        return;
    }
    if (!toy_delete(&watch->toy, word.s)) {
        watch->story = sentence_of(RECORD_FULL);
        return;
    }
    mark_bits(watch, toy_hash(word.s), MARK_CLEARED, MARK_CLEARED);
    const struct toy_damage damage = toy_damage(&watch->toy);
    watch->story = sentence_of("Cleared the bits of %s (x). ", name.s);
    if (damage.example)
        sentence_add(&watch->story,
                     "False negatives now: %u, such as %s. Lowering counters in place of clearing "
                     "bits would cause %u.",
                     damage.lost, quoted(app, toy_name(&watch->toy, damage.example).s).s,
                     damage.lost_with_counters);
    else
        sentence_add(&watch->story,
                     "By luck no other word shared them. Fill it (f) and try again.");
}

static void add_samples(struct watch *watch, unsigned count)
{
    struct toy *toy = &watch->toy;
    bool before[TOY_MAX_BITS];
    memcpy(before, toy->set, sizeof before);
    const unsigned added = toy_add_samples(toy, count);
    unsigned fresh = 0;
    for (unsigned i = 0; i < toy->shape.bits; i++) {
        watch->marks[i] = toy->set[i] == before[i] ? MARK_NONE : MARK_NEW;
        fresh += toy->set[i] != before[i];
    }
    if (added == 0) {
        watch->story = sentence_of(RECORD_FULL);
        return;
    }
    watch->story = sentence_of(
        "Added %u sample word%s, ending with \"%s\": %u new bit%s (+). The filter is at %.0f%% of "
        "its capacity%s.",
        added, plural(added), toy_name(toy, &toy->steps[toy->step_count - 1]).s, fresh,
        plural(fresh), 100.0 * toy->items / toy->shape.capacity,
        toy->items > toy->shape.capacity ? ", and does not complain" : "");
}

void watch_add_batch(struct watch *watch)
{
    add_samples(watch, (unsigned)divide_up(watch->toy.shape.capacity, 8));
}

void watch_fill(struct watch *watch)
{
    const struct toy *toy = &watch->toy;
    const unsigned capacity = toy->shape.capacity;
    add_samples(watch, toy->items < capacity ? capacity - toy->items : (capacity + 1) / 2);
}

void watch_test(struct watch *watch)
{
    struct toy *toy = &watch->toy;
    unsigned answers[ANSWER_COUNT] = { 0 };
    for (unsigned i = 0; i < TEST_QUERIES; i++)
        answers[toy_query(toy, toy_next_stranger(toy).s)]++;
    for (unsigned i = 0; i < toy->step_count; i++) {
        if (toy->steps[i].present)
            answers[toy_query(toy, toy_name(toy, &toy->steps[i]).s)]++;
    }
    clear_marks(watch);
    watch->story =
        sentence_of("Asked for %u words never added: %u got a false maybe. Asked for "
                    "the %u in the set: %u got a false no.",
                    TEST_QUERIES, answers[FALSE_POSITIVE], toy->items, answers[FALSE_NEGATIVE]);
}

void watch_find_false_positive(struct app *app)
{
    struct watch *watch = &app->watch;
    for (unsigned tries = 1; tries <= SEARCH_QUERIES; tries++) {
        const struct word word = toy_next_stranger(&watch->toy);
        if (toy_query(&watch->toy, word.s) == FALSE_POSITIVE) {
            tell_answer(app, word.s, FALSE_POSITIVE);
            sentence_add(&watch->story, " Found at try %s.", format_count(tries).s);
            return;
        }
    }
    clear_marks(watch);
    watch->story = sentence_of("No false positive in %s tries. Fill the filter further (f), or "
                               "loosen the rate.",
                               format_count(SEARCH_QUERIES).s);
}

void watch_reset(struct watch *watch)
{
    toy_reset(&watch->toy);
    clear_marks(watch);
    watch->story.s[0] = '\0';
}
