#include "views/lab/small_filter.h"

#include "maths/random.h"
#include "views/lab/samples.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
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

unsigned small_filter_given_hashes(const struct small_filter *filter)
{
    unsigned hashes = filter->function_count;
    for (unsigned row = 0; row < filter->table_rows; row++)
        hashes = (unsigned)max_count(hashes, filter->table[row].count);
    return hashes;
}

bool small_filter_is_given(const struct small_filter *filter)
{
    return filter->function_count || filter->table_rows || filter->start.count;
}

bool small_filter_needs_numbers(const struct small_filter *filter)
{
    bool needs = false;
    for (unsigned i = 0; i < filter->function_count; i++)
        needs |= filter->functions[i].needs_number;
    return needs;
}

bool small_filter_is_closed(const struct small_filter *filter)
{
    return filter->table_rows && !filter->function_count;
}

const struct table_row *small_filter_table_row(const struct small_filter *filter, const char *key)
{
    for (unsigned row = 0; row < filter->table_rows; row++) {
        if (strcmp(filter->table[row].key.s, key) == 0)
            return &filter->table[row];
    }
    return NULL;
}

uint8_t small_filter_start(const struct small_filter *filter, unsigned cell)
{
    return filter->counting ? filter->start.of[cell] : filter->start.of[cell] > 0;
}

struct key small_filter_sample(const struct small_filter *filter, unsigned number)
{
    struct key key;
    if (small_filter_needs_numbers(filter))
        snprintf(key.s, sizeof key.s, "%u", number / 100 * 100 + (number * 37 + 12) % 100);
    else
        sample_write(key.s, number);
    return key;
}

static uint64_t hash_of(const char *key)
{
    return XXH3_64bits(key, strlen(key));
}

const char *small_filter_name(const struct small_filter *filter, unsigned key)
{
    return filter->keys[key].name.s;
}

/* Where that hash is in the table, or would go. */
static size_t slot_of(const struct small_filter *filter, uint64_t hash)
{
    size_t slot = hash % KEY_SLOTS;
    while (filter->slots[slot] && filter->keys[filter->slots[slot] - 1].hash != hash)
        slot = (slot + 1) % KEY_SLOTS;
    return slot;
}

/* Its number, or the next free one. */
static unsigned find_key(const struct small_filter *filter, const char *key)
{
    const unsigned entry = filter->slots[slot_of(filter, hash_of(key))];
    return entry ? entry - 1 : filter->key_count;
}

static void name_key(struct small_filter *filter, unsigned number, const char *key)
{
    memcpy(filter->keys[number].name.s, key, strlen(key) + 1);
    filter->keys[number].hash = hash_of(key);
    filter->slots[slot_of(filter, hash_of(key))] = (uint16_t)(number + 1);
}

/* To a function of numbers, 04 and +4 are the key 4. */
static unsigned respell(struct small_filter *filter, unsigned number)
{
    const char *name = small_filter_name(filter, number);
    const char *digits = name + (*name == '+' || *name == '-');
    if (!small_filter_needs_numbers(filter) || !isdigit((unsigned char)*digits))
        return number;
    while (*digits == '0' && isdigit((unsigned char)digits[1]))
        digits++;
    const struct sentence plain =
        sentence_of("%s%s", *name == '-' && *digits != '0' ? "-" : "", digits);
    if (find_key(filter, plain.s) == filter->key_count)
        name_key(filter, number, plain.s);
    return find_key(filter, plain.s);
}

/* Leaves no positions if it fails.  `problem` may be NULL. */
static bool locate(const struct small_filter *filter, const char *key, struct positions *positions,
                   struct sentence *problem)
{
    const struct table_row *row = small_filter_table_row(filter, key);
    const uint64_t hash = hash_of(key);
    const unsigned bits = filter->shape.bits;
    const unsigned count = row                      ? row->count
                           : filter->function_count ? filter->function_count
                                                    : filter->shape.hashes;
    positions->count = 0;
    if (!row && small_filter_is_closed(filter))
        return problem &&
               REFUSE(problem, "No positions are given for the key %s.", key_quoted(key, false).s);
    for (unsigned i = 0; i < count; i++) {
        unsigned position = row ? row->of[i] : (unsigned)hash_position(hash, i, bits);
        if (!row && filter->function_count &&
            !hash_function_apply(&filter->functions[i], key, bits, &position, problem))
            return false;
        if (position >= bits)
            return problem &&
                   REFUSE(problem,
                          "Position %u of %s is outside the array, which runs from 0 to %u.",
                          position, key_quoted(key, false).s, bits - 1);
        positions->of[i] = (uint16_t)position;
    }
    positions->count = count;
    return true;
}

struct positions small_filter_positions(const struct small_filter *filter, const char *key)
{
    struct positions positions = { .count = 0 };
    locate(filter, key, &positions, NULL);
    return positions;
}

struct positions positions_of(const struct small_filter *filter, unsigned key)
{
    return small_filter_positions(filter, small_filter_name(filter, key));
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
    struct positions positions;
    return locate(filter, key, &positions, problem);
}

/* MOST_CELLS if none of them is empty. */
static unsigned empty_cell(const uint8_t *cells, const struct positions *positions)
{
    for (unsigned i = 0; i < positions->count; i++) {
        if (!cells[positions->of[i]])
            return positions->of[i];
    }
    return MOST_CELLS;
}

