// The calls for buffers and draws that have another shape in C than in WebGL.
#include "gles/calls.h"

void gles_buffer_data(GlesContext *es, GLenum target, int64_t size, const void *data, GLenum usage) {
    if (data && size >= 0)
        gl_buffer_data(es->gl, target, gles_view(data, size), usage);
    else
        gl_buffer_data_size(es->gl, target, size, usage);
}

void gles_buffer_sub_data(GlesContext *es, GLenum target, int64_t offset, int64_t size, const void *data) {
    if (gles_check_count(es, size, "size"))
        gl_buffer_sub_data(es->gl, target, offset, (Bytes){data, data ? (size_t)size : 0});
}

void gles_draw_each(GlesContext *es, GlesDraws draws) {
    for (int32_t i = 0; i < draws.count; i++)
        if (!gles_check_count(es, draws.counts[i], "a count"))
            return;
    for (int32_t i = 0; i < draws.count; i++) {
        int32_t instances = draws.instances ? draws.instances[i] : 1;
        gl_number_draw(es->gl, (uint32_t)i);
        if (draws.firsts)
            gl_draw_arrays_instanced(es->gl, draws.mode, draws.firsts[i], draws.counts[i], instances);
        else
            gl_draw_elements_instanced(es->gl, draws.mode, draws.counts[i], draws.index_type,
                                       (intptr_t)draws.indices[i], instances);
    }
    gl_number_draw(es->gl, 0);
}
