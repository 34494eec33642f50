/* --inspect on folders and Parquet files: groups, marks and cures. */
#include "support/driver.h"
#include "support/saving.h"
#include "support/shell.h"

#define TWO_GROUPS SOURCE_DIR "/tests/data/filters/two-groups.parquet"
#define FILTER_HEADER "\x15\x40\x1c\x1c\0\0\x1c\x1c\0\0\x1c\x1c\0\0\0"
#define FILTER_BYTES (15 + 32)
#define CASSANDRA(byte) "\0\0\0\4\0\0\0\1" byte byte byte byte byte byte byte byte

/* Of 16 bits and k = 2, with 4 set; and two of those, made for 3 keys each. */
#define HUDI_SIMPLE "/////wAAAAIBAAAAEBER"
#define HUDI_DYNAMIC "/////wAAAAIBAAAAEAAAAAMAAAABAAAAAv////8AAAACAQAAABAREf////8AAAACAQAAABAREQ=="

/* A file of two row groups, each of 50 rows.  They have a column "other" with no filter, and the
 * one that is described. */
struct table {
    const char *column, *writer;
    char rows; /* in each group, up to 63; 0 for 50 */
    bool has_one_group;
    char fill; /* each byte of its filters; 0 for no filter */
    bool other_is_encrypted, is_summary, is_all_null;
    const char *properties[4]; /* keys and values */
};

static void put_string(FILE *file, const char *field, const char *text)
{
    const size_t length = strlen(text);
    fputs(field, file);
    if (length > 127)
        fputc((int)(length & 127) | 128, file);
    fprintf(file, "%c%s", (int)(length > 127 ? length >> 7 : length), text);
}

static void put_chunk(FILE *file, const struct table *table, const char *name, int offset,
                      bool encrypted)
{
    if (table->is_summary)
        put_string(file, "\x18", "part-0.parquet");
    put_string(file, table->is_summary ? "\x2c\x39\x18" : "\x3c\x39\x18", name);
    fputs("\x26\x64", file);
    if (table->is_all_null)
        fwrite("\x7c\x36\x64\0", 1, 4, file);
    if (offset)
        fprintf(file, "\x96%c", 2 * offset);
    fwrite(encrypted ? "\0\x5c\0\0" : "\0\0", 1, encrypted ? 4 : 2, file);
}

static void save_table(const char *path, struct table table)
{
    FILE *file = fopen(path, "wb");
    fputs("PAR1", file);
    for (int i = 0; i < 2 * FILTER_BYTES; i++)
        fputc(i % FILTER_BYTES < 15 ? FILTER_HEADER[i % FILTER_BYTES] : table.fill, file);
    const long start = ftell(file);
    fputs(table.has_one_group ? "\x49\x1c" : "\x49\x2c", file);
    for (int group = 0; group < 2 - table.has_one_group; group++) {
        fputs("\x19\x2c", file);
        put_chunk(file, &table, "other", table.other_is_encrypted ? 9 : 0,
                  table.other_is_encrypted);
        put_chunk(file, &table, table.column ? table.column : "c",
                  table.fill ? 4 + group * FILTER_BYTES : 0, false);
        fprintf(file, "\x26%c%c", table.rows ? 2 * table.rows : 100, 0);
    }
    fputs("\x19\x2c", file);
    for (int i = 0; i < 4; i++) {
        put_string(file, "\x18", table.properties[i] ? table.properties[i] : "");
        if (i % 2)
            fputc(0, file);
    }
    put_string(file, "\x18", table.writer ? table.writer : "parquet-cpp");
    const long length = ftell(file) + 1 - start;
    fprintf(file, "%c%c%c%c%cPAR1", 0, (int)length & 255, (int)length >> 8, 0, 0);
    ck_assert_int_eq(fclose(file), 0);
}

