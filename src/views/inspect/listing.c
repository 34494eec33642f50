#include "views/inspect/listing.h"

#include "text/utf8.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* The word stands in place of a mark. */
static const struct {
    const char *word, *text;
} remarks[REMARK_COUNT] = {
    [REMARK_NONE] = { "", "" },
    [REMARK_NO_FILTER] = { "no filter", "With no filter, every lookup has to read the data." },
    [REMARK_ENCRYPTED] = { "encrypted",
                           "The filters of an encrypted column need its key, and are left out." },
    [REMARK_REPEATS] = { "", "Many sub-filters for so few items come of deleting, or of adding an "
                             "item again and again, for which CF.ADDNX is the cure." },
    [REMARK_MAY_BE_FULL] = { "", "A filter at its capacity turns keys away if it is NONSCALING, "
                                 "which only BF.INFO shows." },
    [REMARK_SIZE_ONLY] = { "", "tablestats gives no rate: its \"false ratio\" is another figure. A "
                               "1% filter takes 10 bits a key. Cassandra counts a key in several "
                               "SSTables once, so its filters may have fewer." },
    [REMARK_NO_SSTABLE] = { "no data", "A table with no SSTable has no filter yet." },
    [REMARK_RATE_ONLY] = { "", "RocksDB's counters give no size. The rate is that of one probe of "
                               "one file, since the database was opened." },
    [REMARK_NO_LOOKUPS] = { "no data", "The counters show no absent key: none was looked up, or "
                                       "there is no filter." },
    [REMARK_NO_COUNTER] = { "partial", "A rate needs three of RocksDB's bloom.filter counters: "
                                       "useful, full.positive and full.true.positive." },
};

const char *remark_text(enum remark remark)
{
    return remarks[remark].text;
}

struct text found_rate_text(const struct origin *origin, double rate)
{
    const bool is_estimate = origin->evidence == SHOWS_COUNTS || origin->evidence == SHOWS_RATE;
    return rate > 0 && is_estimate ? format_estimate(rate) : format_share(rate, 3);
}

static struct text items_text(const struct found_filter *filter)
{
    const double items = found_items(filter);
    if (isnan(items))
        return text_of("%s", filter->bits ? "unknown" : "");
    return text_of("%s%s", items > 0 ? "~" : "", format_count_short(round(items)).s);
}

struct cells cells_of(const struct group *group, double target)
{
    struct cells cells = { .mark = group_mark(group, target) };
    struct text *of = cells.of;
    of[CELL_FORMAT] = text_of("%s", group_format(group));
    of[CELL_MARK] =
        text_of("%s", cells.mark ? mark_names[cells.mark] : remarks[group_remark(group)].word);
    for (char *letter = of[CELL_MARK].s; *letter && cells.mark >= MARK_MISSING; letter++)
        *letter = (char)toupper(*letter);
    of[CELL_FILTERS] = format_count(group->filters);
    if (group->column.missing)
        of[CELL_MISSING] = format_count(group->column.missing);
    if (!group->worst)
        return cells;

    const struct origin *origin = group->worst->origin;
    const double percent = 100 * group_fill(group);
    if (group->bytes)
        of[CELL_SIZE] = format_size((double)group->bytes);
    if (!isnan(percent))
        of[CELL_FULL] = text_of("%s%.0f%%", origin->evidence == SHOWS_COUNTS ? "~" : "",
                                percent > 99 ? floor(percent) : percent);
    if (!isnan(group_rate(group)))
        of[CELL_RATE] = found_rate_text(origin, group_rate(group));
    if (group->filters > 1) {
        of[CELL_WORST] = found_rate_text(origin, group->worst->rate);
        return cells;
    }
    of[CELL_ITEMS] = items_text(group->worst);
    if (origin->hashes && group->bits)
        of[CELL_HASHES] = format_count(origin->hashes);
    if (group->bits && group->most_items >= 1 && isfinite(group->most_items))
        of[CELL_BITS_EACH] = format_real((double)group->bits / group->most_items, 3);
    return cells;
}

