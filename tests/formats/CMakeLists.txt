candela_test(convert SOURCES convert.c LIBRARIES candela_core)
candela_test(compress SOURCES compress.c LIBRARIES candela_core)
candela_test(resample SOURCES resample.c LIBRARIES candela_core)
