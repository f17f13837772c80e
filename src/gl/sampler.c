// Sampling parameters, and the sampler objects that hold nothing else.
#include "gl/context.h"

// A minifying filter's value has the Filter within a level in its low bits, and the one between levels above.
enum {
    MIP_SHIFT = 2
};
#define MIPMAPPED(within, between) ((within) | (between) << MIP_SHIFT)

#define NUMBER(sampling, parameter) ((sampling)->numbers[(parameter)-GL_SAMPLING_CHOICES])

static const GlChoice parameter_rows[] = {
    {GL_TEXTURE_MAG_FILTER, GL_SAMPLING_MAG_FILTER, GL_CORE},
    {GL_TEXTURE_MIN_FILTER, GL_SAMPLING_MIN_FILTER, GL_CORE},
    {GL_TEXTURE_WRAP_S, GL_SAMPLING_WRAP_S, GL_CORE},
    {GL_TEXTURE_WRAP_T, GL_SAMPLING_WRAP_T, GL_CORE},
    {GL_TEXTURE_WRAP_R, GL_SAMPLING_WRAP_R, GL_ES3},
    {GL_TEXTURE_COMPARE_MODE, GL_SAMPLING_COMPARE_MODE, GL_ES3},
    {GL_TEXTURE_COMPARE_FUNC, GL_SAMPLING_COMPARE_FUNC, GL_ES3},
    {GL_TEXTURE_MIN_LOD, GL_SAMPLING_MIN_LOD, GL_ES3},
    {GL_TEXTURE_MAX_LOD, GL_SAMPLING_MAX_LOD, GL_ES3},
    {GL_TEXTURE_MAX_ANISOTROPY_EXT, GL_SAMPLING_ANISOTROPY, GL_EXT_FILTER_ANISOTROPIC},
};
static const GlChoices parameters = GL_CHOICES("a texture parameter", parameter_rows);

static const GlChoice mag_filter_rows[] = {
    {GL_LINEAR, FILTER_LINEAR, GL_CORE},
    {GL_NEAREST, FILTER_NEAREST, GL_CORE},
};
static const GlChoices mag_filters =
    GL_CHOICES("NEAREST or LINEAR, the filters for TEXTURE_MAG_FILTER", mag_filter_rows);

static const GlChoice min_filter_rows[] = {
    {GL_NEAREST_MIPMAP_LINEAR, MIPMAPPED(FILTER_NEAREST, FILTER_LINEAR), GL_CORE},
    {GL_NEAREST, FILTER_NEAREST, GL_CORE},
    {GL_LINEAR, FILTER_LINEAR, GL_CORE},
    {GL_NEAREST_MIPMAP_NEAREST, MIPMAPPED(FILTER_NEAREST, FILTER_NEAREST), GL_CORE},
    {GL_LINEAR_MIPMAP_NEAREST, MIPMAPPED(FILTER_LINEAR, FILTER_NEAREST), GL_CORE},
    {GL_LINEAR_MIPMAP_LINEAR, MIPMAPPED(FILTER_LINEAR, FILTER_LINEAR), GL_CORE},
};
static const GlChoices min_filters = GL_CHOICES("a filter for TEXTURE_MIN_FILTER", min_filter_rows);

static const GlChoice wrap_rows[] = {
    {GL_REPEAT, WRAP_REPEAT, GL_CORE},
    {GL_CLAMP_TO_EDGE, WRAP_CLAMP, GL_CORE},
    {GL_MIRRORED_REPEAT, WRAP_MIRROR, GL_CORE},
    {GL_MIRROR_CLAMP_TO_EDGE_EXT, WRAP_MIRROR_ONCE, GL_EXT_MIRROR_CLAMP},
};
static const GlChoices wraps = GL_CHOICES("REPEAT, CLAMP_TO_EDGE or MIRRORED_REPEAT", wrap_rows);

static const GlChoice compare_mode_rows[] = {
    {GL_NONE, false, GL_CORE},
    {GL_COMPARE_REF_TO_TEXTURE, true, GL_CORE},
};
static const GlChoices compare_modes = GL_CHOICES("NONE or COMPARE_REF_TO_TEXTURE", compare_mode_rows);

static const struct {
    const GlChoices *values;
    GLenum initial;
} choices[GL_SAMPLING_CHOICES] = {
    [GL_SAMPLING_MAG_FILTER] = {&mag_filters, GL_LINEAR},
    [GL_SAMPLING_MIN_FILTER] = {&min_filters, GL_NEAREST_MIPMAP_LINEAR},
    [GL_SAMPLING_WRAP_S] = {&wraps, GL_REPEAT},
    [GL_SAMPLING_WRAP_T] = {&wraps, GL_REPEAT},
    [GL_SAMPLING_WRAP_R] = {&wraps, GL_REPEAT},
    [GL_SAMPLING_COMPARE_MODE] = {&compare_modes, GL_NONE},
    [GL_SAMPLING_COMPARE_FUNC] = {&gl_comparisons, GL_LEQUAL},
};

void gl_init_sampling(GlContext *gl, GlSampling *sampling) {
    for (int i = 0; i < GL_SAMPLING_CHOICES; i++)
        sampling->choices[i] = gl_find_choice(choices[i].values, choices[i].initial);
    NUMBER(sampling, GL_SAMPLING_MIN_LOD) = -1000;
    NUMBER(sampling, GL_SAMPLING_MAX_LOD) = 1000;
    NUMBER(sampling, GL_SAMPLING_ANISOTROPY) = 1;
    sampling->stamp = ++gl->shared->last_stamp;
}

