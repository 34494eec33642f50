#include "lab/small_filter.h"

#include "lab/hashing.h"
#include "lab/samples.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_CAPACITY (SMALL_FILTER_MAX_STEPS / 3.0) /* leaves room to overfill */

struct small_filter_shape small_filter_shape_for(const struct textbook *textbook, unsigned room)
{
    room = (unsigned)min_count(room, SMALL_FILTER_MAX_BITS);
    if (textbook->bits <= room)
        return (struct small_filter_shape){
            (unsigned)textbook->bits, textbook->hashes,
            (unsigned)min_count(textbook->items, SMALL_FILTER_MAX_STEPS), false
        };
    const double capacity = fmax(1, fmin(floor(room / textbook->bits_per_item), MAX_CAPACITY));
    const double bits = fmax(1, fmin(round(capacity * textbook->bits_per_item), room));
    return (struct small_filter_shape){ (unsigned)bits, textbook->hashes, (unsigned)capacity,
                                        true };
}

uint64_t small_filter_hash(const char *word)
{
    return XXH3_64bits(word, strlen(word));
}

unsigned small_filter_position(const struct small_filter *filter, uint64_t hash, unsigned index)
{
    return (unsigned)hash_position(hash, index, filter->shape.bits);
}

static void apply(struct small_filter *filter, const struct small_filter_step *step)
{
    for (unsigned i = 0; i < filter->shape.hashes; i++) {
        const unsigned position = small_filter_position(filter, step->hash, i);
        filter->set[position] = !step->deletes;
        if (step->deletes)
            filter->counters[position]--;
        else
            filter->counters[position]++;
    }
}

static void replay(struct small_filter *filter)
{
    memset(filter->set, 0, sizeof filter->set);
    memset(filter->counters, 0, sizeof filter->counters);
    memset(filter->answers, 0, sizeof filter->answers);
    for (unsigned i = 0; i < filter->step_count; i++)
        apply(filter, &filter->steps[i]);
}

bool small_filter_reshape(struct small_filter *filter, struct small_filter_shape shape)
{
    const bool changed = shape.bits != filter->shape.bits || shape.hashes != filter->shape.hashes;
    filter->shape = shape;
    if (changed)
        replay(filter);
    return changed;
}

void small_filter_reset(struct small_filter *filter)
{
    filter->items = filter->step_count = filter->typed_count = 0;
    filter->samples_added = filter->strangers_asked = 0;
    replay(filter);
}

static struct word sample_word(uint32_t number)
{
    struct word word;
    sample_write(word.s, number);
    return word;
}

struct word small_filter_name(const struct small_filter *filter,
                              const struct small_filter_step *step)
{
    return step->name < SMALL_FILTER_MAX_TYPED ? filter->typed[step->name]
                                               : sample_word(step->name - SMALL_FILTER_MAX_TYPED);
}

unsigned small_filter_bits_set(const struct small_filter *filter)
{
    unsigned count = 0;
    for (unsigned i = 0; i < filter->shape.bits; i++)
        count += filter->set[i];
    return count;
}

static int find_present(const struct small_filter *filter, uint64_t hash)
{
    for (unsigned i = 0; i < filter->step_count; i++) {
        if (filter->steps[i].hash == hash && filter->steps[i].present)
            return (int)i;
    }
    return -1;
}

bool small_filter_holds(const struct small_filter *filter, uint64_t hash)
{
    return find_present(filter, hash) >= 0;
}

int small_filter_clear_bit(const struct small_filter *filter, uint64_t hash)
{
    for (unsigned i = 0; i < filter->shape.hashes; i++) {
        const unsigned position = small_filter_position(filter, hash, i);
        if (!filter->set[position])
            return (int)position;
    }
    return -1;
}

