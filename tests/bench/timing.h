/* The wall-clock time of a command, process start included. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

/* In milliseconds.  Words are split as by split_words, output is dropped, and failure is fatal. */
__attribute__((format(printf, 1, 2))) double time_command(const char *format, ...);

#endif