static void make_lake(void)
{
    ck_assert_int_eq(
        shell("mkdir -p lake/day=1 lake/day=2 lake/_temporary; cd lake; : >_SUCCESS; echo hello "
              ">notes.txt; ln -s .. day=1/up; mkfifo day=2/pipe; echo x >day=1/.a.crc")
            .status,
        0);
    save_table("lake/day=1/a.parquet", (struct table){ .fill = 0x11 });
    save_table("lake/day=2/b.parquet", (struct table){ .fill = 0x33 });
    save_table("lake/day=2/c.parquet", (struct table){ .fill = 0 });
    save_table("lake/_temporary/d.parquet", (struct table){ .fill = 0x77 });
    save_table("lake/_metadata", (struct table){ .fill = 0x11, .is_summary = true });
}

START_TEST(a_folder_gives_a_group_for_each_column)
{
    make_lake();
    with_options("--inspect %s",
                 _i ? "lake/_SUCCESS lake/_metadata lake/_temporary lake/day=1 lake/day=2/"
                    : "lake");
    json_object *groups = json_at(json(), "/groups");
    ck_assert_uint_eq(json_object_array_length(groups), 2);
    ck_assert_str_eq(json_text(groups, "/0/name"), "c");
    ck_assert_int_eq(json_number(groups, "/0/filters"), 4);
    ck_assert_int_eq(json_number(groups, "/0/missing"), 2);
    ck_assert_int_eq(json_number(groups, "/0/bytes"), 128);
    assert_close(json_number(groups, "/0/rate"), (0x1p-16 + 0x1p-8) / 2, 1e-12);
    assert_close(json_number(groups, "/0/worst_rate"), 0x1p-8, 1e-12);
    ck_assert_str_eq(json_text(groups, "/0/mark"), "missing");
    ck_assert_int_eq(json_number(groups, "/1/missing"), 6);
    ck_assert_str_eq(json_text(groups, "/1/mark"), "");
    ck_assert_uint_eq(app.inspection->problem_count, 0);
    assert_contains(printed(), _i ? "6 other files" : "7 other files");
}
END_TEST

START_TEST(check_judges_a_group_by_its_mean)
{
    make_lake();
    ck_assert_int_eq(shell("bloomscope --inspect lake --check").status, 3);
    ck_assert_int_eq(shell("bloomscope --inspect lake/*/c.parquet --check").status, 3);
    ck_assert_int_eq(shell("mkdir empty; bloomscope --inspect empty --check").status, 3);
    ck_assert_int_eq(shell("rm lake/*/c.parquet; bloomscope --inspect lake --check").status, 0);
    ck_assert_int_eq(shell("bloomscope --inspect lake --check -p 0.2%").status, 0);
    ck_assert_int_eq(shell("bloomscope --inspect lake --check -p 0.18%").status, 3);
    const struct ran ran = shell("bloomscope --inspect lake --setting");
    ck_assert(ran.status == 0 && !ran.out[0]);
    save("empty/table", BYTES("ORC\0ORC\3"));
    assert_contains(shell("bloomscope --inspect empty").out,
                    "ORC or SST files, such as empty/table.");
    start("--inspect empty");
    press("{Enter}{Down}o/a{Enter}{Esc}");
    assert_shows("No filters.");
}
END_TEST

/* The mean fill is 50%, and the mean rate 33%. */
START_TEST(healthy_filters_do_not_hide_saturated_ones)
{
    save_table("a", (struct table){ .fill = 0x11 });
    save_table("b", (struct table){ .fill = (char)0xff });
    with_options("--inspect a a b");
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "overfull");
    with_options("-p 40%% --inspect a a b");
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "");
    assert_contains(printed(), "No faulty group was found. 1 group passes by the mean rate, but");
}
END_TEST

START_TEST(a_row_group_of_nulls_needs_no_filter)
{
    save_table("a", (struct table){ .fill = 0x11 });
    save_table("b", (struct table){ .is_all_null = true });
    with_options("--inspect a b");
    ck_assert_int_eq(json_number(json(), "/groups/0/missing"), 0);
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "");
}
END_TEST

