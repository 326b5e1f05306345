# These use libOSMesa as a program would.
add_library(gl_fixture STATIC fixture.c context.c)
target_link_libraries(gl_fixture PUBLIC OSMesa PkgConfig::CMOCKA Threads::Threads m)
foreach(name state errors batching lists arrays buffers evaluators feedback transform lighting
    osmesa threads)
  candela_test(gl_${name} SOURCES ${name}.c LIBRARIES gl_fixture)
endforeach()

# OSMesa has no ES contexts, and hides the front's tables.
foreach(name es tables)
  candela_test(gl_${name} SOURCES ${name}.c fixture.c LIBRARIES candela_gl)
endforeach()
