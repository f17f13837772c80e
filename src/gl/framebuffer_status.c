// What a framebuffer's attachments are at the moment, and whether together they are complete (OpenGL ES
// 2.0, 4.4.5; OpenGL ES 3.0, 4.4.4; WebGL, "Framebuffer Object Attachments").
#include "gl/context.h"

GlPicture gl_attachment_picture(const GlAttachment *attachment) {
    const GlObject *object = attachment->object;
    if (object && object->kind == &gl_texture_kind) {
        const GlLevels *levels = &((const GlTexture *)object)->levels;
        const GlLevelShape *shape = &gl_level(levels, attachment->place)->shape;
        uint32_t end = attachment->place.layer + MAX(attachment->view_count, 1);
        if (gl_has_pixels(shape) && end <= shape->depth * levels->face_count)
            return (GlPicture){shape->format, gl_level_surface(levels, attachment->place), shape->width,
                               shape->height};
    } else if (object) {
        const GlRenderbuffer *buffer = (const GlRenderbuffer *)object;
        if (buffer->image)
            return (GlPicture){buffer->format,
                               {buffer->image, 0, 0},
                               buffer->width,
                               buffer->height,
                               gl_image_samples(buffer->image)};
    }
    return (GlPicture){0};
}

Rect gl_clip_to_picture(Rect area, const GlPicture *picture) {
    int32_t left = MAX(area.x, 0), bottom = MAX(area.y, 0);
    int64_t right = MIN((int64_t)area.x + area.width, picture->width);
    int64_t top = MIN((int64_t)area.y + area.height, picture->height);
    if (left >= right || bottom >= top)
        return (Rect){0};
    return (Rect){left, bottom, (int32_t)(right - left), (int32_t)(top - bottom)};
}

static const GlAttachment *own_or_shared(const GlFramebuffer *framebuffer, uint32_t point) {
    return &framebuffer
                ->attachments[framebuffer->attachments[point].object ? point : GL_ATTACH_DEPTH_STENCIL];
}

const GlAttachment *gl_depth_attachment(const GlFramebuffer *framebuffer) {
    return own_or_shared(framebuffer, GL_ATTACH_DEPTH);
}

const GlAttachment *gl_stencil_attachment(const GlFramebuffer *framebuffer) {
    return own_or_shared(framebuffer, GL_ATTACH_STENCIL);
}

const GlAttachment *gl_read_attachment(const GlFramebuffer *framebuffer) {
    static const GlAttachment none;
    return framebuffer->reads_nothing ? &none : &framebuffer->attachments[framebuffer->read_buffer];
}

uint32_t gl_framebuffer_samples(const GlFramebuffer *framebuffer) {
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++) {
        GlPicture picture = gl_attachment_picture(&framebuffer->attachments[point]);
        if (picture.format)
            return picture.samples;
    }
    return 0;
}

uint32_t gl_framebuffer_views(const GlFramebuffer *framebuffer) {
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++)
        if (framebuffer->attachments[point].view_count)
            return framebuffer->attachments[point].view_count;
    return 0;
}

typedef struct Verdict {
    GLenum status;
    uint32_t point;    // The attachment at fault.
    const char *fault; // What is wrong with it.
} Verdict;

static bool suits_point(const GlContext *gl, const GlFormat *format, uint32_t point) {
    const FormatInfo *info = format_info(format->pixel);
    bool wants_depth = point == GL_ATTACH_DEPTH || point == GL_ATTACH_DEPTH_STENCIL;
    bool wants_stencil = point == GL_ATTACH_STENCIL || point == GL_ATTACH_DEPTH_STENCIL;
    // In WebGL 2, a picture of both depth and stencil can serve for either.
    if (gl_is_es3(gl) && point >= GL_ATTACH_DEPTH)
        return wants_depth ? info->depth_bits : info->stencil_bits;
    return gl_can_draw_to(gl, format) && (info->depth_bits != 0) == wants_depth &&
           (info->stencil_bits != 0) == wants_stencil;
}

static const char *find_texture_fault(const GlTexture *texture, uint32_t level) {
    if (texture->immutable_levels)
        return NULL;
    GlLevelRun run = gl_mipmap_levels(texture);
    if (level - run.base >= run.count || gl_limits_are_crossed(texture))
        return "is a level outside the texture's range, from TEXTURE_BASE_LEVEL to its last mipmap";
    if (!gl_levels_agree(&texture->levels, (GlLevelRun){run.base, 1}))
        return "is part of a cube map whose six faces do not all have one size and format";
    if (level != run.base && !gl_levels_agree(&texture->levels, run))
        return "is a mipmap of a texture that lacks some of its mipmaps";
    return NULL;
}

// NULL if the attachment is complete in itself.
static const char *find_fault(const GlContext *gl, const GlAttachment *attachment, uint32_t point) {
    const GlFormat *format = gl_attachment_picture(attachment).format;
    if (!format)
        return "has no pixels";
    if (!suits_point(gl, format, point)) {
        bool lacks_extension = gl_is_es3(gl) && point < GL_ATTACH_DEPTH && gl_offers(gl, format->drawing);
        return lacks_extension ? "can be drawn to only after getExtension('EXT_color_buffer_float')"
                               : "has a format that cannot be drawn to there";
    }
    if (attachment->object->kind == &gl_texture_kind)
        return find_texture_fault((const GlTexture *)attachment->object, attachment->place.level);
    return NULL;
}

