#include "tools/cli/commit.h"

#include "formats/path.h"
#include "formats/writers/writers.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Where one output really goes.
typedef struct {
    const Output *output;
    const char *path; // with symbolic links followed
    enum { NEW_FILE, OLD_FILE, STREAM } kind;
    int descriptor;     // for a stream that is open already, else -1
    struct stat status; // of the file, or of the folder for a new one
    char *temporary;
    enum { UNTOUCHED, WRITTEN, SWAPPED, RENAMED } stage;
    bool unchanged;
} Destination;

// Writing through our own descriptor respects a shell's >> and its place in the file.
static int descriptor_named(const char *path) {
    static const char *const names[] = {"-", "/dev/stdout", "/dev/stderr"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(path, names[i]) == 0)
            return i < 2 ? STDOUT_FILENO : STDERR_FILENO;
    const char *number = path_name(path);
    bool listed = strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/self/fd/", 14) == 0;
    int descriptor = 0;
    for (; listed && *number >= '0' && *number <= '9' && descriptor < 100000; number++)
        descriptor = descriptor * 10 + *number - '0';
    return listed && !*number ? descriptor : -1;
}

// Returns 0 or an errno.
static int follow(Job *job, const char *path, Destination *to) {
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        to->path = path;
        to->descriptor = links && strcmp(path, "-") == 0 ? -1 : descriptor_named(path);
        to->kind = STREAM;
        if (to->descriptor >= 0)
            return fstat(to->descriptor, &to->status) == 0 ? 0 : errno;
        if (lstat(path, &to->status) != 0) {
            to->kind = NEW_FILE;
            return errno == ENOENT ? 0 : errno;
        }
        if (!S_ISLNK(to->status.st_mode)) {
            to->kind = S_ISREG(to->status.st_mode) ? OLD_FILE : STREAM;
            return S_ISDIR(to->status.st_mode) ? EISDIR : 0;
        }
        char link[PATH_MAX];
        ssize_t length = readlink(path, link, sizeof link);
        if (length < 0)
            return errno;
        path = path_beside(job, path, job_string(job, link, (size_t)length));
    }
    return ELOOP;
}

bool output_is_stream(Job *job, const char *path) {
    Destination to = {0};
    return follow(job, path, &to) == 0 && to.kind == STREAM;
}

static bool cannot_write(Job *job, const Destination *to, int error) {
    job_error(job, at_file(to->output->path), "cannot write this: %s", strerror(error));
    return error == ENOENT ? job_hint(job, "create its folder first") : false;
}

static void make_folders(char *folder) {
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, 0777); // a failure shows when the folder is looked up
        *slash = '/';
    }
}

static bool locate(Run *run, Destination *to) {
    int error = follow(run->job, to->output->path, to);
    if (!error && to->kind == NEW_FILE && !run->common.check) {
        char *folder = path_beside(run->job, to->path, ".");
        if (run->make_folders && access(folder, F_OK) != 0)
            make_folders(folder);
        error = stat(folder, &to->status) == 0 ? 0 : errno;
    }
    return !error || cannot_write(run->job, to, error);
}

static bool same_place(const Destination *a, const Destination *b) {
    if (a->status.st_dev != b->status.st_dev || a->status.st_ino != b->status.st_ino)
        return false;
    if (a->kind == NEW_FILE) // with --check its folder was not looked up, and it fails as missing anyway
        return a->status.st_ino && strcmp(path_name(a->path), path_name(b->path)) == 0;
    return !S_ISCHR(a->status.st_mode); // any number may go to /dev/null
}

// Whether the file starts with `bytes`.
static bool file_starts_with(const char *path, Bytes bytes) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    uint8_t chunk[1 << 16];
    while (descriptor >= 0 && bytes.size) {
        ssize_t count = read(descriptor, chunk, MIN(sizeof chunk, bytes.size));
        if (count <= 0 || memcmp(chunk, bytes.data, (size_t)count) != 0)
            break;
        bytes = (Bytes){bytes.data + count, bytes.size - (size_t)count};
    }
    return descriptor >= 0 && close(descriptor) == 0 && !bytes.size;
}

// Our mark follows a comment sign at the start of the first line.
static bool is_generated(const char *path) {
    char start[sizeof GENERATED_MARK + 4];
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    ssize_t count = read(descriptor, start, sizeof start);
    close(descriptor);
    return count > 0 && memmem(start, (size_t)count, GENERATED_MARK, strlen(GENERATED_MARK));
}

static bool is_safe(Run *run, const Destination *all, size_t index) {
    const Destination *to = &all[index];
    const char *path = to->output->path;
    for (size_t i = 0; i < run->input_count; i++) {
        const Input *input = &run->inputs[i];
        if (!input->updated && input->device == to->status.st_dev && input->inode == to->status.st_ino)
            return job_usage_error(run->job, "the output %s would overwrite the input %s", path, input->path);
    }
    for (size_t i = 0; i < index; i++)
        if (same_place(to, &all[i]))
            return job_usage_error(run->job, "two outputs, %s and %s, would overwrite each other",
                                   all[i].output->path, path);
    if (to->output->only_over_generated && to->kind == OLD_FILE && to->status.st_size &&
        !is_generated(to->path)) {
        job_error(run->job, at_file(path), "retroconv did not write this file, and will not replace it");
        return job_hint(run->job, "give the output another name, or move this file away");
    }
    return true;
}

