#include "wording/next_step.h"

#include "systems/outcome.h"
#include "wording/reason.h"

static bool shows_line(const struct answer *answer)
{
    return answer_has_line(answer) && answer->question.system->kind != KIND_IDEAL;
}

struct text remedy_title(const struct answer *answer, const struct ways_out *ways)
{
    if (shows_line(answer))
        return text_of("Line to paste");
    return text_of("%s", ways->count > 1 ? "Ways out" : ways->count ? "A way out" : "");
}

void remedy_write(struct pen *pen, const struct answer *answer, const struct ways_out *ways,
                  int with_lines)
{
    if (shows_line(answer))
        pen_code(pen, STYLE_STRONG, setting_line(&answer->now.setting).s);
    for (int i = 0; i < ways->count; i++) {
        const struct way_out *way = &ways->list[i];
        const struct sentence summary = way_out_summary(way);
        const struct sentence line = setting_line(&way->setting);
        pen_label(pen, STYLE_QUIET, "•", 2);
        if (way->setting.system->kind == KIND_IDEAL) {
            pen_line(pen, STYLE_PLAIN, "%s, with %s", summary.s, line.s);
            continue;
        }
        pen_line(pen, STYLE_PLAIN, "%s", summary.s);
        if (i < with_lines) {
            pen->indent = 2;
            pen_code(pen, STYLE_STRONG, line.s);
        }
    }
}

static int height_with(const struct answer *answer, const struct ways_out *ways, int width,
                       int with_lines)
{
    struct canvas unseen = { .ascii = true };
    struct pen pen = pen_measuring(&unseen, width);
    remedy_write(&pen, answer, ways, with_lines);
    return pen.row;
}

/* -1 if not even the summaries fit. */
static int lines_that_fit(const struct answer *answer, const struct ways_out *ways, int width,
                          int most)
{
    int with_lines = ways->count;
    while (with_lines >= 0 && height_with(answer, ways, width, with_lines) > most)
        with_lines--;
    return with_lines;
}

int remedy_height(const struct answer *answer, const struct ways_out *ways, int width, int most)
{
    if (!shows_line(answer) && ways->count == 0)
        return 0;
    const int with_lines = lines_that_fit(answer, ways, width, most);
    return with_lines < 0 ? min_int(1, most) : height_with(answer, ways, width, with_lines);
}

void remedy_draw(struct region region, const struct answer *answer, const struct ways_out *ways)
{
    struct pen pen = pen_on(region);
    const int with_lines = lines_that_fit(answer, ways, region.width, region.height);
    if (with_lines >= 0)
        remedy_write(&pen, answer, ways, with_lines);
    else
        pen_line(&pen, STYLE_ACCENT, "Press ! to see it in full.");
}
