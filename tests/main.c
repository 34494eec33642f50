/* CK_RUN_CASE=NAME runs one of these alone. */
#include "support/suite.h"

#include <locale.h>
#include <stdlib.h>

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } cases[] = {
        { "classic", add_classic_tests },
        { "numbers", add_number_tests },
        { "libraries", add_library_tests },
        { "designs", add_design_tests },
        { "whatif", add_whatif_tests },
        { "tables", add_table_tests },
        { "inputs", add_input_tests },
        { "screen", add_screen_tests },
        { "views", add_view_tests },
        { "lab", add_lab_tests },
        { "measure", add_measure_tests },
        { "decoder", add_decoder_tests },
        { "command", add_command_tests },
        { "terminal", add_terminal_tests },
        { "abuse", add_abuse_tests },
        { "manual", add_manual_tests },
        { "answers", add_answer_tests },
        { "promise", add_promise_tests },
        { "lessons", add_lesson_tests },
        { "consistency", add_consistency_tests },
        { "keys", add_key_tests },
        { "inspect", add_inspect_tests },
        { "reports", add_report_tests },
        { "audit", add_audit_tests },
        { "rate_models", add_rate_model_tests },
    };
    setlocale(LC_CTYPE, "C.UTF-8");
    check_set_max_msg_size(16384);
    Suite *suite = suite_create("bloomscope");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TCase *tests = tcase_create(cases[i].name);
        tcase_set_timeout(tests, 300); /* only to end a hang */
        cases[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