// These two tell whether anything changed.
static bool set_choice(GlContext *gl, GlSampling *sampling, GlSamplingParameter parameter, GLenum name) {
    const GlChoice *choice = gl_choice_or_error(gl, choices[parameter].values, name);
    if (!choice || sampling->choices[parameter] == choice)
        return false;
    sampling->choices[parameter] = choice;
    return true;
}

static bool set_number(GlContext *gl, GlSampling *sampling, GlSamplingParameter parameter, float number) {
    if (parameter == GL_SAMPLING_ANISOTROPY && !(number >= 1))
        return gl_error(gl, GL_INVALID_VALUE, "the anisotropy %g is less than 1", number);
    if (NUMBER(sampling, parameter) == number)
        return false;
    NUMBER(sampling, parameter) = number;
    return true;
}

void gl_set_sampling(GlContext *gl, GlSampling *sampling, GLenum pname, double param) {
    const GlChoice *parameter = gl_choice_or_error(gl, &parameters, pname);
    if (!parameter)
        return;
    bool has_changed = parameter->value < GL_SAMPLING_CHOICES
                           ? set_choice(gl, sampling, parameter->value, (GLenum)gl_round_parameter(param))
                           : set_number(gl, sampling, parameter->value, (float)param);
    if (has_changed) {
        sampling->stamp = ++gl->shared->last_stamp;
        gl_touch(gl, CHANGED_TEXTURES);
    }
}

GlValue gl_get_sampling(GlContext *gl, const GlSampling *sampling, GLenum pname) {
    const GlChoice *parameter = gl_choice_or_error(gl, &parameters, pname);
    if (!parameter)
        return GL_NULL_VALUE;
    return parameter->value < GL_SAMPLING_CHOICES ? gl_int_value(sampling->choices[parameter->value]->name)
                                                  : gl_float_value(NUMBER(sampling, parameter->value));
}

DeviceTexture gl_describe_sampling(const GlSampling *sampling) {
    const GlChoice *const *chosen = sampling->choices;
    uint8_t minifying = chosen[GL_SAMPLING_MIN_FILTER]->value;
    return (DeviceTexture){
        .mag_filter = chosen[GL_SAMPLING_MAG_FILTER]->value,
        .min_filter = minifying & ((1 << MIP_SHIFT) - 1),
        .mip_filter = minifying >> MIP_SHIFT,
        .wrap = {chosen[GL_SAMPLING_WRAP_S]->value, chosen[GL_SAMPLING_WRAP_T]->value,
                 chosen[GL_SAMPLING_WRAP_R]->value},
        .compare = chosen[GL_SAMPLING_COMPARE_FUNC]->value,
        .min_lod = NUMBER(sampling, GL_SAMPLING_MIN_LOD),
        .max_lod = NUMBER(sampling, GL_SAMPLING_MAX_LOD),
        .anisotropy = NUMBER(sampling, GL_SAMPLING_ANISOTROPY),
    };
}

// ---- The objects ----

static void bind(GlContext *gl, uint32_t unit, GlSampler *sampler) {
    if (gl->bound.samplers[unit] == sampler)
        return;
    GL_REBIND(gl, gl->bound.samplers[unit], sampler);
    gl_touch(gl, CHANGED_TEXTURES);
}

static void unbind(GlContext *gl, void *object) {
    for (uint32_t unit = 0; unit < GL_TEXTURE_UNITS; unit++)
        if (gl->bound.samplers[unit] == object)
            bind(gl, unit, NULL);
}

static const GlKind sampler_kind = {"sampler", sizeof(GlSampler), NULL, unbind};

GlName gl_create_sampler(GlContext *gl) {
    GlSampler *sampler = gl_enter_es3(gl, "createSampler") ? gl_new_object_or_error(gl, &sampler_kind) : NULL;
    if (!sampler)
        return GL_FOREIGN_NAME;
    sampler->object.was_bound = true;
    gl_init_sampling(gl, &sampler->sampling);
    return sampler->object.name;
}

void gl_delete_sampler(GlContext *gl, GlName sampler) {
    gl_delete_object(gl, "deleteSampler", &sampler_kind, sampler);
}

bool gl_is_sampler(GlContext *gl, GlName sampler) {
    return gl_is_object(gl, &sampler_kind, sampler);
}

void gl_bind_sampler(GlContext *gl, uint32_t unit, GlName sampler) {
    GlObject *object;
    if (!gl_enter_es3(gl, "bindSampler") || !gl_check_bindable(gl, &sampler_kind, sampler, &object))
        return;
    if (unit < GL_TEXTURE_UNITS)
        bind(gl, unit, (GlSampler *)object);
    else
        gl_error(gl, GL_INVALID_VALUE,
                 "the unit %u is not a number below %d; it is not counted from TEXTURE0", unit,
                 GL_TEXTURE_UNITS);
}

void gl_sampler_parameterf(GlContext *gl, GlName sampler, GLenum pname, float param) {
    GlSampler *object = gl_enter_object(gl, "samplerParameterf", &sampler_kind, sampler);
    if (object)
        gl_set_sampling(gl, &object->sampling, pname, param);
}

void gl_sampler_parameteri(GlContext *gl, GlName sampler, GLenum pname, int32_t param) {
    GlSampler *object = gl_enter_object(gl, "samplerParameteri", &sampler_kind, sampler);
    if (object)
        gl_set_sampling(gl, &object->sampling, pname, param);
}

GlValue gl_get_sampler_parameter(GlContext *gl, GlName sampler, GLenum pname) {
    const GlSampler *object = gl_enter_object(gl, "getSamplerParameter", &sampler_kind, sampler);
    return object ? gl_get_sampling(gl, &object->sampling, pname) : GL_NULL_VALUE;
}
