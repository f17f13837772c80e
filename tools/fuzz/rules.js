// How the fuzz targets choose each argument of a GL call. A rule is a pattern for `function:parameter:type`,
// whose names are in lower case without underscores, and a C expression. The first that matches counts.
//
// An expression may use the functions of tests/fuzz/arguments.h and of its own target, and the parameters
// before its own. Memory may use them all. <<WORDS>> is the set of the constants that these regular
// expressions name; one that is named twice is twice as likely.
'use strict';

/** @typedef {[RegExp, string | ((match: string[], parameters: {name: string}[]) => string)]} Rule */

const any = (words) => `any_constant(a, <<${words}>>)`;
const list = (words, count) => `any_constants(a, <<${words}>>, ${count})`;

/** The first of these that the function has as a parameter, or else the last. */
const given = (parameters, ...names) =>
  names.find((name) => parameters.some((parameter) => parameter.name === name)) ?? names.at(-1);
const sides = (parameters) => ['width', 'height', 'depth'].map((side) => given(parameters, side, '1')).join();
const components = ([, matrix, columns, rows]) => matrix ? columns * (rows ?? columns) : columns;
const compressedSize = (p) =>
  `compressed_size(a, ${given(p, 'internal_format', 'internalformat', 'format')}, ${sides(p)})`;

const PLANES = 'TEXTURE_2D TEXTURE_2D TEXTURE_2D TEXTURE_2D TEXTURE_2D TEXTURE_CUBE_MAP_(POS|NEG).*';
const ATTACHMENTS = 'COLOR_ATTACHMENT0 COLOR_ATTACHMENT[0-2] (DEPTH|STENCIL|DEPTH_STENCIL)_ATTACHMENT';
const COLOR_BUFFERS = '0 BACK COLOR_ATTACHMENT0 COLOR_ATTACHMENT[0-2]';
const FORMATS = `RGBA RGBA RGBA RGBA RGBA8 RGBA8 RGBA8 RGBA8 RGB RGB ALPHA LUMINANCE(_ALPHA)? RED RG
  BGRA_EXT SRGB.* (R|RG|RGB|RGBA)\\d.* DEPTH_COMPONENT.* DEPTH\\d*F?_STENCIL8? STENCIL_INDEX8`;
const COMPRESSED = 'COMPRESSED_[RS].*';
const TYPES = '(UNSIGNED_)?(BYTE|SHORT|INT)(_\\d.*)? FLOAT(_32.*)? HALF_FLOAT.*';
const CAPABILITIES = `BLEND CULL_FACE DITHER (DEPTH|SCISSOR|STENCIL)_TEST POLYGON_OFFSET_(FILL|LINE.*)
  SAMPLE_(ALPHA_TO_)?COVERAGE RASTERIZER_DISCARD PRIMITIVE_RESTART.* DEPTH_CLAMP.* CLIP_DISTANCE[01].*
  DEBUG_OUTPUT.*`;
const INDEXED = 'UNIFORM_BUFFER TRANSFORM_FEEDBACK_BUFFER';
const TEXTURE_VALUES = `0 1 2 4 1000 (NEAREST|LINEAR)(_MIPMAP.*)? REPEAT (MIRROR.*)?CLAMP_TO_EDGE.*
  MIRRORED_REPEAT COMPARE_REF_TO_TEXTURE LESS GEQUAL RED ALPHA DEPTH_COMPONENT STENCIL_INDEX(_.*)?`;

