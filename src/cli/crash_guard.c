#include "cli/crash_guard.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
enum { CRASH_COUNT = sizeof crashes / sizeof *crashes };

static struct sigaction earlier[CRASH_COUNT];
static char message[1200];

static void report_crash(int signal)
{
    (void)signal;
    /* Nothing more can be done if this fails. */
    (void)!write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_FAILURE);
}

void crash_guard_begin(const char *model_path)
{
    snprintf(message, sizeof message,
             "candela: cannot read %.1024s: its reader crashed, so the file is probably damaged\n",
             model_path);
    /* Nodes nested without end overflow the usual stack. */
    static char stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_handler = report_crash, .sa_flags = SA_ONSTACK};
    for (int i = 0; i < CRASH_COUNT; i++) sigaction(crashes[i], &action, &earlier[i]);
}

void crash_guard_end(void)
{
    for (int i = 0; i < CRASH_COUNT; i++) sigaction(crashes[i], &earlier[i], NULL);
}
