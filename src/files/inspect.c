#include "files/inspect.h"

#include "files/foreign_format.h"
#include "host/resources.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define PIPE_HEAD (32U << 20)
#define MOST_FOLDER_DEPTH 64
#define BATCH_FILES 256
#define MOST_THREADS 4

/* Files are read a batch at a time by all threads, and then gathered in order by one. */
struct batch {
    struct inspection *inspection;
    struct job *job;
    unsigned threads;
    struct findings **last_file;

    struct entry {
        struct findings *findings;
        bool in_folder;
        bool is_too_deep;
        int error; /* of a folder that could not be listed */
        bool passed_over, is_other_table;
    } entries[BATCH_FILES];
    unsigned count;
    atomic_uint next;
};

static enum reading_result refuse_other_table(struct source *source, struct findings *findings)
{
    (void)findings;
    return source_is_no_other_table(source) ? NOT_THIS_FORMAT : OTHER_TABLE;
}

enum reading_result inspect_source(struct source *source, struct findings *findings)
{
    /* Those with a sure mark come before those that are known by their length. */
    static filter_reader *const readers[] = { read_parquet, refuse_other_table,
                                              read_bare_parquet_filter, read_flat_filter,
                                              read_labelled_text };
    enum reading_result result = NOT_THIS_FORMAT;
    for (size_t i = 0; i < COUNT_OF(readers) && result == NOT_THIS_FORMAT; i++)
        result = readers[i](source, findings);
    if (result != FILTERS_READ)
        findings_clear(findings);
    if (result != NOT_THIS_FORMAT)
        return result;
    if (source_is_uncompressed(source, "--inspect") && source_is_narrow_text(source, "--inspect"))
        source_refuse(source,
                      "It is no filter that we know, or is cut short. We read Parquet, Hudi, "
                      "Guava, Spark, Cassandra, go-bloom, pybloom and libbloom 2; BF.INFO, "
                      "BF.DEBUG and CF.INFO; nodetool tablestats; and RocksDB's statistics.");
    return NO_FILTER_FILE;
}

static void read_entry(struct batch *batch, struct entry *entry)
{
    struct findings *findings = entry->findings;
    struct source source = { .job = batch->job,
                             .progress = &batch->inspection->progress,
                             .in_folder = entry->in_folder,
                             .descriptor = -1,
                             .error = entry->error };
    enum reading_result result = FILE_REFUSED;
    if (entry->is_too_deep || entry->error)
        source_refuse(&source, "It lies deeper than the limit of 64 folders.");
    else if (source_open(&source, findings->path, PIPE_HEAD))
        result = inspect_source(&source, findings);
    else if (source.head)
        result = NO_FILTER_FILE; /* it is empty */
    source_close(&source);

    /* A name may say that it should have been a filter. */
    entry->is_other_table = result == OTHER_TABLE;
    entry->passed_over = result >= NO_FILTER_FILE && entry->in_folder && !source.error &&
                         !path_ends_with(findings->path, "Filter.db") &&
                         !(source.head_bytes == 0 && path_ends_with(findings->path, ".parquet"));
    if (result != FILTERS_READ && !entry->passed_over)
        findings_add_problem(findings, &source, (struct problem){ .cause = source.problem.s });

    batch->inspection->progress.files++;
}

static bool has_stopped(const struct batch *batch)
{
    const struct inspection *inspection = batch->inspection;
    return inspection->progress.filters > MOST_FILTERS || inspection->out_of_memory ||
           job_cancelled(batch->job);
}

static void read_entries(struct job *job, void *context)
{
    (void)job;
    struct batch *batch = context;
    for (unsigned i; !has_stopped(batch) && (i = batch->next++) < batch->count;)
        read_entry(batch, &batch->entries[i]);
}

static void gather(struct batch *batch, struct findings *findings)
{
    struct inspection *inspection = batch->inspection;

    *batch->last_file = findings;
    batch->last_file = &findings->next;
    inspection->filter_count += findings->count;
    inspection->out_of_memory |=
        (!findings->count && !findings->problems) || !groups_gather(&inspection->groups, findings);
    for (const struct problem *problem = findings->problems; problem; problem = problem->next) {
        inspection->problem_count++;
        inspection->failures += !problem->is_error_reply || findings->count == 0;
        inspection->complain(problem);
    }
}

