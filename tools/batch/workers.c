#include "tools/batch/workers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_THREADS = 256, PROGRESS_STEPS = 100 };

typedef struct {
    const Workload *load;
    atomic_size_t next;
    sigset_t blocked_before;
    atomic_bool cut_short;
    bool on_terminal;
} Crew;

// Whether a signal waits that will end the program once it is let through.
static bool is_interrupted(const Crew *crew) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction action;
        if (sigismember(&pending, fatal[i]) && !sigismember(&crew->blocked_before, fatal[i]) &&
            sigaction(fatal[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            return true;
    }
    return false;
}

static void *take_items(void *argument) {
    Crew *crew = argument;
    const Workload *load = crew->load;
    for (size_t index; (index = atomic_fetch_add(&crew->next, 1)) < load->count;) {
        if (load->finishes_items && is_interrupted(crew)) {
            crew->cut_short = true;
            break;
        }
        if (crew->on_terminal && index % (load->count / PROGRESS_STEPS + 1) == 0) {
            (void)fprintf(stderr, "\r%s %zu of %zu\033[K", load->activity, index + 1, load->count);
            (void)fflush(stderr);
        }
        load->work(load->context, index);
    }
    return NULL;
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MOST_THREADS;
}

bool workers_run(const Workload *load, int threads) {
    Crew crew = {.load = load, .on_terminal = isatty(STDERR_FILENO)};
    sigset_t blocked;
    (load->finishes_items ? sigfillset : sigemptyset)(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, &crew.blocked_before); // new threads inherit this
    pthread_t others[MOST_THREADS];
    size_t wanted = (size_t)(threads ? threads : core_count()), started = 0;
    while (started + 1 < MIN(MIN(wanted, MOST_THREADS), load->count) &&
           pthread_create(&others[started], NULL, take_items, &crew) == 0)
        started++;
    take_items(&crew);
    while (started)
        pthread_join(others[--started], NULL);
    if (crew.on_terminal) {
        (void)fputs("\r\033[K", stderr);
        (void)fflush(stderr);
    }
    pthread_sigmask(SIG_SETMASK, &crew.blocked_before, NULL);
    return !crew.cut_short;
}