/** @type {Rule[]} */
const CONSTANT_RULES = [
  [/^compressed.*:(internal)?format:/, any(COMPRESSED)],
  [/^texstorage.*:internalformat:/, `use_format(a, either(a, <<${FORMATS}>>, <<${COMPRESSED}>>))`],
  [/^drawingbufferstorage:sizedformat:/, any('RGBA8 RGB8 SRGB8_ALPHA8 RGBA16F')],
  [/:internalformat:/, `use_format(a, ${any(FORMATS)})`],
  [/^readn?pixels.*:format:/, `(use_format(a, ${any('RGBA8 RGBA8 RGBA32.* RGB10_A2 BGRA_EXT')}), a->format)`],
  [/:format:/, `mostly(a, a->format, <<${FORMATS}>>)`],
  [/^vertexattrib.*:type:/, any('FLOAT FLOAT FIXED HALF_FLOAT.* (UNSIGNED_)?(BYTE|SHORT|INT|INT_2_10.*)')],
  [/elements.*:type:/, any('UNSIGNED_(BYTE|SHORT|INT)')],
  [/^createshader:type:|:shadertype:/, any('(VERTEX|FRAGMENT)_SHADER')],
  [/:precisiontype:/, any('(LOW|MEDIUM|HIGH)_(FLOAT|INT)')],
  [/:type:[^*]*$/, `mostly(a, a->type, <<${TYPES}>>)`],

  [/^(en|dis|isen)abled?i:(target|capability):/, any('BLEND')],
  [/:(cap|capability):/, any(CAPABILITIES)],
  [/^blendequation.*mode/, any('FUNC_.* MIN MAX')],
  [/^blendfunc\w*:(?!buf)/, any('0 1 (ONE_MINUS_)?(SRC1?|DST|CONSTANT)_(COLOR|ALPHA)(_[A-Z]+)?')],
  [/:func:/, any('NEVER LESS [LG]?EQUAL GREATER NOTEQUAL ALWAYS')],
  [/^stencilop.*(fail|pass):/, any('0 KEEP REPLACE INVERT (IN|DE)CR.*')],
  [/:face:|^cullface/, any('FRONT BACK FRONT_AND_BACK')],
  [/^frontface/, any('C?CW')],
  [/^polygonmode:mode/, any('(FILL|LINE)_WEBGL')],
  [/^clipcontrol:origin/, any('(LOWER|UPPER)_LEFT_EXT')],
  [/^clipcontrol:depth/, any('.*_TO_ONE_EXT')],
  [/^hint:target/, any('.*_HINT')],
  [/^hint:mode/, any('DONT_CARE FASTEST NICEST')],
  [/^activetexture/, any('TEXTURE0 TEXTURE0 TEXTURE0 TEXTURE(1|31)')],
  [/:(primitive)?mode:/, any('POINTS LINES LINE_(LOOP|STRIP) TRIANGLES TRIANGLE_(STRIP|FAN)')],
  [/:buffermode:/, any('(INTERLEAVED|SEPARATE)_ATTRIBS')],
  [/:usage:/, any('(STATIC|STREAM|DYNAMIC)_(DRAW|READ|COPY)')],
  [/^(clear|blitframebuffer):mask:/, any('0x4000 0x4000 0x100 0x400 0x500 0x4500')],
  [/:filter:/, any('NEAREST LINEAR')],
  [/^clearbuffer\w+:buffer:/, any('COLOR COLOR DEPTH STENCIL DEPTH_STENCIL')],
  [/^readbuffer/, any(COLOR_BUFFERS)],
  [/^getframebuffer.*:attachment:/, any(`${ATTACHMENTS} BACK DEPTH STENCIL`)],
  [/:attachment:/, any(ATTACHMENTS)],
  [/:attachments:/, (_, p) => list(`${ATTACHMENTS} COLOR DEPTH STENCIL`, given(p, 'count', 'numAttachments'))],
  [/^drawbuffers:buf/, (_, p) => list(COLOR_BUFFERS, given(p, 'count', 'n'))],
  [/:condition:/, any('SYNC_GPU_COMMANDS_COMPLETE')],
  [/^waitsync:timeout/, '(any_bool(a) ? -1 : 0)'],

  [/:(tex|texture)target:|^(copy|compressed)?tex(sub)?image2d.*:target:/, any(PLANES)],
  [/^texstorage2d:target:/, any('TEXTURE_(2D|CUBE_MAP)')],
  [/3d\w*:target:/, any('TEXTURE_(3D|2D_ARRAY)')],
  [/^(bindtexture|generatemipmap|(get)?texparam).*:target:/, any('TEXTURE_(2D|3D|2D_ARRAY|CUBE_MAP)')],
  [/:renderbuffertarget:|^(bind|get)?(renderbuffer|internalformat).*:target:/, any('RENDERBUFFER')],
  [/framebuffer.*:target:/, any('(READ_|DRAW_)?FRAMEBUFFER')],
  [/query.*:target:/, any('ANY_SAMPLES.* .*_PRIMITIVES_WRITTEN TIME_ELAPSED_EXT TIMESTAMP_EXT')],
  [/^bindtransformfeedback:target:/, any('TRANSFORM_FEEDBACK')],
  [/^bindbuffer(base|range):target:/, any(INDEXED)],
  [/^get(indexed|integer).*:target:/, any(`(UNIFORM|TRANSFORM_FEEDBACK)_BUFFER_(BINDING|START|SIZE)
    COLOR_WRITEMASK BLEND_(EQ|SRC|DST).*`)],
  [/target:/, any(`ARRAY_BUFFER (ELEMENT_ARRAY|COPY_READ|COPY_WRITE|PIXEL_(UN)?PACK)_BUFFER ${INDEXED}`)],

  [/^pixelstorei:pname:/, any('(UN)?PACK_.*')],
  [/^(get)?(tex|sampler)param.*:pname:/, any(`TEXTURE_(M(IN|A)|WRAP|BASE|COMPARE|SWIZZLE|IMMUTABLE).*
    DEPTH_STENCIL_TEXTURE_MODE.*`)],
  [/^(tex|sampler)parameteriv:params?:/, list(TEXTURE_VALUES, 1)],
  [/^(tex|sampler)parameteri:param:/, any(TEXTURE_VALUES)],
  [/^(tex|sampler)parameterf:param:/, `(any_bool(a) ? any_float(a->dice) : (float)${any(TEXTURE_VALUES)})`],
  [/^getbuffer.*:pname:/, any('BUFFER_.*')],
  [/^getframebuffer.*:pname:/, any('FRAMEBUFFER_ATTACHMENT_.*')],
  [/^getrenderbuffer.*:pname:/, any('RENDERBUFFER_.*')],
  [/^getinternalformat.*:pname:/, any('SAMPLES NUM_SAMPLE_COUNTS')],
  [/^get(shader|program).*:pname:|^programparameteri:pname/, any(`.*_STATUS(_KHR)? .*_LENGTH SHADER_TYPE
    ACTIVE_.* ATTACHED_SHADERS TRANSFORM_FEEDBACK_(VARYINGS|BUFFER_MODE) PROGRAM_BINARY_RETRIEVABLE_HINT`)],
  [/^getvertexattrib.*:pname:/, any('VERTEX_ATTRIB_.* CURRENT_VERTEX_ATTRIB')],
  [/^getactiveuniformblock.*:pname:/, any('UNIFORM_BLOCK_.*')],
  [/^getactiveuniforms.*:pname:/, any('UNIFORM_(TYPE|SIZE|NAME_LENGTH|BLOCK_INDEX|OFFSET|.*_STRIDE|IS_.*)')],
  [/^getquery.*:pname:/, any('QUERY_(RESULT|COUNTER).* CURRENT_QUERY')],
  [/^getsync.*:pname:/, any('OBJECT_TYPE SYNC_(STATUS|CONDITION|FLAGS)')],
  [/:pname:/, any('.*')],
];