bool cells_pass(const uint8_t *cells, const struct positions *positions)
{
    return positions->count && empty_cell(cells, positions) == MOST_CELLS;
}

static enum query_outcome outcome_of(const struct small_filter *filter, bool member,
                                     const struct positions *positions)
{
    const bool maybe = cells_pass(filter->cells, positions);
    if (member)
        return maybe ? TRUE_POSITIVE : FALSE_NEGATIVE;
    if (cells_pass(filter->start.of, positions))
        return TRUTH_UNKNOWN;
    return maybe ? FALSE_POSITIVE : TRUE_NEGATIVE;
}

bool small_filter_holds(const struct small_filter *filter, const char *key)
{
    const unsigned number = find_key(filter, key);
    return number < filter->key_count && filter->keys[number].copies > 0;
}

enum query_outcome small_filter_ask(const struct small_filter *filter, const char *key)
{
    const struct positions positions = small_filter_positions(filter, key);
    return outcome_of(filter, small_filter_holds(filter, key), &positions);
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

static void count_lost(const struct small_filter *filter, const uint8_t *before, struct step *step)
{
    for (unsigned key = 0; key < filter->key_count; key++) {
        if (filter->keys[key].copies == 0)
            continue;
        const struct positions positions = positions_of(filter, key);
        if (!cells_pass(filter->cells, &positions) && cells_pass(before, &positions) &&
            step->lost++ == 0)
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
    uint8_t before[MOST_CELLS];
    memcpy(before, filter->cells, sizeof before);
    for (unsigned i = 0; i < positions->count; i++) {
        uint8_t *cell = &filter->cells[positions->of[i]];
        step->underflowed |= *cell == 0;
        *cell = (uint8_t)max_int(*cell - 1, 0);
    }
    count_lost(filter, before, step);
}

static void apply(struct small_filter *filter, unsigned at)
{
    struct step *step = &filter->steps[at];
    step->key = respell(filter, step->key);
    struct known_key *key = &filter->keys[step->key];
    const struct positions positions = positions_of(filter, step->key);
    *step = (struct step){ step->action, step->key, step->batch, .failed = positions.count == 0,
                           .empty_cell = empty_cell(filter->cells, &positions) };
    step->outcome = outcome_of(filter, key->copies > 0, &positions);
    step->asked_other = step->action == ACTION_QUERY && filter->other_steps;
    step->in_other = cells_pass(filter->other, &positions);
    step->in_either = true;
    for (unsigned i = 0; i < positions.count; i++)
        step->in_either &= filter->cells[positions.of[i]] || filter->other[positions.of[i]];
    if (step->failed)
        return;
    if (step->action == ACTION_ADD) {
        filter->items += key->copies++ == 0;
        for (unsigned i = 0; i < positions.count; i++) {
            if (!filter->cells[positions.of[i]])
                filter->set_at[positions.of[i]] = (uint16_t)(at + 1);
        }
        raise_cells(filter, filter->cells, &positions, step);
    } else if (step->action == ACTION_OTHER) {
        key->in_other = true;
        filter->other_steps++;
        raise_cells(filter, filter->other, &positions, step);
    } else if (step->action == ACTION_DELETE &&
               (is_maybe(step) || step->outcome == FALSE_NEGATIVE)) {
        delete_key(filter, at, &positions);
    }
}

void small_filter_replay(struct small_filter *filter)
{
    for (unsigned cell = 0; cell < MOST_CELLS; cell++)
        filter->cells[cell] = small_filter_start(filter, cell);
    memset(filter->other, 0, sizeof filter->other);
    memset(filter->set_at, 0, sizeof filter->set_at);
    memset(filter->slots, 0, sizeof filter->slots);
    filter->items = filter->other_steps = 0;
    for (unsigned key = 0; key < filter->key_count; key++) {
        filter->slots[slot_of(filter, filter->keys[key].hash)] = (uint16_t)(key + 1);
        filter->keys[key].copies = 0;
        filter->keys[key].in_other = false;
    }
    for (unsigned at = 0; at < filter->step_count && filter->shape.bits; at++)
        apply(filter, at);
}

bool small_filter_do(struct small_filter *filter, enum action action, const char *key,
                     unsigned batch)
{
    const unsigned number = find_key(filter, key);
    if (filter->step_count == MOST_STEPS || number == MOST_STEPS || strlen(key) >= KEY_BYTES)
        return false;
    if (number == filter->key_count) {
        filter->keys[filter->key_count++] = (struct known_key){ .copies = 0 };
        name_key(filter, number, key);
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
        filter->key_count = (unsigned)max_count(filter->key_count, filter->steps[at].key + 1);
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
        combined->either[i] = (uint8_t)min_int(filter->cells[i] + filter->other[i],
                                               filter->counting ? COUNTER_LIMIT : 1);
        combined->both[i] = (uint8_t)min_int(filter->cells[i], filter->other[i]);
        combined->common[i] = 0;
    }
    for (unsigned key = 0; key < filter->key_count; key++) {
        if (!filter->keys[key].copies || !filter->keys[key].in_other)
            continue;
        const struct positions positions = positions_of(filter, key);
        raise_cells(filter, combined->common, &positions, &(struct step){ .failed = false });
    }
}
