add_library(rastra_launcher STATIC files.c process.c syscalls.c)

add_executable(rastra-confine main.c)
target_link_libraries(rastra-confine rastra_launcher)
set_target_properties(rastra-confine PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