static void finish_batch(struct batch *batch)
{
    batch->next = 0;
    job_fan_out(batch->job, (unsigned)min_count(batch->threads, batch->count), read_entries, batch);
    for (unsigned i = 0; i < batch->count; i++) {
        const struct entry *entry = &batch->entries[i];
        batch->inspection->passed_over += entry->passed_over;
        batch->inspection->other_tables += entry->passed_over && entry->is_other_table;
        if (entry->passed_over || i >= batch->next || batch->inspection->out_of_memory)
            findings_free(entry->findings);
        else
            gather(batch, entry->findings);
    }
    batch->count = 0;
}

static void add_entry(struct batch *batch, struct entry entry)
{
    batch->entries[batch->count++] = entry;
    if (batch->count == BATCH_FILES)
        finish_batch(batch);
}

/* Spark's _SUCCESS and _temporary, checksums and the like. */
static bool is_hidden(const char *name)
{
    return name[0] == '_' || name[0] == '.';
}

static int is_not_dots(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* A link counts as a file only if it leads to one.  What cannot be looked at is left to fail. */
static unsigned char type_of(const struct dirent *entry, const char *path)
{
    struct stat status;
    if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK)
        return entry->d_type;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return DT_DIR;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ? DT_REG : DT_LNK;
}

/* NOLINTNEXTLINE(misc-no-recursion): folders nest, to a checked depth */
static void add_folder(struct batch *batch, struct findings *folder, int depth)
{
    struct dirent **names = NULL;
    const int count =
        depth > MOST_FOLDER_DEPTH ? -1 : scandir(folder->path, &names, is_not_dots, alphasort);
    if (count < 0) {
        add_entry(batch, (struct entry){ folder, .is_too_deep = depth > MOST_FOLDER_DEPTH,
                                         .error = depth > MOST_FOLDER_DEPTH ? 0 : errno });
        return;
    }
    for (int i = 0; i < count; i++) {
        struct findings *inner =
            has_stopped(batch) ? NULL : findings_create(folder->path, names[i]->d_name);
        const unsigned char type =
            inner && !is_hidden(names[i]->d_name) ? type_of(names[i], inner->path) : DT_UNKNOWN;
        batch->inspection->out_of_memory |= !inner && !has_stopped(batch);
        free(names[i]);
        if (type == DT_DIR) {
            add_folder(batch, inner, depth + 1);
        } else if (type == DT_REG) {
            add_entry(batch, (struct entry){ inner, .in_folder = true });
        } else if (inner) {
            batch->inspection->passed_over++;
            findings_free(inner);
        }
    }
    free(names);
    findings_free(folder);
}

/* A shell's pattern names what a walk would skip, so among several paths such names are let off. */
static void add_path(struct batch *batch, const char *path)
{
    struct inspection *inspection = batch->inspection;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const bool is_stray = inspection->path_count > 1 && is_hidden(name);
    struct findings *findings = findings_create("", path);
    struct stat status;
    if (!findings) {
        inspection->out_of_memory = true;
    } else if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        add_entry(batch, (struct entry){ findings, .in_folder = is_stray });
    } else if (is_stray && name[0] == '_') {
        inspection->passed_over++;
        findings_free(findings);
    } else {
        add_folder(batch, findings, 0);
    }
}

void inspect_files(struct job *job, void *context)
{
    struct inspection *inspection = context;
    struct batch batch = { inspection, job, (unsigned)min_count(host_cores(), MOST_THREADS),
                           &inspection->files, .count = 0 };
    for (int i = 0; i < inspection->path_count && !has_stopped(&batch); i++)
        add_path(&batch, inspection->paths[i]);
    finish_batch(&batch);
}

void inspection_free(struct inspection *inspection)
{
    groups_free(&inspection->groups);
    while (inspection->files) {
        struct findings *next = inspection->files->next;
        findings_free(inspection->files);
        inspection->files = next;
    }
}
