# candela_core is for libraries that embed the core and hide it; candela is libcandela.so.
file(GLOB portable_sources CONFIGURE_DEPENDS *.c ../base/*.c ../pipeline/*.c)
file(GLOB kernel_sources CONFIGURE_DEPENDS ../geometry/*.c ../raster/*.c kernels/*.c)

set(instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(APPEND instruction_sets avx2 avx512)
endif()
set(avx2_flags -mavx2 -mbmi -mbmi2 -mpopcnt)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512dq -mavx512vl)

# The stages are vectors already; the compiler's own vectoriser only adds detours through memory.
set(kernel_flags -fno-strict-aliasing -fno-tree-vectorize -fno-tree-slp-vectorize)

add_library(candela_portable OBJECT ${portable_sources})
set(objects $<TARGET_OBJECTS:candela_portable>)
foreach(isa IN LISTS instruction_sets)
  add_library(candela_${isa} OBJECT ${kernel_sources})
  target_compile_definitions(candela_${isa} PRIVATE ISA=${isa} ISA_${isa})
  target_compile_options(candela_${isa} PRIVATE ${${isa}_flags} ${kernel_flags})
  list(APPEND objects $<TARGET_OBJECTS:candela_${isa}>)
endforeach()

add_library(candela_core STATIC ${objects})
target_link_libraries(candela_core PUBLIC m Threads::Threads)
# Worker threads outlive dlclose, so their code has to as well.
target_link_options(candela_core INTERFACE LINKER:-z,nodelete)

add_library(candela SHARED ${objects})
target_link_libraries(candela PRIVATE m Threads::Threads)
target_link_options(candela PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
target_include_directories(candela INTERFACE ${PROJECT_SOURCE_DIR}/include)
set_target_properties(candela PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

install(TARGETS candela LIBRARY DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/candela DESTINATION include)
