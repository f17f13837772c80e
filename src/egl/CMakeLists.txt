# The C library, in four forms: libEGL.so.1 with libGLESv2.so.2, libglvnd's vendor, and a static library.

list(FILTER sources EXCLUDE REGEX "/library/[^/]*$")
add_library(rastra_egl STATIC ${sources})
target_link_libraries(rastra_egl PUBLIC ${dependencies})

function(rastra_shared_library target name version)
  add_library(${target} SHARED ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SOVERSION ${version} BUILD_RPATH $ORIGIN
                        INSTALL_RPATH $ORIGIN LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# These two hold the code. It stays loaded, as the drawing threads and each thread's destructor are in it.
set(egl_map ${CMAKE_CURRENT_SOURCE_DIR}/generated/exports.map)
rastra_shared_library(EGL EGL 1 functions.c)
target_link_libraries(EGL PRIVATE rastra_egl)
target_link_options(EGL PRIVATE LINKER:-z,nodelete,-Bsymbolic,--version-script=${egl_map})
set_target_properties(EGL PROPERTIES LINK_DEPENDS ${egl_map})

rastra_shared_library(EGL_rastra EGL_rastra 0 library/vendor.c)
target_link_libraries(EGL_rastra PRIVATE rastra_egl)
target_link_options(EGL_rastra PRIVATE LINKER:-z,nodelete,--exclude-libs,ALL)

rastra_shared_library(GLESv2 GLESv2 2 library/glesv2.c)
target_link_libraries(GLESv2 PRIVATE EGL)

# The static library is one object, in which only the standard names are global, so that none of Rastra's own can
# clash with a program's.
set(modules egl gles gl inspect chooser gpu cpu jit ir glsl format base)
list(TRANSFORM modules PREPEND rastra_)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
set(archive ${PROJECT_BINARY_DIR}/lib/librastra.a)
add_custom_command(OUTPUT ${archive} DEPENDS ${modules} VERBATIM
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o rastra.o -Wl,--whole-archive ${archives}
  COMMAND ${CMAKE_OBJCOPY} --wildcard -G "gl[A-Z]*" -G "egl[A-Z]*" rastra.o
  COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/lib
  COMMAND ${CMAKE_AR} rcs ${archive} rastra.o)
add_custom_target(rastra_static ALL DEPENDS ${archive})

include(${PROJECT_SOURCE_DIR}/cmake/install.cmake)
