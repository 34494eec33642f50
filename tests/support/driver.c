#include "support/driver.h"

#include "answer/textbook_figures.h"
#include "cli/command.h"
#include "cli/json_report.h"
#include "cli/prepare.h"
#include "explorer/bindings.h"
#include "explorer/report.h"
#include "explorer/screen.h"
#include "support/child.h"
#include "views/lab/experiment.h"

#include <stdarg.h>
#include <stdlib.h>

#ifndef JSON_TOKENER_VALIDATE_UTF8 /* before json-c 0.14 */
#define JSON_TOKENER_VALIDATE_UTF8 0
#endif

struct app app;

struct capture {
    char *text;
    size_t size;
};

static FILE *capture(struct capture *into)
{
    free(into->text);
    return open_memstream(&into->text, &into->size);
}

bool try_options(const char *format, ...)
{
    static char line[1024];
    static struct invocation invocation;
    release(&app, &invocation);
    snprintf(line, sizeof line, "bloomscope ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + strlen(line), sizeof line - strlen(line), format, arguments);
    va_end(arguments);

    char *words[64];
    struct sentence problem;
    memset(&app, 0, sizeof app);
    ck_assert(views_create(&app));
    if (!options_read(split_words(line, words, 64), words, &app, &invocation, &problem) ||
        prepare(&app, &invocation, &problem) != 0)
        return false;
    app.unicode_possible = true;
    app.ascii = invocation.given[OPTION_ASCII];
    if (invocation.given[OPTION_MEASURE])
        ck_assert(experiment_start(&app));
    while (app.experiment.job)
        experiment_poll(&app, PROGRESS_MS);
    return true;
}

void start_sized(const char *options, int columns, int rows)
{
    with_options("%s", options);
    explorer_start(&app, columns, rows);
}

void start(const char *options)
{
    start_sized(options, 80, 24);
}

static uint32_t take_named_key(const char **keys)
{
    /* In the order of enum special_key. */
    static const char *const names[] = { "{Up}",     "{Down}",  "{Right}", "{Left}",  "{S-Right}",
                                         "{S-Left}", "{Alt-F}", "{Alt-B}", "{PgUp}",  "{PgDn}",
                                         "{Home}",   "{End}",   "{Tab}",   "{S-Tab}", "{Enter}",
                                         "{Esc}",    "{BS}",    "{Del}",   "{F1}",    "{F2}",
                                         "{F3}",     "{F4}",    "{F5}",    "{F6}",    "{F7}",
                                         "{F8}" };
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (strncmp(*keys, names[i], strlen(names[i])) == 0) {
            *keys += strlen(names[i]);
            return EV_UP + i;
        }
    }
    return utf8_next(keys);
}

void press(const char *keys)
{
    while (*keys)
        explorer_handle(&app, (struct event){ .key = take_named_key(&keys) });
}

const struct textbook *textbook_shown(void)
{
    static struct textbook textbook;
    textbook = textbook_for(&app.inputs.answer);
    return &textbook;
}

const char *screen(void)
{
    static struct capture text;
    static struct canvas canvas;
    if (!screen_draw(&canvas, &app))
        ck_abort_msg("no memory");
    FILE *out = capture(&text);
    canvas_write(&canvas, out);
    fclose(out);
    return text.text;
}

const char *printed(void)
{
    static struct capture text;
    FILE *out = capture(&text);
    ck_assert(report_write(&app, true, out));
    fclose(out);
    return text.text;
}

const char *command_line(void)
{
    static struct capture text;
    FILE *out = capture(&text);
    write_command(&app, out);
    fclose(out);
    text.text[strcspn(text.text, "\n")] = '\0';
    return text.text;
}

json_object *json(void)
{
    static struct capture text;
    static json_object *root;
    FILE *out = capture(&text);
    ck_assert(json_write(&app, out));
    fclose(out);
    assert_lacks(text.text, "nan");
    assert_lacks(text.text, ": inf");
    assert_lacks(text.text, ": -");

    json_object_put(root);
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    root = json_tokener_parse_ex(tokener, text.text, (int)text.size);
    json_tokener_free(tokener);
    ck_assert_msg(root, "not JSON:\n%.7000s", text.text);
    return root;
}

json_object *json_at(json_object *root, const char *path)
{
    json_object *member = NULL;
    ck_assert_msg(json_pointer_get(root, path, &member) == 0, "no member %s", path);
    return member;
}

double json_number(json_object *root, const char *path)
{
    return json_object_get_double(json_at(root, path));
}

const char *json_text(json_object *root, const char *path)
{
    json_object *member = json_at(root, path);
    return member ? json_object_get_string(member) : "";
}
