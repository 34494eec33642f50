#include "wording/next_step.h"

#include "systems/outcome.h"
#include "wording/reason.h"

/* The line that made it is no help to a filter that --inspect has found at fault. */
static bool needs_cure(const struct answer *answer)
{
    return answer->loaded && answer->question.inspected.items;
}

static bool shows_line(const struct answer *answer)
{
    return !needs_cure(answer) && answer_has_line(answer) &&
           question_names_a_system(&answer->question);
}

struct text next_step_title(const struct answer *answer, const struct alternatives *alternatives)
{
    if (shows_line(answer))
        return text_of("Line to paste");
    if (needs_cure(answer) && alternatives->count == 1)
        return text_of("Corrected setting");
    return text_of("%s", alternatives->count > 1 ? "Alternatives"
                         : alternatives->count   ? "An alternative"
                                                 : "");
}

void next_step_write(struct pen *pen, const struct answer *answer,
                     const struct alternatives *alternatives, int with_lines)
{
    if (shows_line(answer))
        pen_code(pen, STYLE_STRONG, setting_line(&answer->now.setting).s);
    for (int i = 0; i < alternatives->count; i++) {
        const struct alternative *alternative = &alternatives->list[i];
        const struct sentence summary = alternative_summary(alternative, answer);
        const struct sentence line = setting_line(&alternative->setting);
        pen_label(pen, STYLE_QUIET, shows_line(answer) ? "Or:" : "•", shows_line(answer) ? 4 : 2);
        if (!question_names_a_system(&answer->question)) {
            pen_line(pen, STYLE_PLAIN, "%s, with %s", summary.s, line.s);
            continue;
        }
        pen_line(pen, STYLE_PLAIN, "%s", summary.s);
        if (i < with_lines) {
            pen->indent = 2;
            pen_code(pen, STYLE_STRONG, line.s);
        }
    }
    const struct inspected *inspected = &answer->question.inspected;
    const char *const advice[] = { inspected->why, inspected->next };
    for (size_t i = 0; i < COUNT_OF(advice); i++) {
        pen->indent = pen->column = 0;
        if (advice[i] && with_lines > alternatives->count &&
            (shows_line(answer) || alternatives->count > 0))
            pen_line(pen, STYLE_PLAIN, "%s", advice[i]);
    }
}

static int height_with(const struct answer *answer, const struct alternatives *alternatives,
                       int width, int with_lines)
{
    struct canvas unseen = { .ascii = true };
    struct pen pen = pen_measuring(&unseen, width);
    next_step_write(&pen, answer, alternatives, with_lines);
    return pen.row;
}

/* -1 if not even the summaries fit. */
static int lines_that_fit(const struct answer *answer, const struct alternatives *alternatives,
                          int width, int most)
{
    int with_lines = alternatives->count + 1;
    while (with_lines >= 0 && height_with(answer, alternatives, width, with_lines) > most)
        with_lines--;
    return with_lines;
}

int next_step_height(const struct answer *answer, const struct alternatives *alternatives,
                     int width, int most)
{
    if (!shows_line(answer) && alternatives->count == 0)
        return 0;
    const int with_lines = lines_that_fit(answer, alternatives, width, most);
    return with_lines < 0 ? min_int(1, most) : height_with(answer, alternatives, width, with_lines);
}

void next_step_draw(struct region region, const struct answer *answer,
                    const struct alternatives *alternatives)
{
    struct pen pen = pen_on(region);
    const int with_lines = lines_that_fit(answer, alternatives, region.width, region.height);
    if (with_lines >= 0)
        next_step_write(&pen, answer, alternatives, with_lines);
    else
        pen_line(&pen, STYLE_ACCENT, "Press ! to see it in full.");
}
