/* Some damaged files crash Assimp. Between these calls, a crash is one line and a failing exit. */
#ifndef CANDELA_CLI_CRASH_GUARD_H
#define CANDELA_CLI_CRASH_GUARD_H

void crash_guard_begin(const char *model_path);
void crash_guard_end(void);

#endif
