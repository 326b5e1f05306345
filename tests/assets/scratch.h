/* Runs each test in an empty folder of its own. */
#ifndef CANDELA_TESTS_ASSETS_SCRATCH_H
#define CANDELA_TESTS_ASSETS_SCRATCH_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

int enter_scratch_folder(void **state);
int remove_scratch_folder(void **state);
#define SCRATCH_TEST(name) \
    cmocka_unit_test_setup_teardown(name, enter_scratch_folder, remove_scratch_folder)
#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
