#include "lab/toy.h"

#include "lab/hashing.h"
#include "lab/samples.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAX_CAPACITY (TOY_MAX_STEPS / 3.0) /* leaves room to overfill */

struct toy_shape toy_shape_for(const struct plan *plan, unsigned room)
{
    room = (unsigned)min_count(room, TOY_MAX_BITS);
    if (plan->bits <= room)
        return (struct toy_shape){ (unsigned)plan->bits, plan->hashes,
                                   (unsigned)min_count(plan->items, TOY_MAX_STEPS), false };
    const double capacity = fmax(1, fmin(floor(room / plan->bits_per_item), MAX_CAPACITY));
    const double bits = fmax(1, fmin(round(capacity * plan->bits_per_item), room));
    return (struct toy_shape){ (unsigned)bits, plan->hashes, (unsigned)capacity, true };
}

uint64_t toy_hash(const char *word)
{
    return XXH3_64bits(word, strlen(word));
}

unsigned toy_position(const struct toy *toy, uint64_t hash, unsigned index)
{
    return (unsigned)hash_position(hash, index, toy->shape.bits);
}

static void apply(struct toy *toy, const struct toy_step *step)
{
    for (unsigned i = 0; i < toy->shape.hashes; i++) {
        const unsigned position = toy_position(toy, step->hash, i);
        toy->set[position] = !step->deletes;
        if (step->deletes)
            toy->counters[position]--;
        else
            toy->counters[position]++;
    }
}

static void replay(struct toy *toy)
{
    memset(toy->set, 0, sizeof toy->set);
    memset(toy->counters, 0, sizeof toy->counters);
    memset(toy->answers, 0, sizeof toy->answers);
    for (unsigned i = 0; i < toy->step_count; i++)
        apply(toy, &toy->steps[i]);
}

bool toy_reshape(struct toy *toy, struct toy_shape shape)
{
    const bool changed = shape.bits != toy->shape.bits || shape.hashes != toy->shape.hashes;
    toy->shape = shape;
    if (changed)
        replay(toy);
    return changed;
}

void toy_reset(struct toy *toy)
{
    toy->items = toy->step_count = toy->typed_count = 0;
    toy->samples_added = toy->strangers_asked = 0;
    replay(toy);
}

static struct word sample_word(uint32_t number)
{
    struct word word;
    sample_write(word.s, number);
    return word;
}

struct word toy_name(const struct toy *toy, const struct toy_step *step)
{
    return step->name < TOY_MAX_TYPED ? toy->typed[step->name]
                                      : sample_word(step->name - TOY_MAX_TYPED);
}

unsigned toy_bits_set(const struct toy *toy)
{
    unsigned count = 0;
    for (unsigned i = 0; i < toy->shape.bits; i++)
        count += toy->set[i];
    return count;
}

static int find_present(const struct toy *toy, uint64_t hash)
{
    for (unsigned i = 0; i < toy->step_count; i++) {
        if (toy->steps[i].hash == hash && toy->steps[i].present)
            return (int)i;
    }
    return -1;
}

bool toy_holds(const struct toy *toy, uint64_t hash)
{
    return find_present(toy, hash) >= 0;
}

int toy_clear_bit(const struct toy *toy, uint64_t hash)
{
    for (unsigned i = 0; i < toy->shape.hashes; i++) {
        const unsigned position = toy_position(toy, hash, i);
        if (!toy->set[position])
            return (int)position;
    }
    return -1;
}

const struct toy_step *toy_setter(const struct toy *toy, unsigned position)
{
    for (const struct toy_step *step = toy->steps; step < toy->steps + toy->step_count; step++) {
        for (unsigned i = 0; step->present && i < toy->shape.hashes; i++) {
            if (toy_position(toy, step->hash, i) == position)
                return step;
        }
    }
    return NULL;
}

static bool record(struct toy *toy, struct toy_step step)
{
    if (toy->step_count == TOY_MAX_STEPS)
        return false;
    toy->steps[toy->step_count++] = step;
    toy->items = step.deletes ? toy->items - 1 : toy->items + 1;
    apply(toy, &step);
    return true;
}

bool toy_add(struct toy *toy, const char *word)
{
    const uint64_t hash = toy_hash(word);
    const int earlier = find_present(toy, hash);
    if (earlier >= 0 && toy_clear_bit(toy, hash) < 0)
        return true;
    if (toy->typed_count == TOY_MAX_TYPED || toy->step_count + 2 > TOY_MAX_STEPS)
        return false;
    /* Adding a damaged word again mends its bits, and must not count it twice. */
    if (earlier >= 0)
        toy_delete(toy, word);
    snprintf(toy->typed[toy->typed_count].s, WORD_BYTES, "%s", word);
    return record(toy, (struct toy_step){ hash, toy->typed_count++, false, true });
}

unsigned toy_add_samples(struct toy *toy, unsigned count)
{
    unsigned added = 0;
    while (added < count && toy->step_count < TOY_MAX_STEPS) {
        const uint32_t number = toy->samples_added++;
        const uint64_t hash = toy_hash(sample_word(number).s);
        if (!toy_holds(toy, hash))
            added += record(toy, (struct toy_step){ hash, TOY_MAX_TYPED + number, false, true });
    }
    return added;
}

bool toy_delete(struct toy *toy, const char *word)
{
    const int index = find_present(toy, toy_hash(word));
    if (index < 0 || !record(toy, (struct toy_step){ .hash = toy_hash(word), .deletes = true }))
        return false;
    toy->steps[index].present = false;
    return true;
}

enum answer toy_query(struct toy *toy, const char *word)
{
    const uint64_t hash = toy_hash(word);
    const bool maybe = toy_clear_bit(toy, hash) < 0;
    /* The counters never deny a member, which spares most strangers the search. */
    bool counted = true;
    for (unsigned i = 0; counted && i < toy->shape.hashes; i++)
        counted = toy->counters[toy_position(toy, hash, i)] > 0;
    const bool member = counted && toy_holds(toy, hash);
    const enum answer answer = member ? (maybe ? TRUE_POSITIVE : FALSE_NEGATIVE)
                                      : (maybe ? FALSE_POSITIVE : TRUE_NEGATIVE);
    toy->answers[answer]++;
    return answer;
}

struct word toy_next_stranger(struct toy *toy)
{
    return sample_word(TOY_MAX_STEPS + TOY_MAX_TYPED + toy->strangers_asked++);
}

struct toy_damage toy_damage(const struct toy *toy)
{
    struct toy_damage damage = { 0 };
    for (const struct toy_step *step = toy->steps; step < toy->steps + toy->step_count; step++) {
        bool bit_clear = false;
        bool counter_zero = false;
        for (unsigned i = 0; step->present && i < toy->shape.hashes; i++) {
            const unsigned position = toy_position(toy, step->hash, i);
            bit_clear |= !toy->set[position];
            counter_zero |= toy->counters[position] == 0;
        }
        damage.lost += bit_clear;
        damage.lost_with_counters += counter_zero;
        if (bit_clear && !damage.example)
            damage.example = step;
    }
    return damage;
}
