#include "support/shell.h"

#include "support/suite.h"
#include "text/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define TEXT_BYTES 65536

static const char *read_all(FILE *file, char text[TEXT_BYTES])
{
    ck_assert_ptr_nonnull(file);
    rewind(file);
    text[fread(text, 1, TEXT_BYTES - 1, file)] = '\0';
    fclose(file);
    return text;
}

struct ran shell(const char *command)
{
    static char texts[2][TEXT_BYTES];
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    const pid_t pid = fork();
    if (pid == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", "PATH=\"$1:$PATH\"; export LC_ALL=C; eval \"$2\" </dev/null",
              "sh", BUILD_DIR, command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    waitpid(pid, &status, 0);
    return (struct ran){ WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_all(out, texts[0]),
                         read_all(err, texts[1]) };
}

static char scratch[] = BUILD_DIR "/scratch-XXXXXX";

void enter_scratch_folder(void)
{
    memset(strrchr(scratch, '-') + 1, 'X', 6);
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

void leave_scratch_folder(void)
{
    ck_assert_int_eq(chdir(BUILD_DIR), 0);
    ck_assert_int_eq(shell(sentence_of("rm -r '%s'", scratch).s).status, 0);
}

const char *source_file(const char *name)
{
    static char text[TEXT_BYTES];
    return read_all(fopen(sentence_of("%s/%s", SOURCE_DIR, name).s, "r"), text);
}
