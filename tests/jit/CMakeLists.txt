# The encoder is checked against an independent decoder.
find_library(ZYDIS_LIBRARY Zydis REQUIRED)
target_link_libraries(jit_test_support INTERFACE ${ZYDIS_LIBRARY})
