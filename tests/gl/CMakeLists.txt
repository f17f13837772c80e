# Memory and threads are tested on the CPU device. allocation_test.c stands between Rastra and the allocator.
target_link_libraries(gl_test_support INTERFACE rastra_cpu)
foreach(function malloc calloc aligned_alloc reallocarray strdup free mmap munmap mprotect pthread_create)
  target_link_options(gl_test_support INTERFACE
                      $<$<STREQUAL:$<TARGET_PROPERTY:NAME>,gl_allocation_test>:-Wl,--wrap=${function}>)
endforeach()
