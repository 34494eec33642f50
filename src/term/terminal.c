#include "term/terminal.h"

#include "term/decoder.h"
#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

#define PASTE_BRACKETS_ON "\033[?2004h"
#define PASTE_BRACKETS_OFF "\033[?2004l"
#define ESCAPE_DELAY_MS 100
#define MAX_COLUMNS 2000
#define MAX_ROWS 1000

static const char fallback_entry[] =
#include "term/fallback.inc"
    ;

/* Black, white, yellow and blue are each unreadable on some common background. */
static const struct look {
    attr_t attributes;
    short colour; /* also the number of its pair; 0 for the default */
} looks[STYLE_COUNT] = {
    [STYLE_PLAIN] = { A_NORMAL, 0 },
    [STYLE_STRONG] = { A_BOLD, 0 },
    [STYLE_ANSWER] = { A_BOLD, COLOR_GREEN },
    [STYLE_QUIET] = { A_DIM, 0 },
    [STYLE_ACCENT] = { A_NORMAL, COLOR_CYAN },
    [STYLE_FOCUS] = { A_REVERSE, 0 },
    [STYLE_DOT] = { A_NORMAL, COLOR_RED },
    [STYLE_GOOD] = { A_NORMAL, COLOR_GREEN },
    [STYLE_WARNING] = { A_NORMAL, COLOR_MAGENTA },
    [STYLE_ALARM] = { A_BOLD, COLOR_RED },
    [STYLE_LIT_GOOD] = { A_REVERSE, COLOR_GREEN },
    [STYLE_LIT_WARNING] = { A_REVERSE, COLOR_MAGENTA },
    [STYLE_LIT_ALARM] = { A_REVERSE, COLOR_RED },
};

static struct {
    bool coloured;
    struct canvas shown; /* what curses has been given */
    int escape_delay_ms;
    struct decoder decoder;
    unsigned char bytes[4096];
    size_t bytes_read, bytes_used;
    struct event events[DECODER_MAX_EVENTS];
    int events_decoded, events_used;
} terminal;

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

static bool locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

struct glyph_support terminal_set_locale(void)
{
    /* musl takes a locale that is not set for UTF-8, which says nothing of the terminal. */
    const bool chosen = is_set("LC_ALL") || is_set("LC_CTYPE") || is_set("LANG");
    const bool possible = chosen && setlocale(LC_CTYPE, "") && locale_is_utf8();
    const char *name = getenv("TERM");
    const bool plain = name && (strncmp(name, "linux", 5) == 0 ||
                                (strncmp(name, "vt", 2) == 0 && strncmp(name, "vte", 3) != 0));
    return (struct glyph_support){ possible, possible && !plain };
}

static const char *capability(const char *name)
{
    const char *value = tigetstr(name);
    return value ? value : "";
}

/* The terminfo entry to use, or NULL for a terminal that cannot do full screens. */
static const char *choose_entry(void)
{
    /* Outside a UTF-8 locale curses sends rep, and terminals that wrongly claim it lose digits. */
    const bool repeats = !locale_is_utf8() && !setlocale(LC_CTYPE, "C.UTF-8");
    const char *const names[] = { getenv("TERM"), "xterm-256color", "xterm", "vt100" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int error = 0;
        if (!names[i] || setupterm(names[i], STDOUT_FILENO, &error) != OK)
            continue;
        const bool addressable = *capability("cup");
        const bool unsafe = repeats && *capability("rep");
        del_curterm(cur_term);
        if (!addressable)
            return NULL;
        if (!unsafe)
            return names[i];
        break;
    }
    /* With no terminfo to say so, a dumb terminal is known only by its name. */
    if (names[0] && strcmp(names[0], "dumb") == 0)
        return NULL;
    setenv("TERMINFO", fallback_entry, 1);
    return "bloomscope";
}

static void prepare_undo(const struct termios *modes)
{
    const char *const parts[] = { PASTE_BRACKETS_OFF, capability("sgr0"),
                                  tiparm(capability("cup"), MAX_ROWS - 2, 0), capability("rmcup"),
                                  capability("cnorm") };
    struct sentence undo = { "" };
    for (size_t i = 0; i < COUNT_OF(parts); i++) /* less the padding, as in $<5> */
        sentence_add(&undo, "%.*s", (int)strcspn(parts[i], "$"), parts[i]);
    signals_prepare_undo(undo.s, modes);
}

static void send_raw(const char *text)
{
    (void)!write(STDOUT_FILENO, text, strlen(text));
}

static void take_over(void)
{
    signals_arm(true);
    send_raw(PASTE_BRACKETS_ON);
}

static void hand_back(void)
{
    send_raw(PASTE_BRACKETS_OFF);
    endwin();
    signals_arm(false);
}

static void start_colours(void)
{
    terminal.coloured =
        !is_set("NO_COLOR") && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (size_t i = 0; terminal.coloured && i < STYLE_COUNT; i++) {
        if (looks[i].colour)
            init_pair(looks[i].colour, looks[i].colour, -1);
    }
}

void terminal_reclaim_input(void)
{
    if (isatty(STDOUT_FILENO))
        dup2(STDOUT_FILENO, STDIN_FILENO);
    /* A shell opens a terminal for both, but >/dev/tty is for writing alone. */
    if (isatty(STDOUT_FILENO) && (fcntl(STDIN_FILENO, F_GETFL) & O_ACCMODE) != O_RDWR)
        dup2(open("/dev/tty", O_RDONLY), STDIN_FILENO);
}

