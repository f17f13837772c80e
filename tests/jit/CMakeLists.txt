# The x86 encoder is checked against an independent decoder. A cross build has none, and leaves those tests out.
if(NOT CMAKE_CROSSCOMPILING)
  find_library(ZYDIS_LIBRARY Zydis REQUIRED)
  target_link_libraries(jit_test_support INTERFACE ${ZYDIS_LIBRARY})
endif()
