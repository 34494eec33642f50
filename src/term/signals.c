#include "term/signals.h"

#include "host/platform.h"
#include "maths/numeric.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define STALLED_OUTPUT_MS 200

static sigset_t held_back, while_waiting;
static volatile sig_atomic_t arrived;
static volatile sig_atomic_t undo_armed;
static char undo_text[256];
static struct termios undo_modes;

static void handle_with(int number, void (*handler)(int))
{
    struct sigaction action = { .sa_handler = handler };
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void note_arrival(int number)
{
    arrived |= number == SIGWINCH  ? SIGNAL_RESIZED
               : number == SIGTSTP ? SIGNAL_SUSPEND
                                   : SIGNAL_CONTINUED;
}

/* Curses is not safe in a handler, so this sends what endwin would, prepared beforehand.  It must
 * not wait on a terminal that has stopped reading. */
static void undo_and_die(int number)
{
    if (undo_armed) {
        tcsetattr(STDIN_FILENO, TCSANOW, &undo_modes);
        if (platform_await_terminal(FOR_WRITING, STALLED_OUTPUT_MS, NULL))
            (void)!write(STDOUT_FILENO, undo_text, strlen(undo_text));
    }
    handle_with(number, SIG_DFL);
    raise(number);
}

void signals_watch(void)
{
    static const int fatal[] = { SIGHUP,  SIGINT,  SIGQUIT,   SIGTERM, SIGUSR1, SIGUSR2,
                                 SIGALRM, SIGXCPU, SIGVTALRM, SIGXFSZ, SIGSEGV, SIGBUS,
                                 SIGFPE,  SIGILL,  SIGABRT,   SIGTRAP, SIGSYS };
    static const int noted[] = { SIGWINCH, SIGTSTP, SIGCONT };
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction inherited;
        sigaction(fatal[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            handle_with(fatal[i], undo_and_die);
    }
    sigemptyset(&held_back);
    for (size_t i = 0; i < COUNT_OF(noted); i++) {
        sigaddset(&held_back, noted[i]);
        handle_with(noted[i], note_arrival);
    }
    pthread_sigmask(SIG_BLOCK, &held_back, &while_waiting);
}

bool signals_await_input(int wait_ms)
{
    return platform_await_terminal(FOR_READING, wait_ms, &while_waiting);
}

unsigned signals_take(void)
{
    const unsigned taken = (unsigned)arrived;
    arrived = 0;
    return taken;
}

void signals_prepare_undo(const char *undo, const struct termios *modes)
{
    snprintf(undo_text, sizeof undo_text, "%s", undo);
    undo_modes = *modes;
}

void signals_arm(bool armed)
{
    undo_armed = armed;
}

void signals_suspend(void)
{
    handle_with(SIGTSTP, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &held_back, NULL);
    raise(SIGTSTP);
    pthread_sigmask(SIG_BLOCK, &held_back, NULL);
    handle_with(SIGTSTP, note_arrival);
}
