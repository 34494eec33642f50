#include "support/driver.h"
#include "views/plot/charts.h"

static const struct {
    const char *options, *keys, *shown[4];
} sights[] = {
    { "--chart hashes -m 9585059 -n 1M -k 3", "", { "k = 3: 1.941%", "best k = 7: 1.004%" } },
    { "--chart load", "", { "1.5x: 5.8%", "2x: 15.7%", "3x: 43.6%", "target 1%" } },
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
    { "--library iceberg", "", { "ALTER TABLE", "'2097152',", "'true'));" } },
    { "--library cassandra -n 900M -p 10% --files 40",
      "=p{Right}{Right}{Right}{F2}",
      { "was 536 MiB", "was 3.6", "pinned: 10%" } },
    { "-m 9544371776 --bits-set 2275813816", "", { "If k = 3", "1.356%", "no plan" } },
    { "--library redis", "z", { "Memory by target rate", "textbook" } },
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

void add_view_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, each_view_shows_its_figures, sights);
    tcase_add_test(tests, a_large_terminal_shows_several_charts);
}
