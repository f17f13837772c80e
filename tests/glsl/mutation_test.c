// Seeded mutations of shaders that use most of the language. Whatever comes of them must be compiled,
// printed and linked without a crash, or be refused with an error in the browsers' form.
#include "base/check.h"
#include "glsl/support.h"

enum {
    ROUNDS = 15000,
    MOST_WORDS = 1024
};

// Its words are separated by spaces, and are what the mutations move around.
static const char seed_source[] =
    "#version 100 \n #extension GL_EXT_draw_buffers : enable \n #pragma STDGL invariant ( all ) \n "
    "#define SQUARE(x) ( ( x ) * ( x ) ) \n #define COUNT 3 \n #line 7 \n "
    "#if defined ( GL_ES ) && COUNT / 2 > 0 \n precision mediump float ; \n #elif 0 \n #else \n #undef COUNT "
    "\n #endif \n "
    "struct Light { vec3 colour ; float reach [ 2 ] ; sampler2D map ; } ; struct Pair { int n ; vec2 v ; } ; "
    "uniform Light lights [ COUNT ] ; uniform mat3 turn ; invariant varying vec2 st ; /* note */ "
    "const Pair pair = Pair ( 2 , vec2 ( 1.5e0 , 0x1 ) ) ; const mat2 twice = mat2 ( mat3 ( 2 ) ) ; "
    "float table [ pair . n + int ( length ( twice * pair . v ) ) ] ; float start = turn [ 0 ] . x ; "
    "float shade ( Light , inout vec3 ) ; // note \n "
    "float shade ( in Light light , inout vec3 sum ) { sum . zy += texture2D ( light . map , st ) . rg ; "
    "return pair == pair ? SQUARE ( light . reach [ 1 ] ) : - start ; } "
    "void main ( void ) { vec3 sum = vec3 ( 0 ) , other ; bool on = ! false ^^ true ; "
    "for ( int i = 0 ; i < COUNT ; i ++ ) { if ( on || sum . x >= 1. ) continue ; else if ( i != 2 ) break ; "
    "else { table [ i ] = shade ( lights [ i ] , sum ) ; } } "
    "sum *= turn , -- other [ __LINE__ / 99 ] ; gl_DepthRange . far ; return ; }";

#define SOURCE_300(is_vertex)                                                                                \
    "#version 300 es \n precision highp float ; precision highp int ; precision lowp usampler2DArray ; "     \
    "struct Pair { uint n ; mat2x3 m ; } ; layout ( std140 , row_major ) uniform ; uniform Scene { Pair "    \
    "pairs [ 2 ] ; layout ( column_major ) mat3x2 turn ; bool on ; } ; uniform Lamp { vec3 colour ; "        \
    "float [ 3u ] reach ; } lamps [ 2 ] ; uniform usampler2DArray maps [ 2 ] ; \n #if " is_vertex " "        \
    "\n layout ( location = 1 ) in ivec2 corner ; flat out Pair pair ; centroid out vec2 st [ 2 ] ; \n "     \
    "#else \n flat in Pair pair ; smooth in vec2 st [ 2 ] ; layout ( location = 2 ) out uvec4 ids [ 2 ] "    \
    "; \n #endif \n const uint sizes [ ] = uint [ ] ( 1u << 2 , ~ 0xFFFFFFFDU % 3u , packHalf2x16 ( "        \
    "vec2 ( 1e-7f ) ) & 3u ) ; float table [ sizes [ 1 ] + uint ( determinant ( inverse ( transpose ( "      \
    "mat2 ( .5 ) ) ) ) ) ] ; float [ 3 ] twice ( float a [ 3 ] ) { return float [ 3 ] ( a [ 0 ] , modf "     \
    "( a [ 1 ] , a [ 2 ] ) , 2. ) ; } void main ( ) { int k = twice ( lamps [ 1 ] . reach ) . length ( "     \
    ") ; do { switch ( pair . n ^ pairs [ k ] . n ) { case 0u : const int c = 1 ; float x = st [ c ] . "     \
    "x ; break ; case sizes [ 0 ] : default : x = ( turn * pair . m ) [ 1 ] . y ; continue ; } } while "     \
    "( on && k -- > 0 ) ; for ( uint i = 0u ; i < 4u ; i += 2u ) k >>= textureOffset ( maps [ 1 ] , "        \
    "lamps [ 0 ] . colour , ivec2 ( - 8 , sizes . length ( ) ) ) [ i ] ; while ( bool same = pairs == "      \
    "Pair [ ] ( pair , pair ) ) return ; } "