bool terminal_open(void)
{
    struct termios modes;
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &modes) != 0)
        return false;
    unsetenv("LINES"); /* exported, these two would freeze the size */
    unsetenv("COLUMNS");
    const char *entry = choose_entry();
    if (!entry)
        return false;

    /* Our handlers go in first, which keeps curses from installing its own. */
    signals_watch();
    if (!newterm(entry, stdout, stdin))
        return false;
    prepare_undo(&modes);
    take_over();
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, curs_set(0) != ERR);
    start_colours();
    /* Until it has once been suspended, ncurses flushes after every cursor movement, which turns
     * one frame into twenty packets. */
    endwin();
    reset_prog_mode();
    terminal.escape_delay_ms = getenv("ESCDELAY") ? get_escdelay() : ESCAPE_DELAY_MS;
    decoder_learn(&terminal.decoder, capability);
    terminal.decoder.erase = modes.c_cc[VERASE];
    return true;
}

void terminal_close(void)
{
    hand_back();
    canvas_free(&terminal.shown);
}

struct dimensions terminal_size(void)
{
    return (struct dimensions){ min_int(getmaxx(stdscr), MAX_COLUMNS),
                                min_int(getmaxy(stdscr), MAX_ROWS) };
}

static void show_cell(struct cell cell, int x, int y)
{
    const struct look *look = &looks[cell.style];
    const wchar_t glyph[] = { (wchar_t)cell.glyph, 0 };
    cchar_t character;
    setcchar(&character, glyph, look->attributes, (short)(terminal.coloured ? look->colour : 0),
             NULL);
    mvadd_wch(y, x, &character);
}

bool terminal_show(const struct canvas *canvas, bool repaint)
{
    struct canvas *shown = &terminal.shown;
    if (repaint || shown->width != canvas->width || shown->height != canvas->height) {
        if (!canvas_reset(shown, canvas->width, canvas->height))
            return false;
        clear();
    }
    const size_t row_bytes = (size_t)canvas->width * sizeof(struct cell);
    for (int y = 0; y < canvas->height; y++) {
        const struct cell *row = canvas->cells + (ptrdiff_t)y * canvas->width;
        struct cell *before = shown->cells + (row - canvas->cells);
        if (memcmp(row, before, row_bytes) == 0)
            continue;
        for (int x = 0; x < canvas->width; x++) {
            if (memcmp(&row[x], &before[x], sizeof *row) != 0 && row[x].glyph != GLYPH_CONTINUES)
                show_cell(row[x], x, y);
        }
        memcpy(before, row, row_bytes);
    }
    move(canvas->height - 1, 0);
    refresh();
    return true;
}

/* False if there is no memory for the new size, after which curses must not draw again. */
static bool follow_signals(unsigned signals)
{
    if (signals & SIGNAL_SUSPEND) {
        hand_back();
        signals_suspend();
        signals_take();
    }
    if (signals & (SIGNAL_SUSPEND | SIGNAL_CONTINUED)) {
        reset_prog_mode();
        take_over();
    }
    struct winsize size;
    terminal.shown.width = 0; /* whatever is on the screen now, it is not ours */
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0 ||
           resize_term(min_int(size.ws_row, MAX_ROWS), min_int(size.ws_col, MAX_COLUMNS)) == OK;
}

static bool next_event(struct event *event)
{
    while (terminal.events_used == terminal.events_decoded) {
        if (terminal.bytes_used == terminal.bytes_read)
            return false;
        terminal.events_used = 0;
        terminal.events_decoded =
            decoder_feed(&terminal.decoder, terminal.bytes[terminal.bytes_used++], terminal.events);
    }
    *event = terminal.events[terminal.events_used++];
    return true;
}

/* False if the input has ended. */
static bool read_bytes(void)
{
    const ssize_t count = read(STDIN_FILENO, terminal.bytes, sizeof terminal.bytes);
    terminal.bytes_used = 0;
    terminal.bytes_read = count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN));
}

/* Input is read here, not by getch, which takes a system call for each byte and cannot tell a
 * dropped connection from a timeout. */
enum terminal_news terminal_read(struct event *event, int wait_ms)
{
    while (!next_event(event)) {
        /* A read that left room in the buffer took all that was waiting. */
        if (wait_ms == 0 && terminal.bytes_read < sizeof terminal.bytes)
            return TERMINAL_QUIET;
        const int patience = decoder_patience_ms(&terminal.decoder, terminal.escape_delay_ms);
        const bool awaiting = patience >= 0 && wait_ms != 0;
        if (signals_await_input(awaiting ? patience : wait_ms)) {
            if (!read_bytes())
                return TERMINAL_GONE;
            continue;
        }
        const unsigned signals = signals_take();
        if (signals)
            return follow_signals(signals) ? TERMINAL_RESIZED : TERMINAL_NO_MEMORY;
        if (!awaiting)
            return TERMINAL_QUIET;
        terminal.events_used = 0;
        terminal.events_decoded = decoder_give_up(&terminal.decoder, terminal.events);
    }
    return TERMINAL_KEY;
}