// Whether an earlier attachment rules this one out.
static const char *find_conflict(const GlContext *gl, const GlFramebuffer *framebuffer, uint32_t point) {
    const GlAttachment *attachments = framebuffer->attachments;
    for (uint32_t earlier = 0; earlier < point; earlier++) {
        bool is_same = gl_is_same_picture(&attachments[earlier], &attachments[point]);
        if (earlier < GL_ATTACH_DEPTH && is_same)
            return "is the same picture as another attachment";
        if (earlier >= GL_ATTACH_DEPTH && attachments[earlier].object && !(is_same && gl_is_es3(gl)))
            return "comes with another depth or stencil attachment; for both, attach one DEPTH_STENCIL "
                   "buffer";
    }
    return NULL;
}

static bool have_same_views(const GlAttachment *a, const GlAttachment *b) {
    return a->view_count == b->view_count && (!a->view_count || a->place.layer == b->place.layer);
}

static Verdict judge(const GlContext *gl, const GlFramebuffer *framebuffer) {
    if (!gl->options.webgl && !framebuffer->object.name)
        return (Verdict){framebuffer->attachments[0].object ? GL_FRAMEBUFFER_COMPLETE
                                                            : GL_FRAMEBUFFER_UNDEFINED,
                         0, "is missing, as the context is current without a surface"};
    Verdict verdict = {.status = GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT,
                       .fault = "is missing, as is every other attachment"};
    const GlAttachment *first_attachment = NULL;
    GlPicture first = {0};
    for (uint32_t point = 0; point < GL_ATTACHMENT_POINTS; point++) {
        const GlAttachment *attachment = &framebuffer->attachments[point];
        if (!attachment->object)
            continue;
        const char *fault = find_fault(gl, attachment, point);
        if (fault)
            return (Verdict){GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT, point, fault};
        GlPicture picture = gl_attachment_picture(attachment);
        const char *conflict = find_conflict(gl, framebuffer, point);
        if (!first_attachment) {
            first_attachment = attachment;
            first = picture;
            verdict.status = GL_FRAMEBUFFER_COMPLETE;
        } else if (gl->options.webgl && (picture.width != first.width || picture.height != first.height)) {
            verdict =
                (Verdict){GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS, point, "differs in size from the others"};
        } else if (picture.samples != first.samples) {
            verdict = (Verdict){GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE, point,
                                "differs from the others in its number of samples"};
        } else if (!have_same_views(attachment, first_attachment)) {
            verdict = (Verdict){GL_FRAMEBUFFER_INCOMPLETE_VIEW_TARGETS_OVR, point,
                                "differs from the others in its first view or its number of views"};
        } else if (conflict) {
            verdict = (Verdict){GL_FRAMEBUFFER_UNSUPPORTED, point, conflict};
        }
    }
    return verdict;
}

GLenum gl_framebuffer_status(const GlContext *gl, const GlFramebuffer *framebuffer) {
    return judge(gl, framebuffer).status;
}

bool gl_check_complete(GlContext *gl, const GlFramebuffer *framebuffer) {
    Verdict verdict = judge(gl, framebuffer);
    if (verdict.status == GL_FRAMEBUFFER_COMPLETE)
        return true;
    gl_follows_from(gl, GL_TOPIC_FRAMEBUFFER);
    gl_follows_from(gl, GL_TOPIC_TEXTURE);
    GlEnumName point = gl_enum_name(gl_attachment_name(verdict.point));
    GlPicture picture = gl_attachment_picture(&framebuffer->attachments[verdict.point]);
    const GlObject *attached = framebuffer->attachments[verdict.point].object;
    if (attached)
        gl_relate(&gl->clue, gl_setter_of(gl, GL_SET_IMAGE, attached, 0), "the texture was defined here");
    if (!picture.format)
        return gl_error(gl, GL_INVALID_FRAMEBUFFER_OPERATION, "the framebuffer is incomplete: %s %s",
                        point.text, verdict.fault);
    return gl_error(gl, GL_INVALID_FRAMEBUFFER_OPERATION,
                    "the framebuffer is incomplete: %s (%s, %u by %u) %s", point.text,
                    GL_NAME_OF(picture.format->name), picture.width, picture.height, verdict.fault);
}

bool gl_check_single_view(GlContext *gl, const GlFramebuffer *framebuffer) {
    uint32_t views = gl_framebuffer_views(framebuffer);
    return gl_check_complete(gl, framebuffer) &&
           (views <= 1 ||
            gl_error(gl, GL_INVALID_FRAMEBUFFER_OPERATION,
                     "the framebuffer has %u views; attach one with framebufferTextureLayer", views));
}

const GlAttachment *gl_read_attachment_or_error(GlContext *gl) {
    const GlFramebuffer *framebuffer = gl->bound.framebuffers[GL_POINT_READ];
    if (!gl_check_single_view(gl, framebuffer))
        return NULL;
    const GlAttachment *attachment = gl_read_attachment(framebuffer);
    if (framebuffer->reads_nothing)
        gl_error(gl, GL_INVALID_OPERATION, "the read buffer is NONE");
    else if (!attachment->object)
        gl_error(gl, GL_INVALID_OPERATION, "the framebuffer has no COLOR_ATTACHMENT%u to read from",
                 framebuffer->read_buffer);
    else if (framebuffer->object.name && gl_framebuffer_samples(framebuffer))
        gl_error(
            gl, GL_INVALID_OPERATION,
            "the framebuffer is multisampled; resolve it into another with blitFramebuffer, and read that");
    else
        return attachment;
    return NULL;
}
