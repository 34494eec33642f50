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
        bool in_folder, passed_over;
        bool is_folder; /* that lies too deep, or could not be listed for this error */
        int error;
        enum reading_result result;
    } entries[BATCH_FILES];
    unsigned count, files;
    atomic_uint next;
};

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
    if (!source_is_uncompressed(source, "--inspect"))
        return NO_FILTER_FILE;
    if (path_ends_with(findings->path, ".parquet"))
        source_refuse(source, "It is damaged, or is no Parquet file: it does not start with PAR1.");
    else if (source_is_narrow_text(source, "--inspect"))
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
    entry->result = FILE_REFUSED;
    if (entry->is_folder)
        source_refuse(&source, "It lies deeper than the limit of 64 folders.");
    else if (source_open(&source, findings->path, PIPE_HEAD))
        entry->result = inspect_source(&source, findings);
    else if (source.head)
        entry->result = NO_FILTER_FILE; /* it is empty */
    source_close(&source);

    const bool should_be_one =
        entry->result != SUMMARY_FILE &&
        (path_ends_with(findings->path, "Filter.db") || path_ends_with(findings->path, ".parquet"));
    entry->passed_over =
        entry->result >= NO_FILTER_FILE && entry->in_folder && !source.error && !should_be_one;
    if (entry->result != FILTERS_READ && !entry->passed_over)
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
        if (entry->passed_over && entry->result == OTHER_TABLE && !batch->inspection->other_table)
            batch->inspection->other_table = strdup(entry->findings->path);
        if (entry->passed_over || i >= batch->next || batch->inspection->out_of_memory)
            findings_free(entry->findings);
        else
            gather(batch, entry->findings);
    }
    batch->count = 0;
}

static void add_entry(struct batch *batch, struct entry entry)
{
    entry.findings->number = batch->files++;
    batch->entries[batch->count++] = entry;
    if (batch->count == BATCH_FILES)
        finish_batch(batch);
}

/* Spark's _SUCCESS and _temporary, checksums and the like. */
static bool is_hidden(const char *name)
{
    return name[0] == '_' || name[0] == '.';
}

/* Cassandra's copies of old SSTables, which no setting can change. */
static bool is_copy(const char *name, const char *folder)
{
    return (strcmp(name, "snapshots") == 0 || strcmp(name, "backups") == 0) && table_id_in(folder);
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
        add_entry(batch, (struct entry){ folder, .is_folder = true,
                                         .error = depth > MOST_FOLDER_DEPTH ? 0 : errno });
        return;
    }
    for (int i = 0; i < count; i++) {
        struct findings *inner =
            has_stopped(batch) ? NULL : findings_create(folder->path, names[i]->d_name);
        const unsigned char type =
            inner && !is_hidden(names[i]->d_name) && !is_copy(names[i]->d_name, folder->path)
                ? type_of(names[i], inner->path)
                : DT_UNKNOWN;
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
    free(inspection->other_table);
    while (inspection->files) {
        struct findings *next = inspection->files->next;
        findings_free(inspection->files);
        inspection->files = next;
    }
}
