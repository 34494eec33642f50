#include "answer/split.h"

#include "maths/classic.h"
#include "systems/outcome.h"

#include <math.h>

#define HALVINGS 30

enum split_kind split_kind_of(const struct question *question)
{
    const enum grouping grouping = question->system->grouping;
    if (question->generations)
        return SPLIT_WINDOW;
    if (grouping == NO_GROUPS || grouping == GROUPS_OF_TOKENS)
        return grouping == NO_GROUPS || question->files ? SPLIT_FILES : SPLIT_TOKENS;
    /* Filters that exist are as many as the user says, however the system rounds a group. */
    if (question->files && !question->rows && question_memory_role(question) == MEMORY_IS_A_FACT)
        return SPLIT_FILES;
    const bool knows_group = grouping != GROUPS_BY_BYTES || question->entry_bytes;
    return question->files || question->group_rows || (knows_group && !question->is_one_group)
               ? SPLIT_TABLE
               : SPLIT_FILES;
}

const char *split_conflict(const struct question *question)
{
    if (question->generations && question->system->container)
        return "generations cannot be used: they are for filters that you make yourself, in a "
               "library, Redis or Valkey";
    if (split_kind_of(question) == SPLIT_TABLE && question->rows &&
        question->rows < max_count(question->items, question->inserted))
        return "a table cannot have fewer rows than distinct values";
    return NULL;
}

static bool lacks_group_size(const struct question *question)
{
    return question->system->grouping == GROUPS_BY_BYTES && !question->is_one_group &&
           !question->files && split_kind_of(question) == SPLIT_FILES;
}

const char *split_unknown(const struct question *question)
{
    return lacks_group_size(question) &&
                   (question->rows || question->items > split_most_items(question))
               ? "it cuts a table into row groups by bytes, so give --entry-size (the stored size "
                 "of a row), --group-rows or --files"
               : NULL;
}

uint64_t split_most_items(const struct question *question)
{
    if (lacks_group_size(question))
        return question->system->group_size(0).usual;
    return split_kind_of(question) == SPLIT_TABLE && question->rows ? question->rows : MAX_ITEMS;
}

uint64_t split_step(const struct question *question)
{
    if (question->generations)
        return question->generations - 1;
    return split_kind_of(question) == SPLIT_FILES ? max_count(1, question->files) : 1;
}

/* The distinct values in `part` of the rows, if each value has as many rows, in a random order. */
static double values_in(uint64_t part, uint64_t rows, double values)
{
    if (values >= (double)rows)
        return (double)part;
    return values * at_least_once((double)part / (double)rows, (double)rows / values);
}

static uint64_t rows_in_a_group(const struct question *question, uint64_t rows)
{
    const struct group_size size = question->system->group_size(question->entry_bytes);
    if (question->files == 1)
        return multiple_above(max_count(rows, question->system->least_capacity), size.step);
    const uint64_t asked =
        question->files ? divide_up(rows, question->files) : question->group_rows;
    return asked ? multiple_above(asked, size.step) : size.usual;
}

struct split split_of(const struct question *question, uint64_t items, uint64_t group_rows)
{
    const uint64_t share = divide_up(items, split_step(question));
    struct split split = { split_kind_of(question), max_count(1, question->files), share, share,
                           .holders = 1 };
    if (split.kind == SPLIT_FILES || split.kind == SPLIT_WINDOW)
        return split;

    split.rows = question->rows;
    if (split.kind == SPLIT_TABLE)
        split.rows = max_count(max_count(1, items), split.rows ? split.rows : question->lines);
    split.group_rows = group_rows ? group_rows : rows_in_a_group(question, split.rows);
    split.filters = max_count(1, divide_up(split.rows, split.group_rows));
    if (split.kind == SPLIT_TOKENS || split.filters == 1 || items == 0)
        return split;

    const uint64_t last_rows = split.rows - (split.filters - 1) * split.group_rows;
    const double each = values_in(split.group_rows, split.rows, (double)items);
    const double last = values_in(last_rows, split.rows, (double)items);
    split.each = min_count((uint64_t)ceil(each), split.group_rows);
    split.last = min_count((uint64_t)ceil(last), last_rows);
    split.holders = fmax(1, ((double)(split.filters - 1) * each + last) / (double)items);
    return split;
}

double split_items_at(const struct question *question, const struct split *split, double each)
{
    if (split->kind != SPLIT_TABLE || split->filters == 1)
        return each * (double)split_step(question);
    if (!question->rows && !question->lines)
        return each * split_in_full_filters(split);
    double too_few = each;
    double enough = (double)split->rows;
    for (int i = 0; i < HALVINGS && each > 0; i++) {
        const double middle = sqrt(too_few * enough);
        *(values_in(split->group_rows, split->rows, middle) < each ? &too_few : &enough) = middle;
    }
    return each > 0 ? fmin(enough, (double)split->rows) : 0;
}

double split_in_full_filters(const struct split *split)
{
    return (double)(split->filters - 1) +
           (split->each ? (double)split->last / (double)split->each : 1);
}

static uint64_t sum_over(const struct split *split, uint64_t full, uint64_t last)
{
    const wide_count sum = (wide_count)full * (split->filters - 1) + last;
    return sum < UINT64_MAX ? (uint64_t)sum : UINT64_MAX - 1;
}

uint64_t split_items_sized(const struct split *split, uint64_t items)
{
    return split->group_rows ? min_count(sum_over(split, split->each, split->last), MAX_BITS)
                             : items;
}

uint64_t split_bytes(const struct split *split, const struct setting *setting, uint64_t full_bytes)
{
    const bool is_even = split->last == split->each || full_bytes == 0;
    return sum_over(split, full_bytes,
                    is_even ? full_bytes : setting_build_for(setting, split->last).bytes);
}

struct outcome split_last(const struct split *split, const struct outcome *full)
{
    return split->last == split->each || full->filter.refusal
               ? *full
               : outcome_at(&full->setting, split->last);
}

double split_mean(const struct split *split, double full, double last)
{
    return full + (last - full) / (double)split->filters;
}

struct modelled_rate split_mean_rate(const struct split *split, const struct outcome *full)
{
    if (split->last == split->each || split->rated_as_full)
        return full->modelled;
    const struct modelled_rate last = split_last(split, full).modelled;
    return (struct modelled_rate){ split_mean(split, full->modelled.rate, last.rate),
                                   split_mean(split, full->modelled.at_most, last.at_most),
                                   full->modelled.estimated };
}

double split_stated_rate(const struct split *split, double filter_rate)
{
    return split->kind == SPLIT_WINDOW ? at_least_once(filter_rate, (double)split->filters)
                                       : filter_rate;
}

double split_collision_rate(const struct split *split, unsigned hash_bits)
{
    return split_stated_rate(split, classic_collision_rate((double)split->each, hash_bits));
}

double split_filter_rate(const struct split *split, double stated_rate)
{
    return split->kind == SPLIT_WINDOW ? at_least_once(stated_rate, 1 / (double)split->filters)
                                       : stated_rate;
}