START_TEST(a_file_that_cannot_be_read_is_named_with_its_cause)
{
    make_lake();
    const struct ran ran = shell(
        "head -c 60 lake/day=1/a.parquet >lake/cut.parquet; bloomscope --inspect lake --check");
    ck_assert_int_eq(ran.status, 2);
    assert_contains(ran.err, "lake/cut.parquet: It is a Parquet file that is cut short");
    start("--inspect lake");
    press("{End}");
    assert_shows("lake/cut.parquet\n It is a Parquet file that is cut short");
    assert_contains(shell("bloomscope --inspect lake/_metadata").err, "summary");
    assert_contains(shell("head -c 99 /dev/zero >lake/z.parquet; bloomscope --inspect lake").err,
                    "lake/z.parquet: It is damaged");
}
END_TEST

START_TEST(folders_may_nest_64_deep)
{
    ck_assert_int_eq(
        shell("d=top$(printf '/d%.0s' $(seq 64)); mkdir -p $d; cp " TWO_GROUPS " $d").status, 0);
    ck_assert_int_eq(shell("bloomscope --inspect top").status, 0);
    assert_contains(shell("bloomscope --inspect .").err, "limit of 64 folders");
}
END_TEST

START_TEST(many_files_are_listed_in_order)
{
    ck_assert_int_eq(shell("mkdir lake").status, 0);
    for (int i = 0; i < 600; i++)
        save_table(text_of("lake/%03d", i).s, (struct table){ .fill = 0x11 });
    with_options("--inspect lake");
    json_object *root = json();
    for (int i = 0; i < 600; i++)
        ck_assert_str_eq(json_text(root, text_of("/filters/%d/file", 2 * i).s),
                         text_of("lake/%03d", i).s);
}
END_TEST

START_TEST(the_sstables_of_a_folder_are_one_group)
{
    ck_assert_int_eq(shell("mkdir -p data/a data/b").status, 0);
    save("data/a/nb-1-big-Filter.db", BYTES(CASSANDRA("\x11")));
    save("data/a/nb-2-big-Filter.db", BYTES(CASSANDRA("\x33")));
    save("data/a/nb-2-big-Index.db", BYTES("\0\4user\0\0\0\0"));
    save("data/b/nb-1-big-Filter.db", BYTES(CASSANDRA("\x77")));
    with_options("--inspect data");
    ck_assert_str_eq(json_text(json(), "/groups/0/name"), "data/b");
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "overfull");
    ck_assert_int_eq(json_number(json(), "/groups/1/filters"), 2);
    ck_assert_uint_eq(app.inspection->problem_count, 0);
    ck_assert_int_eq(shell("echo cut >data/a/nb-3-big-Filter.db; bloomscope --inspect data").status,
                     2);
}
END_TEST

/* Guava's, with k = 20 and 63% of its 512 bits set. */
START_TEST(a_cure_is_no_looser_than_the_filter_was_made_to_be)
{
#define WORD "\x1f\x1f\x1f\x1f\x1f\x1f\x1f\x1f"
    save("filter", BYTES("\1\24\0\0\0\10" WORD WORD WORD WORD WORD WORD WORD WORD));
    with_options("--inspect filter");
    ck_assert_str_eq(json_text(json(), "/groups/0/mark"), "overfull");
    const char *line = json_text(json(), "/groups/0/setting");
    ck_assert_double_le(strtod(strrchr(line, ' '), NULL), 1e-6);
}
END_TEST

#define USERS "data/shop/users-5a1c395e2b4f11ee8c9d0242ac120002"

START_TEST(a_table_is_named_by_its_path_and_its_copies_are_passed_over)
{
    ck_assert_int_eq(shell("mkdir -p " USERS "/snapshots/s " USERS "/backups data/backups").status,
                     0);
    save(USERS "/nb-1-big-Filter.db", BYTES(CASSANDRA("\x77")));
    save(USERS "/snapshots/s/nb-1-big-Filter.db", BYTES(CASSANDRA("\x77")));
    save(USERS "/backups/nb-1-big-Filter.db", BYTES(CASSANDRA("\x77")));
    save("data/backups/nb-1-big-Filter.db", BYTES(CASSANDRA("\x11")));
    with_options("--inspect %s", _i ? USERS "/ data/backups" : "data");
    ck_assert_uint_eq(app.inspection->groups.count, 2);
    assert_contains(json_text(json(), "/groups/0/setting"), "TABLE \"shop\".\"users\" WITH");
    assert_contains(shell("cd " USERS "; bloomscope --inspect . --setting").out,
                    "\"shop\".\"users\"");
    assert_contains(shell("cd data/shop; bloomscope --inspect * --setting").out,
                    "\"shop\".\"users\"");
}
END_TEST

