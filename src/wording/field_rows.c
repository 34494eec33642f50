/* The rows of the inputs. */
#include "wording/rows.h"

#include "wording/reason.h"

struct text field_title(enum field_id id)
{
    if (id == FIELD_SYSTEM)
        return text_of("System");
    return fields[id].letter ? text_of("%c %s", fields[id].letter, fields[id].label)
                             : text_of("%s", fields[id].label);
}

struct text items_meaning(const struct answer *answer)
{
    const struct system *system = answer->question.system;
    const struct split *split = &answer->split;
    if (split->kind == SPLIT_WINDOW)
        return text_of("%s in the window", system->counts);
    if (split->kind == SPLIT_TOKENS && answer->question.group_rows)
        return text_of("%s in %s rows", system->counts, format_count(split->group_rows).s);
    if (split->kind == SPLIT_TABLE && split->holders > 1)
        return text_of("values in %s rows", format_count_short((double)split->rows).s);
    if (split->kind == SPLIT_TABLE)
        return text_of("values in the column");
    if (split->kind == SPLIT_FILES && split->filters > 1)
        return text_of("%s in all %s %ss", system->counts,
                       format_count_short((double)split->filters).s,
                       system->levels ? "file" : system_container(system));
    return text_of("%s in one %s", system->counts, system_container(system));
}

struct text system_title(const struct system *system)
{
    return system->unmeasured ? text_of("%s, %s", system->version, system->unmeasured)
                              : text_of("%s", system->version);
}

static void set_detail(struct row *row, const char *detail)
{
    row->detail = row->short_detail = text_of("%s", detail);
}

static void show_value(struct row *row, enum field_id id, struct value value)
{
    row->value = field_text(id, value);
    row->short_value = field_short_text(id, value);
}

static void show_solved(struct row *row, struct text value, struct text short_value)
{
    row->value = value;
    row->short_value = short_value;
    row->emphasis = ROW_ANSWER;
    set_detail(row, "solved");
}

static void show_unset(struct row *row, const char *word)
{
    row->value = row->short_value = text_of("%s", word);
    row->emphasis = ROW_UNSET;
}

static void show_items(struct row *row, const struct inputs *inputs)
{
    const struct value value = inputs_present(inputs, FIELD_ITEMS);
    show_value(row, FIELD_ITEMS, value);
    const struct answer *answer = &inputs->answer;
    if (!inputs_uses(inputs, FIELD_ITEMS) && !answer->planned_items) {
        show_unset(row, "no plan");
    } else if (answer_holds_nothing(answer)) {
        show_unset(row, "none fit");
    } else if (!inputs_uses(inputs, FIELD_ITEMS)) {
        show_solved(row, row->value, row->short_value);
    } else if (inputs->counted.lines) {
        const char *about = inputs->counted.exact ? "" : "~";
        row->value = text_of("%s%.40s", about, row->value.s);
        row->short_value = text_of("%s%.40s", about, row->short_value.s);
        set_detail(row, "counted");
    } else if (!answer->question.items) {
        set_detail(row, "inserted");
    } else if (answer->question.items_by_default) {
        set_detail(row, "default");
    } else if (value.count >= 1000) {
        row->detail = format_count_words((double)value.count);
        row->short_detail = format_count_short((double)value.count);
    }
}

static void show_rate(struct row *row, const struct inputs *inputs)
{
    const struct answer *answer = &inputs->answer;
    const struct value value = inputs_present(inputs, FIELD_RATE);
    if (!inputs_uses(inputs, FIELD_RATE)) {
        if (answer_has_rate(answer))
            show_solved(row, answer_rate_text(answer), answer_rate_text(answer));
        else
            show_unset(row, "no target");
        return;
    }
    show_value(row, FIELD_RATE, value);
    row->detail = format_odds(value.real);
    row->short_detail = format_odds_short(value.real);
    if (answer->question.target_by_default)
        set_detail(row, "default");
    else if (answer->solved == SOLVED_RATE)
        set_detail(row, "target");
}

static void show_memory(struct row *row, const struct inputs *inputs)
{
    const struct answer *answer = &inputs->answer;
    const struct value value = inputs_present(inputs, inputs_memory_field(inputs));
    if (!inputs_uses(inputs, inputs_memory_field(inputs))) {
        if (answer_has_size(answer))
            show_solved(row, format_size((double)answer->bytes),
                        format_size((double)answer->bytes));
        else
            show_unset(row, "refused");
        return;
    }
    show_value(row, FIELD_MEMORY, value);
    const uint64_t bytes = divide_up(
        memory_bits((struct memory){ value.count, value.real }, answer->planned_items), 8);
    if (answer->solved == SOLVED_MEMORY) {
        set_detail(row, "budget");
    } else {
        row->detail = format_bytes(bytes);
        row->short_detail = field_is_round_size(value) ? text_of("%s B", format_count(bytes).s)
                                                       : format_size((double)bytes);
    }
}

struct row row_for_field(const struct inputs *inputs, enum field_id id)
{
    const struct system *system = inputs_system(inputs);
    struct row row = { .label = fields[id].label, .short_label = fields[id].label };
    if (id == FIELD_ITEMS) {
        show_items(&row, inputs);
    } else if (id == FIELD_RATE) {
        show_rate(&row, inputs);
    } else if (id == FIELD_MEMORY) {
        show_memory(&row, inputs);
    } else if (!inputs_uses(inputs, id)) {
        show_unset(&row, fields[id].when_unset);
    } else {
        const struct value value = inputs->values[id];
        const bool is_size =
            fields[id].measure == MEASURE_MEMORY || fields[id].measure == MEASURE_KEY_SIZE;
        show_value(&row, id, value);
        if (id == FIELD_HASHES)
            set_detail(&row, system->takes_hashes || inputs->answer.memory_role == MEMORY_IS_A_FACT
                                 ? "fixed"
                                 : "not used");
        else if (id == FIELD_BITS_SET)
            set_detail(&row, "bits");
        else if (!is_size && value.count >= 1000000)
            set_detail(&row, format_count_short((double)value.count).s);
    }
    return row;
}
