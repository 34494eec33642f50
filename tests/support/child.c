#include "support/child.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MAX_WORDS 32

static void require(bool done, const char *what)
{
    if (!done) {
        perror(what);
        _exit(EXIT_FAILURE);
    }
}

int split_words(char *text, char **words, int capacity)
{
    int count = 0;
    while (*(text += strspn(text, " ")) && count < capacity - 1) {
        const bool quoted = *text == '\'';
        words[count++] = text += quoted;
        text += strcspn(text, quoted ? "'" : " ");
        if (*text)
            *text++ = '\0';
    }
    words[count] = NULL;
    return count;
}

static void become(struct child_setup setup, int slave)
{
    setsid();
    if (!setup.no_hangup_signal)
        ioctl(slave, TIOCSCTTY, 0);
    for (int descriptor = 0; descriptor < 3; descriptor++)
        dup2(slave, descriptor);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });

    char *words[MAX_WORDS];
    char settings[2048];
    snprintf(settings, sizeof settings, "TERM=xterm-256color LC_ALL=C.UTF-8 NO_COLOR= %s",
             setup.environment ? setup.environment : "");
    for (int i = 0, count = split_words(settings, words, MAX_WORDS); i < count; i++)
        putenv(words[i]);
    char command[1024];
    snprintf(command, sizeof command, "%s", setup.command);
    if (split_words(command, words, MAX_WORDS) > 0)
        execvp(words[0], words);
    require(false, setup.command);
}

struct child child_start(struct child_setup setup)
{
    struct child child = { .master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC) };
    require(child.master >= 0 && grantpt(child.master) == 0 && unlockpt(child.master) == 0, "pty");
    const char *name = ptsname(child.master);
    child.slave = name ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    require(child.slave >= 0, "pty");
    child_resize(&child, setup.columns ? setup.columns : 80, setup.rows ? setup.rows : 24);
    child.pid = fork();
    require(child.pid >= 0, "fork");
    if (child.pid == 0)
        become(setup, child.slave);
    return child;
}

void child_resize(const struct child *child, int columns, int rows)
{
    const struct winsize size = { .ws_row = (unsigned short)rows,
                                  .ws_col = (unsigned short)columns };
    ioctl(child->master, TIOCSWINSZ, &size);
}

void child_send(const struct child *child, const char *bytes)
{
    require(write(child->master, bytes, strlen(bytes)) == (ssize_t)strlen(bytes), "write");
}

size_t child_read(const struct child *child, char *buffer, size_t size, int wait_ms)
{
    struct pollfd source = { .fd = child->master, .events = POLLIN };
    const ssize_t count = poll(&source, 1, wait_ms) > 0 ? read(child->master, buffer, size) : 0;
    return count > 0 ? (size_t)count : 0;
}

void child_stop(struct child *child)
{
    if (child->pid > 0) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    close(child->master);
    close(child->slave);
    *child = (struct child){ 0, -1, -1 };
}

long child_status_field(const struct child *child, const char *label)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)child->pid);
    FILE *status = fopen(line, "r");
    require(status, line);
    long number = -1;
    while (fgets(line, sizeof line, status)) {
        if (strncmp(line, label, strlen(label)) == 0)
            number = strtol(line + strlen(label), NULL, 10);
    }
    fclose(status);
    return number;
}

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
