#include "support/driver.h"
#include "systems/list.h"
#include "views/plot/chart_traces.h"
#include "views/plot/charts.h"

#include <ctype.h>

static const struct {
    const char *options, *keys, *shown[4];
} sights[] = {
    { "--chart hashes -m 9585059 -n 1M -k 3", "", { "k = 3: 1.941%", "best k = 7: 1.004%" } },
    { "--chart load", "", { "1.5x: 5.8%", "2x: 15.7%", "3x: 43.6%", "target 1%" } },
    { "guava 100 1e-7 --chart load", "", { "2x: ~1.9e-7" } },
    { "orc 2000 0.01% --chart hashes", "", { "7e-8 ┤", "5.6e-8 ┤" } },
    { "redis --inserted 3M --chart budget", "", { "planned: 1.31 MiB, 0.5017%" } },
    { "--chart budget", "", { "1.14 MiB, 1.004%" } },
    { "redis --chart budget", "", { "1.31 MiB, 0.5017%" } },
    { "--chart ladder",
      "",
      { "4.8 bits per item and about 3.3 hashes", "57.5  40  6.86 MiB", "10%" } },
    { "--library redis",
      "",
      { "1,378,472", "BF.RESERVE key 0.01 1000000", "RedisBloom 8.8.0", "items in one filter" } },
    { "--library redis --view libraries",
      "",
      { "Servers", "1.15x", "redis +2", "BF.RESERVE key 0.01 1000000" } },
    { "--library redis -n 100 --view libraries", "i701{Enter}", { "Grown to     4", "2,688" } },
    { "--library redis -m 64MiB -p 0.1%",
      "",
      { "Items by target rate", "37.3M items", "textbook 37.3M" } },
    { "--library redis --budget 1MiB", "", { "OVER", "budget 1 MiB", "Alternatives" } },
    { "--library parquet-java -n 10M",
      "",
      { "16.0 MiB", "99.94%", "row group", "withMaxBloomFilterBytes" } },
    { "--library postgres-brin --files 1", "", { "REFUSED", "one page", "As 148 page ranges" } },
    { "--library iceberg", "", { "ALTER TABLE", "'false');", "target rate", "!: more" } },
    { "redis 10M 1% --chart load",
      "",
      { "Memory by items inserted", "13.1 MiB, 0.5017%", "grows to 42.9 MiB",
        "grows to 109 MiB" } },
    { "redis-nonscaling --chart load", "", { "refuses items", "textbook" } },
    { "cassandra 10M 1% --chart ladder", "", { "23.8 MiB", "0.001% and lower: refused" } },
    { "clickhouse 2B 1% --chart load",
      "",
      { "Rate by memory (no load chart", "2.33 GiB, 0.9432%" } },
    { "cassandra --chart load", "v", { "Cost of each factor of ten, 4 of 4" } },
    { "--library cassandra -n 900M -p 10% --files 40",
      "=p{Right}{Right}{Right}{F2}",
      { "vs 536 MiB", "vs 3.6", "pinned: 10%" } },
    { "-m 9544371776 --bits-set 2275813816", "", { "If k = 3", "1.356%", "no plan" } },
    { "--library redis", "z", { "Memory by target rate", " redis" } },
    { "--view libraries", "o{Home}", { "by size", "NewRibbonFilterPolicy" } },
    { "--view designs",
      "{Down}",
      { "deletes: Cuckoo", "grow: Scalable", "keys: Ribbon", "38.37" } },
    { "--page rate -n 2500", "{Down}", { "(1 - 1/23,963)^(7 x 2,500)" } },
    { "--page best-k", "{Down}", { "9.585059 x ln 2", "k = 7, the best" } },
    { "--page examples", "{Down}", { "1 in 122", "66,314,451", "4.163%", "95,850,584" } },
    { "--page examples", "h", { "4.163%", "MISSES" } },
};

START_TEST(each_view_shows_its_figures)
{
    start(sights[_i].options);
    press(sights[_i].keys);
    for (size_t i = 0; i < COUNT_OF(sights[_i].shown) && sights[_i].shown[i]; i++)
        assert_shows(sights[_i].shown[i]);
}
END_TEST

START_TEST(a_large_terminal_shows_several_charts)
{
    start_sized("", 200, 60);
    for (int chart = 0; chart < CHART_COUNT; chart++)
        assert_shows(chart_title((enum chart_id)chart, &app.inputs.answer));
}
END_TEST

static struct canvas canvas;

static struct region drawn(enum chart_id chart, struct dimensions size, bool ascii)
{
    canvas.ascii = ascii;
    ck_assert(canvas_reset(&canvas, size.width, size.height));
    chart_draw(chart, canvas_region(&canvas), &app.inputs.answer, NULL);
    /* Within the axes. */
    return region_part(canvas_region(&canvas), 10, 0, size.width, size.height - 2);
}

static bool is_word(struct region area, int x, int y)
{
    const uint32_t glyph = region_glyph(area, x, y);
    return glyph < 0x80 && isalnum((int)glyph);
}

static bool has_curve_near(struct region area, int x, int y, int width, enum style style)
{
    for (int row = y - 1; row <= y + 1; row++) {
        for (int column = x - 2; column < x + width + 2; column++) {
            const struct cell cell = region_cell(area, column, row);
            if (cell.glyph > BRAILLE && cell.style == style)
                return true;
        }
    }
    return false;
}

