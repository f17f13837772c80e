# rastra_module(NAME DEPENDENCY...) builds one folder of src/ with its tests and tools.
#
#   src/NAME/**.c           the library rastra_NAME, unless the folder has a CMakeLists.txt of its own
#   tests/NAME/**_test.c    one cmocka program each; the other C files there are linked into all of them
#   tools/NAME/*.c          one program each
#
# Tests and tools see rastra_NAME, and whatever tests/NAME/CMakeLists.txt adds to NAME_test_support.

if(RASTRA_TESTS)
  enable_testing()
  find_library(CMOCKA_LIBRARY cmocka REQUIRED)
endif()

function(rastra_module name)
  set(dependencies base ${ARGN})
  list(REMOVE_ITEM dependencies ${name})
  list(TRANSFORM dependencies PREPEND rastra_)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${name}/*.c)
  if(EXISTS ${PROJECT_SOURCE_DIR}/src/${name}/CMakeLists.txt)
    add_subdirectory(src/${name})
  elseif(sources)
    add_library(rastra_${name} STATIC ${sources})
    target_link_libraries(rastra_${name} PUBLIC ${dependencies})
  else()
    add_library(rastra_${name} INTERFACE)
    target_link_libraries(rastra_${name} INTERFACE ${dependencies})
  endif()

  if(RASTRA_TESTS)
    rastra_tests_and_tools(${name})
  endif()
endfunction()

function(rastra_tests_and_tools name)
  file(GLOB_RECURSE tests CONFIGURE_DEPENDS tests/${name}/*_test.c)
  file(GLOB_RECURSE support CONFIGURE_DEPENDS tests/${name}/*.c)
  file(GLOB tools CONFIGURE_DEPENDS tools/${name}/*.c)
  if(CMAKE_CROSSCOMPILING)
    list(FILTER tests EXCLUDE REGEX "/x86/[^/]*$") # They need a decoder library.
  endif()
  list(FILTER support EXCLUDE REGEX "_test\\.c$")

  add_library(${name}_test_support INTERFACE)
  target_include_directories(${name}_test_support INTERFACE tests)
  target_link_libraries(${name}_test_support INTERFACE rastra_${name} ${CMOCKA_LIBRARY})
  if(EXISTS ${PROJECT_SOURCE_DIR}/tests/${name}/CMakeLists.txt)
    add_subdirectory(tests/${name})
  endif()

  set(libraries ${name}_test_support)
  if(support)
    add_library(${name}_test_objects STATIC ${support})
    target_link_libraries(${name}_test_objects PUBLIC ${libraries})
    set(libraries ${name}_test_objects)
  endif()

  foreach(source IN LISTS tests)
    get_filename_component(stem ${source} NAME_WE)
    add_executable(${name}_${stem} ${source})
    target_link_libraries(${name}_${stem} ${libraries})
    add_test(NAME ${name}_${stem} COMMAND ${name}_${stem})
  endforeach()

  foreach(source IN LISTS tools)
    get_filename_component(stem ${source} NAME_WE)
    add_executable(${stem} ${source})
    target_link_libraries(${stem} ${libraries})
  endforeach()
endfunction()