START_TEST(a_row_opens_into_its_filters_and_long_names_lose_their_middle)
{
    ck_assert_int_eq(shell("mkdir lake").status, 0);
    save_table("lake/first-of-a-name-that-is-far-too-long-to-be-shown-in-a-row-last",
               (struct table){ .fill = 0x33 });
    save_table("lake/short", (struct table){ .fill = 0x11 });
    start("--inspect lake");
    assert_hides("short");
    press("{Enter}");
    assert_shows("c: filter 1 of 4");
    assert_shows("▸ first-of-");
    assert_shows("...");
    assert_shows("row-last #1 ");
    press("{Esc}");
    assert_shows("Row 1 of 2");
    for (int size = 1; size < 130; size += 3) {
        start_sized("--inspect lake", size, size / 3);
        press(size % 2 ? "{Enter}{End}" : "{End}");
        screen();
    }
}
END_TEST

START_TEST(an_encrypted_column_does_not_hide_the_others)
{
    save_table("file", (struct table){ .fill = 0x11, .other_is_encrypted = true });
    with_options("--inspect file");
    ck_assert_int_eq(json_number(json(), "/groups/0/filters"), 2);
    ck_assert_str_eq(json_text(json(), "/groups/1/missing"), "");
    assert_contains(printed(), "encrypted other");
}
END_TEST

START_TEST(hudi_keeps_its_filter_in_the_footer)
{
    save_table("simple",
               (struct table){ .properties = { "com.uber.hoodie.bloomfilter", HUDI_SIMPLE } });
    save_table("dynamic",
               (struct table){ .properties = { "org.apache.hudi.bloomfilter", HUDI_DYNAMIC,
                                               "hoodie_bloom_filter_type_code", "DYNAMIC_V0" } });
    save_table("cut", (struct table){ .properties = { "org.apache.hudi.bloomfilter",
                                                      "/////wAAAAIBAAAAEBE=" } });
    with_options("--inspect simple dynamic");
    json_object *filters = json_at(json(), "/filters");
    ck_assert_str_eq(json_text(filters, "/0/format"), "hudi");
    assert_close(json_number(filters, "/0/rate"), 1.0 / 16, 1e-12);
    ck_assert_int_eq(json_number(filters, "/1/bits_set"), 8);
    assert_close(json_number(filters, "/1/rate"), 31.0 / 256, 1e-12);
    ck_assert_str_eq(json_text(filters, "/1/mark"), "grown");
    assert_contains(shell("bloomscope --inspect cut").err, "Hudi filter cannot be read");
}
END_TEST

START_TEST(a_bare_parquet_filter_is_read)
{
    char bytes[FILTER_BYTES] = FILTER_HEADER;
    memset(bytes + 15, 0x33, 32);
    save("bare", bytes, sizeof bytes);
    with_options("--inspect bare");
    assert_close(json_number(json(), "/groups/0/rate"), 0x1p-8, 1e-12);
}
END_TEST

static const char *const cures[][3] = {
    { "parquet-cpp", "",
      "pq.write_table(t, f, row_group_size=50, bloom_filter_options={\"a\\\"b'\\\\\\012\": "
      "{\"ndv\": 50, " },
    { "parquet-mr", "",
      ".withRowGroupRowCountLimit(50) .withBloomFilterNDV(\"a\\\"b'\\\\\\012\", 50L)" },
    { "parquet-mr", "iceberg.schema", "-ndv.column.a\"b\\'\\\\\\012' = '50',\n  'parquet.enable" },
    { "DuckDB", "", "ROW_GROUP_SIZE 2048, DICTIONARY_SIZE_LIMIT " },
};

