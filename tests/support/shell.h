/* Runs a shell command in which `bloomscope` is the program under test. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

struct ran {
    int status;
    const char *out, *err; /* until the next call */
};

struct ran shell(const char *command);

/* A fixture: the test runs in an empty folder of its own. */
void enter_scratch_folder(void);
void leave_scratch_folder(void);

/* A file of the source tree, until the next call. */
const char *source_file(const char *name);

#endif