const struct small_filter_step *small_filter_setter(const struct small_filter *filter,
                                                    unsigned position)
{
    for (const struct small_filter_step *step = filter->steps;
         step < filter->steps + filter->step_count; step++) {
        for (unsigned i = 0; step->present && i < filter->shape.hashes; i++) {
            if (small_filter_position(filter, step->hash, i) == position)
                return step;
        }
    }
    return NULL;
}

static bool record(struct small_filter *filter, struct small_filter_step step)
{
    if (filter->step_count == SMALL_FILTER_MAX_STEPS)
        return false;
    filter->steps[filter->step_count++] = step;
    filter->items = step.deletes ? filter->items - 1 : filter->items + 1;
    apply(filter, &step);
    return true;
}

bool small_filter_add(struct small_filter *filter, const char *word)
{
    const uint64_t hash = small_filter_hash(word);
    const int earlier = find_present(filter, hash);
    if (earlier >= 0 && small_filter_clear_bit(filter, hash) < 0)
        return true;
    if (filter->typed_count == SMALL_FILTER_MAX_TYPED ||
        filter->step_count + 2 > SMALL_FILTER_MAX_STEPS)
        return false;
    /* Adding a damaged word again mends its bits, and must not count it twice. */
    if (earlier >= 0)
        small_filter_delete(filter, word);
    snprintf(filter->typed[filter->typed_count].s, WORD_BYTES, "%s", word);
    return record(filter, (struct small_filter_step){ hash, filter->typed_count++, false, true });
}

unsigned small_filter_add_samples(struct small_filter *filter, unsigned count)
{
    unsigned added = 0;
    while (added < count && filter->step_count < SMALL_FILTER_MAX_STEPS) {
        const uint32_t number = filter->samples_added++;
        const uint64_t hash = small_filter_hash(sample_word(number).s);
        if (!small_filter_holds(filter, hash))
            added += record(filter, (struct small_filter_step){
                                        hash, SMALL_FILTER_MAX_TYPED + number, false, true });
    }
    return added;
}

bool small_filter_delete(struct small_filter *filter, const char *word)
{
    const int index = find_present(filter, small_filter_hash(word));
    if (index < 0 || !record(filter, (struct small_filter_step){ .hash = small_filter_hash(word),
                                                                 .deletes = true }))
        return false;
    filter->steps[index].present = false;
    return true;
}

enum query_outcome small_filter_query(struct small_filter *filter, const char *word)
{
    const uint64_t hash = small_filter_hash(word);
    const bool maybe = small_filter_clear_bit(filter, hash) < 0;
    /* The counters never deny a member, which spares most strangers the search. */
    bool counted = true;
    for (unsigned i = 0; counted && i < filter->shape.hashes; i++)
        counted = filter->counters[small_filter_position(filter, hash, i)] > 0;
    const bool member = counted && small_filter_holds(filter, hash);
    const enum query_outcome answer = member ? (maybe ? TRUE_POSITIVE : FALSE_NEGATIVE)
                                             : (maybe ? FALSE_POSITIVE : TRUE_NEGATIVE);
    filter->answers[answer]++;
    return answer;
}

struct word small_filter_next_stranger(struct small_filter *filter)
{
    return sample_word(SMALL_FILTER_MAX_STEPS + SMALL_FILTER_MAX_TYPED + filter->strangers_asked++);
}

struct small_filter_damage small_filter_damage(const struct small_filter *filter)
{
    struct small_filter_damage damage = { 0 };
    for (const struct small_filter_step *step = filter->steps;
         step < filter->steps + filter->step_count; step++) {
        bool bit_clear = false;
        bool counter_zero = false;
        for (unsigned i = 0; step->present && i < filter->shape.hashes; i++) {
            const unsigned position = small_filter_position(filter, step->hash, i);
            bit_clear |= !filter->set[position];
            counter_zero |= filter->counters[position] == 0;
        }
        damage.lost += bit_clear;
        damage.lost_with_counters += counter_zero;
        if (bit_clear && !damage.example)
            damage.example = step;
    }
    return damage;
}
