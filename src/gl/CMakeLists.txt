# The OpenGL front. Each window system's library embeds it, together with the core.
find_path(GL_INCLUDE_DIR GL/glext.h REQUIRED)
find_path(GLES_INCLUDE_DIR GLES/glext.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(candela_gl STATIC ${sources})
target_include_directories(candela_gl SYSTEM PUBLIC ${GL_INCLUDE_DIR} ${GLES_INCLUDE_DIR})
target_link_libraries(candela_gl PUBLIC candela_core)
# Another library's gl* functions must never stand in for these.
target_link_options(candela_gl INTERFACE LINKER:-Bsymbolic)