/** @type {Rule[]} */
const NUMBER_RULES = [
  [/^uniform(matrix)?(\dx\d|\d)(u?[fi])\w*:location:/, ([, matrix, size, base]) =>
    `any_location(a, "${matrix ? 'm' : base}${size}")`],
  [/^get\w*uniform\w*:location:/, 'any_location(a, any_name(a))'],
  [/:(program|shader):/, ([, kind]) => `any_object(a, OBJECT_${kind.toUpperCase()})`],
  [/:(sync|ptr):/, '(uintptr_t)any_object(a, OBJECT_SYNC)'],
  [/:(bool|uint8_t)$/, 'any_bool(a)'],
  [/:float$/, 'any_float(a->dice)'],
  [/:const float \*$/, (_, p) => `any_floats(a, ${given(p, 'count', '4')})`],
  [/^vertexattribi?pointer:size:/, any('1 2 3 4')],
  [/:(levels|viewcount|numviews):/, '(any_bool(a) ? 1 : any_number(a))'],
  [/:height:/, '(any_bool(a) ? (int32_t)width : any_side(a))'],
  [/:(width|depth|samples|(src|dst|from|to)[xy]1):/, 'any_side(a)'],
  [/:(border|flags):/, 'any_rarely(a)'],
  [/:size:int(64|ptr)_t$|:length:intptr_t$/, 'any_size(a)'],
  [/:(u?int64_t|intptr_t)$/, 'any_offset(a)'],
  [/:u?int32_t$/, 'any_number(a)'],
];