/* pyarrow folds a short group's filter until its textbook rate is just under fpp, which then
 * misses. */
START_TEST(a_cure_allows_for_the_group_with_the_fewest_values)
{
    save_table("a", (struct table){ .fill = 0x77 });
    save_table("b", (struct table){ .fill = 0x11 });
    with_options("-p 0.1%% --inspect a");
    const struct sentence alone = sentence_of("%s", json_text(json(), "/groups/0/setting"));
    with_options("-p 0.1%% --inspect a b");
    const char *both = json_text(json(), "/groups/0/setting");
    ck_assert_double_lt(strtod(strrchr(both, ' '), NULL), strtod(strrchr(alone.s, ' '), NULL));
}
END_TEST

START_TEST(a_cure_keeps_the_row_groups_though_another_file_has_one_larger)
{
    save_table("a", (struct table){ .fill = 0x7f });
    save_table("b", (struct table){ .fill = 0x7f, .rows = 60, .has_one_group = true });
    with_options("--inspect %s", _i ? "a b" : "b a");
    assert_contains(json_text(json(), "/groups/0/setting"), "row_group_size=50,");
    assert_contains(shell("bloomscope --inspect a b --setting").err, "of different sizes");
}
END_TEST

START_TEST(a_cure_allows_for_groups_that_it_makes_larger)
{
    save_table("a", (struct table){ .fill = 0x11, .rows = 48 });
    save_table("b", (struct table){ .fill = 0x11, .rows = 60 });
    with_options("-p 1e-6 --inspect b");
    const long alone = strtol(strstr(json_text(json(), "/groups/0/setting"), "ndv") + 5, NULL, 10);
    with_options("-p 1e-6 --inspect a b");
    const char *both = json_text(json(), "/groups/0/setting");
    assert_contains(both, "row_group_size=60,");
    ck_assert_int_gt(strtol(strstr(both, "ndv") + 5, NULL, 10), alone);
}
END_TEST

START_TEST(a_cure_is_for_the_writer_and_quotes_the_column)
{
    struct table table = { "a\"b'\\\n", cures[_i][0], .fill = 0x7f,
                           .properties = { cures[_i][1] } };
    save_table("file", table);
    with_options("--inspect file");
    assert_contains(json_text(json(), "/groups/0/setting"), cures[_i][2]);

    /* A line is never cut, nor left with a placeholder that would write no filter. */
    const struct sentence long_name = sentence_of("%0390d", 0);
    table.column = long_name.s;
    save_table("file", table);
    with_options("--inspect file");
    ck_assert(!json_text(json(), "/groups/0/setting")[0] || strcmp(cures[_i][0], "DuckDB") == 0);
}
END_TEST

START_TEST(a_pyarrow_line_keeps_the_other_columns_or_says_that_it_cannot)
{
    save_table("a", (struct table){ "bad", .fill = 0x7f });
    save_table("b", (struct table){ "good", .fill = 0x11 });
    struct ran ran = shell("bloomscope --inspect a b --setting");
    assert_contains(ran.out, "}, \"good\": {\"ndv\": ");
    ck_assert_str_eq(ran.err, "");
    /* A file that shares no column with it is of another table. */
    ran = shell("bloomscope --inspect a " TWO_GROUPS " --setting");
    assert_contains(ran.out, "\"bad\"");
    assert_lacks(ran.out, "}, \"id\"");
    assert_lacks(ran.out, "}, \"bad\"");
    save_table("b", (struct table){ sentence_of("%0300d", 0).s, .fill = 0x11 });
    ran = shell("bloomscope --inspect a b --setting");
    assert_contains(ran.out, "\"bad\"");
    assert_lacks(ran.out, "}, ");
    assert_contains(ran.err, "they lose their filters");
}
END_TEST

