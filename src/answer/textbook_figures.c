#include "answer/textbook_figures.h"

#include "maths/classic.h"

/* Not yet brought within the limits. */
struct shape {
    uint64_t items, bits;
    unsigned hashes; /* 0 for the ideal k */
    double target;
};

static struct shape filled(uint64_t bits, unsigned hashes, double target)
{
    hashes = hashes ? hashes : classic_hashes_for_rate(target);
    return (struct shape){ classic_capacity(bits, target, hashes), bits, hashes, target };
}

static struct shape shape_for(const struct answer *answer)
{
    const struct question *question = &answer->question;
    const uint64_t items = answer_nominal_items(answer);
    struct shape shape = { items, memory_bits(question->size, items), question->hashes,
                           question->target };
    const bool is_one_ideal_filter = !question_names_a_system(question) && question->files <= 1;
    if (answer->solved == SOLVED_MEMORY) {
        shape.bits = classic_bits(items, shape.target, shape.hashes);
        /* The budget may have left it a little less. */
        if (is_one_ideal_filter && answer_has_line(answer) &&
            answer->planned.total_bits < shape.bits)
            shape.bits = answer->planned.total_bits;
        return shape;
    }
    if (answer->memory_role == MEMORY_IS_A_LIMIT && question->budget.bits &&
        question->budget.bits < shape.bits)
        shape.bits = question->budget.bits;
    if (answer->solved == SOLVED_ITEMS || answer->hashes_source == HASHES_UNKNOWN)
        return filled(shape.bits, shape.hashes, shape.target > 0 ? shape.target : DEFAULT_TARGET);
    /* A k that was inferred is the load's, and no part of a plan. */
    if (answer->hashes_source == HASHES_INFERRED ? !answer->planned_items : is_one_ideal_filter)
        shape.hashes = answer->now.filter.hashes;
    return shape;
}

struct textbook textbook_for(const struct answer *answer)
{
    const struct shape shape = shape_for(answer);
    return textbook_of(max_count(1, min_count(shape.items, MAX_ITEMS)),
                       max_count(1, min_count(shape.bits, MAX_BITS)), shape.hashes, shape.target);
}

enum textbook_limit textbook_limit_on(const struct answer *answer)
{
    if (question_names_a_system(&answer->question) || answer->hashes_source == HASHES_UNKNOWN)
        return WITHIN_LIMITS;
    const struct shape shape = shape_for(answer);
    if (shape.bits > MAX_BITS)
        return TOO_MANY_BITS;
    return shape.items > MAX_ITEMS ? TOO_MANY_ITEMS
           : shape.items == 0      ? NO_ITEM_FITS
                                   : WITHIN_LIMITS;
}

bool answer_is_textbook(const struct answer *answer)
{
    const struct question *question = &answer->question;
    return !question_names_a_system(question) && !answer->loaded && !question->hash_bits &&
           question->files <= 1 && answer_has_rate(answer);
}

uint64_t textbook_items_at_target(const struct textbook *textbook, unsigned hashes)
{
    return min_count(filled(textbook->bits, hashes, textbook->target).items, MAX_ITEMS);
}
