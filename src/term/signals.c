#include "term/signals.h"

#include "maths/numeric.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define STALLED_OUTPUT_MS 200

static int wake_pipe[2];
static volatile sig_atomic_t undo_armed;
static char undo_text[256];
static struct termios undo_modes;

static void handle_with(int number, void (*handler)(int))
{
    struct sigaction action = { .sa_handler = handler };
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void wake_the_loop(int number)
{
    const int saved = errno;
    const unsigned char flag = number == SIGWINCH  ? SIGNAL_RESIZED
                               : number == SIGTSTP ? SIGNAL_SUSPEND
                                                   : SIGNAL_CONTINUED;
    (void)!write(wake_pipe[1], &flag, 1);
    errno = saved;
}

/* Curses is not safe in a handler, so this sends what endwin would, prepared beforehand.  It must
 * not wait on a terminal that has stopped reading. */
static void undo_and_die(int number)
{
    if (undo_armed) {
        struct pollfd output = { .fd = STDOUT_FILENO, .events = POLLOUT };
        tcsetattr(STDIN_FILENO, TCSANOW, &undo_modes);
        if (poll(&output, 1, STALLED_OUTPUT_MS) > 0)
            (void)!write(STDOUT_FILENO, undo_text, strlen(undo_text));
    }
    handle_with(number, SIG_DFL);
    raise(number);
}

int signals_watch(void)
{
    static const int fatal[] = { SIGHUP,  SIGINT,  SIGQUIT,   SIGTERM, SIGUSR1, SIGUSR2,
                                 SIGALRM, SIGXCPU, SIGVTALRM, SIGXFSZ, SIGSEGV, SIGBUS,
                                 SIGFPE,  SIGILL,  SIGABRT,   SIGTRAP, SIGSYS };
    if (pipe(wake_pipe) != 0)
        return -1;
    fcntl(wake_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(wake_pipe[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction inherited;
        sigaction(fatal[i], NULL, &inherited);
        if (inherited.sa_handler != SIG_IGN) /* as under nohup */
            handle_with(fatal[i], undo_and_die);
    }
    handle_with(SIGWINCH, wake_the_loop);
    handle_with(SIGTSTP, wake_the_loop);
    handle_with(SIGCONT, wake_the_loop);
    return wake_pipe[0];
}

unsigned signals_take(void)
{
    unsigned taken = 0;
    for (unsigned char flag; read(wake_pipe[0], &flag, 1) == 1;)
        taken |= flag;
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
    raise(SIGTSTP);
    handle_with(SIGTSTP, wake_the_loop);
}