/** @type {Rule[]} */
const WEBGL_RULES = [
  [/:(const )?GlContext \*$/, 'a->gl'],
  [/:(buffer|texture|framebuffer|renderbuffer|sampler|query):GlName/, ([, kind]) =>
    `any_object(a, OBJECT_${kind.toUpperCase()})`],
  [/:array:GlName/, 'any_object(a, OBJECT_VERTEXARRAY)'],
  [/:(name|container):GlName/, 'any_object(a, dice_word(a->dice) % OBJECT_KINDS)'],
  [/^listattached:names:/, 'output(a, GL_MAX_ATTACHED * sizeof(GlName)).data'],
  [/:feedback:GlName/, 'any_object(a, OBJECT_TRANSFORMFEEDBACK)'],
  [/^(compressed)?tex\w+buffer:offset:/, 'any_offset_in(a, GL_PIXEL_UNPACK_BUFFER)'],
  [/^readpixelsbuffer:offset:/, 'any_offset_in(a, GL_PIXEL_PACK_BUFFER)'],
  [/^compressed.*:size:/, (_, p) => compressedSize(p)],
  [/^compressed.*GlView$/, (_, p) => `any_view(a, input(${compressedSize(p)}))`],
  [/^readpixels.*GlView$/, (_, p) => `any_view(a, output(a, any_image_size(a, ${sides(p)})))`],
  [/^get.*GlView$/, 'any_view(a, output(a, any_size(a)))'],
  [/^tex.*GlView$/, (_, p) => `any_view(a, input(any_image_size(a, ${sides(p)})))`],
  [/GlView$/, 'any_view(a, input(any_size(a)))'],
  [/GlImageSource$/, 'any_image(a)'],
  [/:data:Bytes/, 'input(any_size(a) & 0xff)'],
  [/:source:Bytes/, 'text(any_source(a))'],
  [/^getextension:name/, 'text(any_extension(a))'],
  [/:name:Bytes/, 'text(any_name(a))'],
  [/:names:/, 'any_names(a)'],
  [/^uniform(matrix)?(\d)(?:x(\d))?\w+:count:/, (match) => `any_length(a, ${components(match)})`],
  [/^(vertexattrib|clearbuffer|multidraw).*:size_t$/, 'any_length(a, 4)'],
  [/:size_t$/, 'any_length(a, 1)'],
  [/^multidraw\w+:(\w+):const/, ([, name]) => `any_numbers(a, ${name}_length)`],
  [/:(values|indices):const u?int32_t/, 'any_numbers(a, count)'],
  [/:length:uint32_t/, 'any_rarely(a)'],
  [/^(multi)?draw(arrays|elements|range)\w*:(count|instances|draws):/, 'any_side(a)'],
  ...CONSTANT_RULES,
  ...NUMBER_RULES,
];

/**
 * OpenGL ES cannot know how much memory a pointer has, so these keep within what there is.
 * @type {Rule[]}
 */
