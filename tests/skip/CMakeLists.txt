# Skipping is tested in front of the CPU device, with the help of that device's tests.
add_library(skip_canvas STATIC ../cpu/canvas.c)
target_include_directories(skip_canvas PUBLIC ..)
target_link_libraries(skip_canvas PUBLIC rastra_cpu ${CMOCKA_LIBRARY})
target_link_libraries(skip_test_support INTERFACE skip_canvas)
