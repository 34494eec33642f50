#include "views/lab/small_filter.h"

#include "maths/random.h"

#include <math.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MOST_CAPACITY (MOST_STEPS / 4.0) /* leaves room to overfill */

const char *const action_names[ACTION_COUNT] = { "add", "query", "delete", "other" };

struct small_filter_shape small_filter_shape_for(const struct textbook *textbook, unsigned room)
{
    room = (unsigned)min_count(room, MOST_CELLS);
    if (textbook->bits <= room)
        return (struct small_filter_shape){ (unsigned)textbook->bits, textbook->hashes,
                                            (unsigned)min_count(textbook->items, MOST_STEPS),
                                            false };
    const double capacity = fmax(1, fmin(floor(room / textbook->bits_per_item), MOST_CAPACITY));
    const double bits = fmax(1, fmin(round(capacity * textbook->bits_per_item), room));
    return (struct small_filter_shape){ (unsigned)bits, textbook->hashes, (unsigned)capacity,
                                        true };
}

static uint64_t hash_of(const char *key)
{
    return XXH3_64bits(key, strlen(key));
}

const char *small_filter_name(const struct small_filter *filter, unsigned key)
{
    return filter->names + filter->keys[key].name;
}

/* Its number, or the next free one. */
static unsigned find_key(const struct small_filter *filter, const char *key)
{
    const uint64_t hash = hash_of(key);
    unsigned number = 0;
    while (number < filter->key_count && filter->keys[number].hash != hash)
        number++;
    return number;
}

static void locate(const struct small_filter *filter, const char *key, struct positions *positions)
{
    const uint64_t hash = hash_of(key);
    const unsigned bits = filter->shape.bits;
    positions->count = filter->function_count ? filter->function_count : filter->shape.hashes;
    for (unsigned i = 0; i < positions->count; i++) {
        unsigned position = (unsigned)hash_position(hash, i, bits);
        if (filter->function_count &&
            !hash_function_apply(&filter->functions[i], key, bits, &position, NULL))
            positions->count = 0;
        positions->of[i] = (uint16_t)position;
    }
}

struct positions small_filter_positions(const struct small_filter *filter, const char *key)
{
    struct positions positions = { .count = 0 };
    locate(filter, key, &positions);
    return positions;
}

bool positions_include(const struct positions *positions, unsigned cell)
{
    for (unsigned i = 0; i < positions->count; i++) {
        if (positions->of[i] == cell)
            return true;
    }
    return false;
}

bool small_filter_takes(const struct small_filter *filter, const char *key,
                        struct sentence *problem)
{
    unsigned position = 0;
    for (unsigned i = 0; i < filter->function_count; i++) {
        if (!hash_function_apply(&filter->functions[i], key, filter->shape.bits, &position,
                                 problem))
            return false;
    }
    return true;
}

/* MOST_CELLS if none of them is empty. */
static unsigned empty_cell(const struct small_filter *filter, const struct positions *positions)
{
    for (unsigned i = 0; i < positions->count; i++) {
        if (!filter->cells[positions->of[i]])
            return positions->of[i];
    }
    return MOST_CELLS;
}

static enum query_outcome outcome_of(bool member, bool maybe)
{
    return member  ? (maybe ? TRUE_POSITIVE : FALSE_NEGATIVE)
           : maybe ? FALSE_POSITIVE
                   : TRUE_NEGATIVE;
}

bool small_filter_holds(const struct small_filter *filter, const char *key)
{
    const unsigned number = find_key(filter, key);
    return number < filter->key_count && filter->keys[number].copies > 0;
}

enum query_outcome small_filter_ask(const struct small_filter *filter, const char *key)
{
    struct positions positions;
    locate(filter, key, &positions);
    return outcome_of(small_filter_holds(filter, key),
                      positions.count && empty_cell(filter, &positions) == MOST_CELLS);
}

static void raise_cells(const struct small_filter *filter, uint8_t *cells,
                        const struct positions *positions, struct step *step)
{
    const int limit = filter->counting ? COUNTER_LIMIT : 1;
    for (unsigned i = 0; i < positions->count; i++) {
        uint8_t *cell = &cells[positions->of[i]];
        step->fresh_cells += *cell == 0;
        step->overflowed |= *cell == COUNTER_LIMIT;
        *cell = (uint8_t)min_int(*cell + 1, limit);
    }
}