/* True too if there is no curve in that style. */
static bool is_named(struct region area, const char *name, enum style style)
{
    bool has_curve = false;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            int length = 0;
            while (name[length] && region_glyph(area, x + length, y) == (uint32_t)name[length])
                length++;
            if (!name[length])
                return has_curve_near(area, x, y, length, style);
            has_curve |=
                region_glyph(area, x, y) > BRAILLE && region_cell(area, x, y).style == style;
        }
    }
    return !has_curve;
}

static bool words_touch(struct region area)
{
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const bool is_dash = region_glyph(area, x, y) == '-' && !is_word(area, x - 1, y);
            if ((is_word(area, x, y) && is_word(area, x, y + 1)) ||
                (is_dash && is_word(area, x + 1, y)))
                return true;
        }
    }
    return false;
}

START_TEST(each_curve_is_named_beside_itself_and_no_labels_touch)
{
    static const char *const questions[] = { "-n 1M -p 1%", "-m 64MiB -p 0.1%",
                                             "-n 50k -p 0.01% --inserted 120k" };
    static const struct dimensions sizes[] = { { 78, 11 }, { 57, 16 }, { 97, 16 } };
    for (size_t i = 0; i < COUNT_OF(questions) * COUNT_OF(sizes); i++) {
        const char *question = questions[i / COUNT_OF(sizes)];
        with_options("--library %s %s", systems[_i]->id, question);
        for (enum chart_id chart = 0; chart < CHART_LADDER; chart++) {
            if (!chart_applies(chart, &app.inputs.answer))
                continue;
            const struct region area = drawn(chart, sizes[i % COUNT_OF(sizes)], false);
            ck_assert_msg(is_named(area, systems[_i]->id, STYLE_ACCENT) &&
                              is_named(area, "textbook", STYLE_QUIET) && !words_touch(area),
                          "%s %s --chart %s, %d wide", systems[_i]->id, question,
                          chart_names[chart], canvas.width);
        }
    }
}
END_TEST

START_TEST(a_steep_curve_has_a_stroke_in_every_row_in_ascii)
{
    with_options("-m 64MiB -p 0.1%%");
    const struct region area = drawn(CHART_MEMORY, (struct dimensions){ 40, 40 }, true);
    for (int y = 0; y < area.height / 2; y++) {
        int strokes = 0;
        for (int x = 0; x < area.width; x++)
            strokes += region_glyph(area, x, y) == '|' || region_glyph(area, x, y) == '\\';
        ck_assert_int_gt(strokes, 0);
    }
}
END_TEST

START_TEST(a_folded_filter_has_one_rising_load_curve)
{
    with_options("parquet 5M --files 4");
    const struct tracer tracer = tracer_of(&app.inputs.answer);
    double before = HUGE_VAL;
    for (int step = 1; step <= 200; step++) {
        const double decades = rate_by_load.system(&tracer, step * 1e5).y;
        ck_assert(isnan(decades) ? isinf(before) : decades < before);
        before = fmin(before, decades);
    }
    ck_assert_double_lt(before, 1);
}
END_TEST

START_TEST(a_growing_filter_shows_its_memory_and_its_rate_where_both_fit)
{
    start_sized("redis 10M 1% --view whatif", 120, 40 + 20 * _i);
    assert_shows("grows to 42.9 MiB");
    assert_shows("Rate by items inserted");
    assert_shows("target 1%");
}
END_TEST

static const char *const searches[][2] = {
    { "r", "▸ Ribbon" },
    { "b", "▸ Blocked" },
    { "lower b", "▸ Lower bound" },
    { "cuckoo, 2", "▸ Cuckoo, 2^b" },
    { "quotient", "No design has that in its name." },
};

START_TEST(a_search_of_designs_finds_the_closest_name_or_says_so)
{
    start("--view designs");
    press(text_of("/%s", searches[_i][0]).s);
    assert_shows(searches[_i][1]);
    assert_hides("Esc restore");
}
END_TEST

START_TEST(a_cut_detail_offers_enter_only_where_that_shows_it)
{
    start_sized("guava 1e12 1e-20 --view libraries", 40, 20);
    assert_hides("Enter: more");
    assert_shows("z: more");
    start_sized("--view designs", 40, 18);
    press("/cuckoo{Enter}");
    assert_shows("Enter: more");
}
END_TEST

void add_view_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, a_search_of_designs_finds_the_closest_name_or_says_so, searches);
    tcase_add_test(tests, a_cut_detail_offers_enter_only_where_that_shows_it);
    tcase_add_loop_test(tests, each_curve_is_named_beside_itself_and_no_labels_touch, 0,
                        SYSTEM_COUNT);
    tcase_add_test(tests, a_steep_curve_has_a_stroke_in_every_row_in_ascii);
    tcase_add_test(tests, a_folded_filter_has_one_rising_load_curve);
    tcase_add_loop_test(tests, a_growing_filter_shows_its_memory_and_its_rate_where_both_fit, 0, 2);
    ADD_FOR_EACH(tests, each_view_shows_its_figures, sights);
    tcase_add_test(tests, a_large_terminal_shows_several_charts);
}
