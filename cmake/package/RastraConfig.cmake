# find_package(Rastra) gives Rastra::EGL and Rastra::GLESv2, and Rastra::Static, which has both in one archive.
# The headers are Khronos's own.

if(TARGET Rastra::EGL)
  return()
endif()
get_filename_component(_rastra_libraries ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)

add_library(Rastra::EGL SHARED IMPORTED)
set_target_properties(Rastra::EGL PROPERTIES IMPORTED_LOCATION ${_rastra_libraries}/rastra/libEGL.so.1
                                             IMPORTED_SONAME libEGL.so.1)

add_library(Rastra::GLESv2 SHARED IMPORTED)
set_target_properties(Rastra::GLESv2 PROPERTIES IMPORTED_LOCATION ${_rastra_libraries}/rastra/libGLESv2.so.2
                                                IMPORTED_SONAME libGLESv2.so.2
                                                INTERFACE_LINK_LIBRARIES Rastra::EGL)

add_library(Rastra::Static STATIC IMPORTED)
set_target_properties(Rastra::Static PROPERTIES IMPORTED_LOCATION ${_rastra_libraries}/librastra.a
                                                INTERFACE_LINK_LIBRARIES "-pthread;m;${CMAKE_DL_LIBS}")

unset(_rastra_libraries)
