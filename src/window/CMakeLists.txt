add_library(rastra_window INTERFACE)

add_executable(rastra-window ${sources})
set_target_properties(rastra-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
