add_library(rastra_format STATIC
  bytes.c convert.c floats.c format.c halves.c srgb.c
  compressed/astc.c compressed/astc_endpoints.c compressed/astc_sequence.c compressed/astc_texels.c
  compressed/bc6h.c compressed/bc7.c compressed/bptc.c compressed/compressed.c compressed/eac.c
  compressed/etc.c compressed/s3tc.c)
target_link_libraries(rastra_format PUBLIC rastra_base)

# The row loops have no fixed length, and GCC vectorises such loops only at this level.
target_compile_options(rastra_format PRIVATE -O3)