START_TEST(a_line_is_not_wrapped_inside_a_name)
{
    save_table("a", (struct table){ "user id", .fill = 0x7f });
    save_table("b", (struct table){ "size_of_the_disk_in_\"", .fill = 0x7f });
    for (int columns = 60; columns <= 90; columns++) {
        start_sized("--inspect a", columns, 24);
        press("{Enter}{Enter}");
        assert_shows("{\"user id\":");
        start_sized("--inspect b", columns, 24);
        press("{Enter}{Enter}");
        assert_shows("\"ndv\":");
        assert_shows("\"fpp\":");
    }
}
END_TEST

START_TEST(a_missing_filter_is_still_a_fault_in_the_question)
{
    save_table("a", (struct table){ .writer = "DuckDB", .fill = 0x11 });
    save_table("b", (struct table){ .writer = "DuckDB" });
    const struct ran ran = shell("bloomscope --inspect a b --setting");
    assert_contains(ran.out, "DICTIONARY_SIZE_LIMIT 4096");
    assert_contains(ran.err, "other columns may gain filters");
    start("--inspect a b");
    press("{Enter}{Enter}");
    assert_shows("MISSING");
}
END_TEST

START_TEST(enter_keeps_the_target_and_shows_the_same_cure)
{
    start_sized("--inspect " TWO_GROUPS " -p 2%", 200, 40);
    const double rate = json_number(json(), "/groups/0/worst_rate");
    const struct sentence line = sentence_of("%s", json_text(json(), "/groups/0/setting"));
    assert_contains(line.s, "row_group_size=600, bloom_filter_options={\"id\": {\"ndv\": 600,");
    press("{Enter}{Enter}");
    assert_close(json_number(json(), "/answer/rate"), rate, 0.02);
    assert_contains(command_line(), "-p 2%");
    assert_shows("Corrected setting");
    assert_shows(line.s);
    press("{Right}");
    assert_shows("row_group_size=600, bloom_filter_options={\"id\": {\"ndv\": 600,");
    assert_hides(line.s);
}
END_TEST

void add_audit_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    tcase_add_loop_test(tests, a_folder_gives_a_group_for_each_column, 0, 2);
    tcase_add_test(tests, check_judges_a_group_by_its_mean);
    tcase_add_test(tests, a_file_that_cannot_be_read_is_named_with_its_cause);
    tcase_add_test(tests, healthy_filters_do_not_hide_saturated_ones);
    tcase_add_test(tests, a_row_group_of_nulls_needs_no_filter);
    tcase_add_test(tests, folders_may_nest_64_deep);
    tcase_add_test(tests, many_files_are_listed_in_order);
    tcase_add_test(tests, the_sstables_of_a_folder_are_one_group);
    tcase_add_test(tests, a_cure_is_no_looser_than_the_filter_was_made_to_be);
    tcase_add_loop_test(tests, a_table_is_named_by_its_path_and_its_copies_are_passed_over, 0, 2);
    tcase_add_test(tests, a_row_opens_into_its_filters_and_long_names_lose_their_middle);
    tcase_add_test(tests, an_encrypted_column_does_not_hide_the_others);
    tcase_add_test(tests, hudi_keeps_its_filter_in_the_footer);
    tcase_add_loop_test(tests, a_cure_keeps_the_row_groups_though_another_file_has_one_larger, 0,
                        2);
    tcase_add_test(tests, a_cure_allows_for_groups_that_it_makes_larger);
    tcase_add_test(tests, a_cure_allows_for_the_group_with_the_fewest_values);
    tcase_add_test(tests, a_bare_parquet_filter_is_read);
    ADD_FOR_EACH(tests, a_cure_is_for_the_writer_and_quotes_the_column, cures);
    tcase_add_test(tests, a_pyarrow_line_keeps_the_other_columns_or_says_that_it_cannot);
    tcase_add_test(tests, a_line_is_not_wrapped_inside_a_name);
    tcase_add_test(tests, a_missing_filter_is_still_a_fault_in_the_question);
    tcase_add_test(tests, enter_keeps_the_target_and_shows_the_same_cure);
}