// Returns 0 or an errno.
static int write_all(int descriptor, Bytes bytes) {
    while (bytes.size) {
        ssize_t count = write(descriptor, bytes.data, bytes.size);
        if (count < 0)
            return errno;
        bytes = (Bytes){bytes.data + count, bytes.size - (size_t)count};
    }
    return 0;
}

static int write_and_close(int descriptor, Bytes bytes) {
    if (descriptor < 0)
        return errno;
    int error = write_all(descriptor, bytes);
    return close(descriptor) == 0 || error ? error : errno;
}

static int write_stream(const Destination *to) {
    if (to->descriptor >= 0)
        return write_all(to->descriptor, to->output->bytes);
    return write_and_close(open(to->path, O_WRONLY | O_CLOEXEC), to->output->bytes);
}

static int write_temporary(Destination *to) {
    mode_t mode = to->kind == OLD_FILE ? to->status.st_mode & 0777 : 0666;
    char *attempt = &to->temporary[strlen(to->temporary) - 1];
    int descriptor;
    // Another container can have the same thread number.
    while ((descriptor = open(to->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) < 0 &&
           errno == EEXIST && *attempt < 'z')
        ++*attempt;
    if (descriptor >= 0) {
        to->stage = WRITTEN;
        if (to->kind == OLD_FILE && mode & 077 & ~044U)
            fchmod(descriptor, mode); // the umask may have taken these bits
    }
    return write_and_close(descriptor, to->output->bytes);
}

static bool swap(const Destination *to) {
    return renameat2(AT_FDCWD, to->temporary, AT_FDCWD, to->path, RENAME_EXCHANGE) == 0;
}

// A swap can be undone if a later output fails. Some file systems can only rename.
static int put_in_place(Destination *to) {
    if (to->kind == OLD_FILE && swap(to))
        to->stage = SWAPPED;
    else if (rename(to->temporary, to->path) == 0)
        to->stage = RENAMED;
    return to->stage == WRITTEN ? errno : 0;
}

static void tidy(const Destination *to, bool undo) {
    if (!to->temporary)
        return;
    if (undo && to->stage == SWAPPED)
        swap(to);
    if (undo && to->stage == RENAMED && to->kind == NEW_FILE)
        unlink(to->path);
    if (to->stage == WRITTEN || to->stage == SWAPPED)
        unlink(to->temporary);
}

// Allocates nothing while temporary files exist, so running out of memory cannot strand one.
static bool replace_files(Job *job, Destination *all, size_t count) {
    int thread = gettid(), error = 0;
    for (size_t i = 0; i < count; i++)
        if (all[i].kind != STREAM && !all[i].unchanged)
            all[i].temporary =
                path_beside(job, all[i].path, job_format(job, ".retroconv-%d-%zu-a", thread, i));
    sigset_t every, before;
    sigfillset(&every);
    pthread_sigmask(SIG_BLOCK, &every, &before);
    const Destination *last = NULL;
    for (size_t step = 0; step < count * 2 && !error; step++) {
        Destination *to = &all[step % count];
        last = to;
        if (to->temporary)
            error = step < count ? write_temporary(to) : put_in_place(to);
    }
    for (size_t i = 0; i < count; i++)
        tidy(&all[i], error != 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return !error || cannot_write(job, last, error);
}

static bool check_outputs(Job *job, const Destination *all, size_t count) {
    size_t errors = job->error_count;
    for (size_t i = 0; i < count; i++)
        if (all[i].kind != STREAM && !all[i].unchanged)
            job_error(job, at_file(all[i].output->path), "this output is %s",
                      all[i].kind == NEW_FILE ? "missing" : "stale");
    return job->error_count == errors || job_hint(job, "run the same command without --check");
}

bool run_commit(Run *run) {
    size_t count = run->output_count;
    Destination *all = job_alloc(run->job, count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        Destination *to = &all[i];
        to->output = &run->outputs[i];
        if (!locate(run, to) || !is_safe(run, all, i))
            return false;
        to->unchanged = (run->common.check || run->common.if_changed) && to->kind == OLD_FILE &&
                        (size_t)to->status.st_size == to->output->bytes.size &&
                        file_starts_with(to->path, to->output->bytes);
    }
    if (run->common.check)
        return check_outputs(run->job, all, count);
    // Streams go first: they cannot be taken back, and may wait on a reader for ever.
    for (size_t i = 0; i < count; i++) {
        int error = all[i].kind == STREAM ? write_stream(&all[i]) : 0;
        if (error)
            return cannot_write(run->job, &all[i], error);
    }
    return replace_files(run->job, all, count);
}

void run_commit_explanation(Run *run) {
    if (!run->explanation.path || run->common.check)
        return;
    run->outputs = &run->explanation;
    run->output_count = 1;
    run_commit(run);
}