const ES_RULES = [
  [/^(debugmessage|pushdebug)\w+:source:/, any('DONT_CARE DEBUG_SOURCE_.* DEBUG_SOURCE_APPLICATION.*')],
  [/^debugmessage\w+:type:/, any('DONT_CARE DEBUG_TYPE_.*')],
  [/:severity:/, any('DONT_CARE DEBUG_SEVERITY_.*')],
  [/:identifier:/, any('(BUFFER|SHADER|PROGRAM|VERTEX_ARRAY|QUERY|SAMPLER)_KHR TEXTURE (FRAME|RENDER)BUFFER')],
  [/^getpointerv:pname/, any('DEBUG_CALLBACK_.*')],
  [/^getstringi?:name/, any('VENDOR RENDERER (SHADING_LANGUAGE_)?VERSION EXTENSIONS')],
  [/^mapbuffer:access/, any('WRITE_ONLY_OES')],
  [/:access:/, any('1 2 3 6 10 18 34 63')],
  [/:callback:/, '(any_bool(a) ? on_message : NULL)'],
  [/:(userparam|binary):|^shadersource:length:/, 'NULL'],
  [/^pixelstorei:param:|:stride:|:length:int32_t$/, 'any_small(a)'],
  [/^compressed.*:imagesize:/, (_, p) => compressedSize(p)],
  [/^compressed.*:data:/, 'pointer_or_offset(a, GL_PIXEL_UNPACK_BUFFER_BINDING, input(imageSize).data)'],
  [/^readpixels:pixels:/, 'any_pixels(a, GL_PIXEL_PACK_BUFFER_BINDING, width, height, 1)'],
  [/^readnpixels:data:/, 'pointer_or_offset(a, GL_PIXEL_PACK_BUFFER_BINDING, output(a, bufSize).data)'],
  [/:pixels:/, (_, p) => `any_pixels(a, GL_PIXEL_UNPACK_BUFFER_BINDING, ${sides(p)})`],
  [/^buffer(sub)?data:data:/, 'input(size).data'],
  [/^vertexattribi?pointer:pointer:/, 'pointer_or_offset(a, GL_ARRAY_BUFFER_BINDING, input(MEMORY_SIZE).data)'],
  [/elements.*:type:/, `(has_client_arrays() ? GL_UNSIGNED_BYTE : ${any('UNSIGNED_(BYTE|SHORT|INT)')})`],
  [/^multidraw.*:indices:/, 'any_index_lists(a)'],
  [/^multidraw.*:const int32_t/, 'any_small_numbers(a)'],
  [/:indices:/, 'any_indices(a)'],
  [/^drawarrays\w*:(first|count|instancecount):/, '(has_client_arrays() ? any_small(a) : any_side(a))'],
  [/^draw\w*elements\w*:(count|instancecount):/, 'any_small(a)'],
  [/^shadersource:count:/, '1'],
  [/^shadersource:string:/, '(const char *[]){any_source(a)}'],
  [/:bufsize:/, '(any_bool(a) ? 256 : any_small(a))'],
  [/:(n|(max|uniform|draw)?count|numattachments):u?int32_t$/, '(any_bool(a) ? 1 : any_small(a))'],
  [/:(buf|message|label):const char/, '"longer than any length"'],
  [/:const char \*$/, 'any_name(a)'],
  [/:const char \*const\*$/, 'any_names(a)'],
  [/^uniform(matrix)?(\d)(?:x(\d))?(u?[fi])v:value:/, (match) =>
    `any_${match[4] === 'f' ? 'floats' : 'numbers'}(a, count * ${components(match)})`],
  ...CONSTANT_RULES,
  [/:const u?int32_t \*$/, (_, p) => `any_numbers(a, ${given(p, 'n', 'count', 'uniformCount', '4')})`],
  [/:char \*$/, 'output(a, bufSize).data'],
  [/^getnuniform.*:params:/, 'output(a, (bufSize + 3) & ~3).data'],
  [/:(length|count):int32_t \*$/, '(any_bool(a) ? output(a, 4).data : NULL)'],
  [/^(?!.*:(const|sync|ptr)).*\*$/, (_, p) =>
    `output(a, 4 * (int64_t)${given(p, 'n', 'maxCount', 'uniformCount', 'count', '256')}).data`],
  ...NUMBER_RULES,
];

module.exports = { ES_RULES, WEBGL_RULES };
