#include "support/driver.h"

static const struct {
    const char *options, *member;
    double expected;
} answers[] = {
    { "--inserted 1.5M", "rate", 0.05788 },
    { "--inserted 2M", "rate", 0.1575 },
    { "--inserted 3M", "rate", 0.4360 },
    { "-n 1M -m 4MiB -k 4 --inserted 25M", "rate", 0.8119 },
    { "-n 1M -m 10Mbit -k 7 --fill 50%", "inserted", 990210 },
    { "-n 1M -m 10Mbit -k 7 --bits-set 5M", "rate", 0x1p-7 },
    { "-p 10% -k 3 --filters 5", "any_filter_rate", 0.40951 },
    { "-p 10% --filters 5", "per_filter_target", 0.020852 },
    { "-p 1% -k 7 --hit-share 1/1000", "wrong_share_of_maybes", 0.909 },
    { "-p 1% -k 7 --hit-share 90%", "wrong_share_of_lookups", 0.001 },
    { "-n 400M -p 0.1% --inserted 100M --hash-bits 32", "rate", 0.023014 },
    { "-n 400M -p 0.1% --inserted 100M --hash-bits 32 --filters 2", "any_filter_rate", 0.045499 },
    { "--key-size 16", "exact_set_bytes", 16e6 },
};

START_TEST(known_answers)
{
    with_options("%s", answers[_i].options);
    assert_close(json_number(json(), text_of("/whatif/%s", answers[_i].member).s),
                 answers[_i].expected, 1e-3);
}
END_TEST

START_TEST(the_defaults_change_nothing)
{
    with_options("--view whatif -n 12345 -p 0.3%%");
    json_object *root = json();
    ck_assert(json_number(root, "/whatif/inserted") == 12345);
    ck_assert(json_number(root, "/whatif/fill") == json_number(root, "/fill"));
    ck_assert(json_number(root, "/whatif/rate") == json_number(root, "/rate"));
    ck_assert(json_number(root, "/whatif/any_filter_rate") == json_number(root, "/rate"));
    ck_assert_ptr_null(json_at(root, "/whatif/exact_set_bytes"));
}
END_TEST

START_TEST(the_ends_of_each_range_have_answers)
{
    with_options("--hit-share 100%%");
    ck_assert(json_number(json(), "/whatif/wrong_share_of_maybes") == 0);
    with_options("--hit-share 0");
    ck_assert(json_number(json(), "/whatif/wrong_share_of_maybes") == 1);
    with_options("--bits-set 0");
    ck_assert(json_number(json(), "/whatif/rate") == 0);
    ck_assert(!try_options("--bits-set 9585059"));
    ck_assert(!try_options("--fill 50%% --bits-set 5"));
}
END_TEST

START_TEST(its_fields_are_typed_stepped_and_cleared)
{
    start("-n 1M -m 4MiB -k 4");
    press("{F3}25M");
    assert_shows("81.18%");
    assert_shows("25 times the plan");
    press("{Enter}{Del}{Down}50%{Enter}");
    assert_shows("as planned");
    assert_shows("~5.81M");
    press("{Right}");
    assert_shows("Bits set      55%");
    press("16777216{Enter}"); /* the same field takes a count */
    assert_shows("Bits set      50%");
    press("{Del}");
    ck_assert(!app.inputs.answer.loaded);
}
END_TEST

void add_whatif_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, known_answers, answers);
    tcase_add_test(tests, the_defaults_change_nothing);
    tcase_add_test(tests, the_ends_of_each_range_have_answers);
    tcase_add_test(tests, its_fields_are_typed_stepped_and_cleared);
}
