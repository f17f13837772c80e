# The addon, rastra.node. Node itself provides the napi_ functions when it loads the file.

find_path(NODE_API_INCLUDE node_api.h REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
          PATHS ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include)

add_library(rastra_node INTERFACE)
target_link_libraries(rastra_node INTERFACE ${dependencies})

add_library(rastra_addon MODULE ${sources})
target_include_directories(rastra_addon SYSTEM PRIVATE ${NODE_API_INCLUDE})
target_compile_definitions(rastra_addon PRIVATE NAPI_VERSION=8)
target_link_libraries(rastra_addon PRIVATE rastra_node)
set_target_properties(rastra_addon PROPERTIES PREFIX "" OUTPUT_NAME rastra SUFFIX .node
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Node unloads an addon when the worker that loaded it ends, but the drawing threads outlive that.
target_link_options(rastra_addon PRIVATE LINKER:-z,nodelete)
