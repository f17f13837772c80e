# The tests of the device interface in tests/cpu run on the GPU device too. stand_in.c takes the place of two
# functions for them.
add_library(gpu_canvas STATIC ../cpu/canvas.c ../cpu/texture_model.c ../cpu/shader/generator.c)
target_include_directories(gpu_canvas PUBLIC ..)
target_link_libraries(gpu_canvas PUBLIC rastra_gpu rastra_cpu ${CMOCKA_LIBRARY})
target_link_options(gpu_canvas INTERFACE LINKER:--wrap=cpu_create_device LINKER:--wrap=_cmocka_run_group_tests
                                         LINKER:--undefined=__wrap_cpu_create_device)
target_link_libraries(gpu_test_support INTERFACE gpu_canvas)

foreach(stem blit extension feedback fragment interface queue raster sampler transfer vertex)
  add_executable(gpu_${stem}_test ../cpu/${stem}_test.c)
  target_link_libraries(gpu_${stem}_test gpu_test_objects)
  set_target_properties(gpu_${stem}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME gpu_${stem}_test COMMAND gpu_${stem}_test)
endforeach()