static const char spare_words[] =
    "while do discard gl_FragData gl_FragColor gl_Position attribute out highp "
    "\\\n % 2147483647 # $ bvec2 sin invariant gl_FragDepth gl_VertexID void sampler2DShadow ";

typedef struct Words {
    Bytes items[MOST_WORDS];
    size_t count;
} Words;

static void add_words(Words *words, const char *text) {
    while (*text) {
        size_t length = strcspn(text, " ");
        words->items[words->count++] = (Bytes){text, length};
        text += length + (text[length] == ' ');
    }
}

static const char *mutate(Words words, const Words *supply, Dice *dice) {
    for (uint32_t edits = 1 + dice_below(dice, 3); edits > 0; edits--) {
        Bytes *word = &words.items[dice_below(dice, words.count)];
        switch (dice_below(dice, 8)) {
        case 0:
            word->size = 0;
            break;
        case 1:
            word->size /= 2;
            break;
        case 2:
            words.count -= dice_below(dice, 8) ? 0 : words.count / 2;
            break;
        default:
            *word = supply->items[dice_below(dice, supply->count)];
        }
    }
    Text text = new_text();
    for (size_t i = 0; i < words.count; i++) {
        text_append(&text, words.items[i].data, words.items[i].size);
        text_append(&text, " ", 1);
    }
    return text_string(&text);
}

// Mutates the fragment shader, and links what compiles with the vertex shader.
static void check_mutations(const char *vertex_source, const char *fragment_source, GlslOptions options,
                            GlslLinkOptions link_options) {
    Words words = {0};
    add_words(&words, fragment_source);
    Words supply = words;
    add_words(&supply, spare_words);

    Dice dice = {1};
    unsigned linked = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        options.webgl = round % 2;
        GlslShader *shader =
            try_compile((Setting){GLSL_FRAGMENT, options, "", ""}, mutate(words, &supply, &dice));
        if (shader) {
            assert_contains(print_shader(shader), options.webgl ? "void main()" : "");
            GlslShader *vertex = compile((Setting){GLSL_VERTEX, options, "", ""}, vertex_source);
            GlslProgram *program = try_link_with(vertex, shader, link_options);
            assert_contains(program ? print_program(program) : last_log(), program ? "" : "ERROR: 0:");
            linked += program != NULL;
        } else {
            assert_contains(last_log(), "ERROR: ");
            assert_null(strstr(last_log(), "out of memory"));
        }
        release_all(NULL);
    }
    assert_in_range(linked, ROUNDS / 100, ROUNDS / 2);
}

static void mutated_shaders_get_a_verdict(void **state) {
    (void)state;
    check_mutations(seed_source, seed_source, (GlslOptions){.extensions = GLSL_EXT_DRAW_BUFFERS},
                    (GlslLinkOptions){0});
}

static void mutated_shaders_of_version_300_get_a_verdict(void **state) {
    (void)state;
    static const char *const captures[] = {"st[1]", "pair.m", "gl_PointSize"};
    check_mutations(SOURCE_300("1"), SOURCE_300("0"), (GlslOptions){.es3 = true},
                    (GlslLinkOptions){.captures = captures, .capture_count = COUNT_OF(captures)});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mutated_shaders_get_a_verdict),
        TEST(mutated_shaders_of_version_300_get_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