static void count_lost(const struct small_filter *filter, struct step *step)
{
    struct positions positions;
    for (unsigned key = 0; key < filter->key_count; key++) {
        if (filter->keys[key].copies == 0)
            continue;
        locate(filter, small_filter_name(filter, key), &positions);
        if (empty_cell(filter, &positions) < MOST_CELLS && step->lost++ == 0)
            step->first_lost = key;
    }
}

/* Counters give up one copy of a key, and bits all of them. */
static void delete_key(struct small_filter *filter, unsigned at, const struct positions *positions)
{
    struct step *step = &filter->steps[at];
    struct known_key *key = &filter->keys[step->key];
    const unsigned left = filter->counting && key->copies ? key->copies - 1 : 0;
    filter->items -= key->copies && !left;
    for (struct step *earlier = step; key->copies > left;) {
        earlier--;
        if (earlier->action == ACTION_ADD && earlier->key == step->key && !earlier->removed_by) {
            earlier->removed_by = at;
            key->copies--;
        }
    }
    for (unsigned i = 0; i < positions->count; i++)
        filter->cells[positions->of[i]] = (uint8_t)max_int(filter->cells[positions->of[i]] - 1, 0);
    count_lost(filter, step);
}

static void apply(struct small_filter *filter, unsigned at)
{
    struct step *step = &filter->steps[at];
    struct known_key *key = &filter->keys[step->key];
    struct positions positions;
    locate(filter, small_filter_name(filter, step->key), &positions);
    *step = (struct step){ step->action, step->key, step->batch, .failed = positions.count == 0,
                           .empty_cell = empty_cell(filter, &positions) };
    step->outcome = outcome_of(key->copies > 0, step->empty_cell == MOST_CELLS);
    if (step->failed)
        return;
    if (step->action == ACTION_ADD) {
        filter->items += key->copies++ == 0;
        raise_cells(filter, filter->cells, &positions, step);
    } else if (step->action == ACTION_OTHER) {
        key->in_other = true;
        filter->other_steps++;
        raise_cells(filter, filter->other, &positions, step);
    } else if (step->action == ACTION_DELETE && step->outcome != TRUE_NEGATIVE) {
        delete_key(filter, at, &positions);
    }
}

void small_filter_replay(struct small_filter *filter)
{
    memset(filter->cells, 0, sizeof filter->cells);
    memset(filter->other, 0, sizeof filter->other);
    filter->items = filter->other_steps = 0;
    for (unsigned key = 0; key < filter->key_count; key++) {
        filter->keys[key].copies = 0;
        filter->keys[key].in_other = false;
    }
    for (unsigned at = 0; at < filter->step_count && filter->shape.bits; at++)
        apply(filter, at);
}

bool small_filter_do(struct small_filter *filter, enum action action, const char *key,
                     unsigned batch)
{
    if (filter->step_count == MOST_STEPS || strlen(key) >= KEY_BYTES)
        return false;
    const unsigned number = find_key(filter, key);
    if (number == filter->key_count) {
        const size_t name = number ? filter->keys[number - 1].name +
                                         strlen(small_filter_name(filter, number - 1)) + 1
                                   : 0;
        memcpy(filter->names + name, key, strlen(key) + 1);
        filter->keys[filter->key_count++] = (struct known_key){ hash_of(key), name, 0, false };
    }
    filter->steps[filter->step_count++] = (struct step){ action, number, batch, .failed = false };
    if (filter->shape.bits)
        apply(filter, filter->step_count - 1);
    return true;
}

void small_filter_rewind(struct small_filter *filter, unsigned count)
{
    filter->step_count = count;
    filter->key_count = 0;
    for (unsigned at = 0; at < count; at++)
        filter->key_count += filter->steps[at].key == filter->key_count;
    small_filter_replay(filter);
}

unsigned small_filter_cells_set(const struct small_filter *filter)
{
    unsigned count = 0;
    for (unsigned i = 0; i < filter->shape.bits; i++)
        count += filter->cells[i] > 0;
    return count;
}

void small_filter_combine(const struct small_filter *filter, struct combined *combined)
{
    for (unsigned i = 0; i < filter->shape.bits; i++) {
        combined->either[i] = (uint8_t)max_int(filter->cells[i], filter->other[i]);
        combined->both[i] = (uint8_t)min_int(filter->cells[i], filter->other[i]);
        combined->common[i] = 0;
    }
    for (unsigned key = 0; key < filter->key_count; key++) {
        if (!filter->keys[key].copies || !filter->keys[key].in_other)
            continue;
        const struct positions positions =
            small_filter_positions(filter, small_filter_name(filter, key));
        raise_cells(filter, combined->common, &positions, &(struct step){ .failed = false });
    }
}
