add_library(rastra_format STATIC bytes.c convert.c floats.c format.c halves.c srgb.c)
target_link_libraries(rastra_format PUBLIC rastra_base)

# The row loops have no fixed length, and GCC vectorises such loops only at this level.
target_compile_options(rastra_format PRIVATE -O3)