struct shown_name name_shown(const char *path, const char *part, bool ascii)
{
    struct shown_name name;
    utf8_escape(name.s, sizeof name.s / 2, strcmp(path, "-") == 0 ? "(input)" : path, ascii);
    size_t length = strlen(name.s);
    if (length && *part)
        name.s[length++] = ' ';
    utf8_escape(name.s + length, sizeof name.s / 2, part, ascii);
    return name;
}

static bool has_overfull_filter(const struct group *group, double target)
{
    if (group->filters < 2)
        return false;
    const struct group worst = group_of_one(group->worst);
    return group_mark(&worst, 0) >= MARK_OVERFULL && group->worst->rate > 2 * target;
}

struct summary summary_of(const struct inspection *inspection, double target)
{
    struct summary summary = { .filters = 0 };
    for (size_t i = 0; i < inspection->groups.count; i++) {
        const struct group *group = inspection->groups.list[i];
        const enum health_mark mark = group_mark(group, target);
        summary.filters += group->filters;
        summary.marks[mark]++;
        summary.faults += mark >= MARK_MISSING;
        summary.hidden_faults += mark < MARK_MISSING && has_overfull_filter(group, target);
        summary.bytes += (double)group->bytes;
        summary.worst_rate = fmax(summary.worst_rate, group->worst ? group->worst->rate : 0);
        summary.remarks |= 1U << group_remark(group);
    }
    return summary;
}

/* The subject is NULL where there are several groups to count. */
static void add_faults(struct sentence *text, const struct summary *summary, double target,
                       const char *subject)
{
    const char *gap = " ";
    for (enum health_mark mark = MARK_SATURATED; mark >= MARK_MISSING; mark--) {
        const size_t count = summary->marks[mark];
        if (count == 0)
            continue;
        sentence_add(text, "%s%s ", gap, subject ? subject : format_count(count).s);
        if (mark == MARK_MISSES)
            sentence_add(text, "miss%s %s", count > 1 ? "" : "es", format_rate(target).s);
        else
            sentence_add(text, "%s %s%s", count > 1 ? "are" : "is", mark_names[mark],
                         mark == MARK_MISSING ? " from some row groups" : "");
        gap = ", ";
    }
}

struct sentence summary_text(const struct inspection *inspection, const struct summary *summary,
                             double target)
{
    const size_t groups = inspection->groups.count;
    if (!summary->filters)
        return sentence_of("No filters.");
    struct sentence text =
        sentence_of("%s filter%s", format_count(summary->filters).s, plural(summary->filters));
    if (summary->bytes > 0)
        sentence_add(&text, " in %s", format_size(summary->bytes).s);
    if (summary->filters > 1 && summary->worst_rate > 0)
        sentence_add(&text, ", the worst at %s", format_share(summary->worst_rate, 3).s);
    if (!summary->faults)
        sentence_add(&text, ". No %s was found", summary->hidden_faults ? "faulty group" : "fault");
    else if (groups > 1 && (summary->filters > groups || inspection->groups.list[0]->is_column))
        sentence_add(&text, ". Of %s groups,", format_count(groups).s);
    else
        sentence_add(&text, "%s", groups > 1 ? ":" : ".");
    add_faults(&text, summary, target,
               groups > 1             ? NULL
               : summary->filters > 1 ? "The group"
                                      : "It");
    sentence_add(&text, ".");
    if (summary->hidden_faults)
        sentence_add(&text,
                     " %s group%s by the mean rate, but some filters there are overfull. If the "
                     "files are of several tables, inspect each alone.",
                     format_count(summary->hidden_faults).s,
                     summary->hidden_faults > 1 ? "s pass" : " passes");
    return text;
}

struct sentence unread_text(const struct inspection *inspection)
{
    struct sentence text = { "" };
    if (inspection->problem_count)
        sentence_add(&text, " %s input%s could not be read.",
                     format_count(inspection->problem_count).s, plural(inspection->problem_count));
    if (inspection->passed_over)
        sentence_add(&text, " %s other file%s passed over.",
                     format_count(inspection->passed_over).s,
                     inspection->passed_over > 1 ? "s were" : " was");
    struct text path;
    utf8_escape(path.s, sizeof path.s, inspection->other_table ? inspection->other_table : "",
                true);
    if (inspection->other_table)
        sentence_add(&text, " We do not read the filters of ORC or SST files, such as %s.", path.s);
    return text;
}
