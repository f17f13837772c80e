// Seeded mutations of a shader that uses most of the language. Whatever comes of them must be compiled,
// printed and linked without a crash, or be refused with an error in the browsers' form.
#include "glsl/support.h"

enum {
    ROUNDS = 20000,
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

static const char spare_words[] = "while do discard gl_FragData gl_FragColor gl_Position attribute out highp "
                                  "\\\n % 2147483647 # $ bvec2 sin ";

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

static uint32_t next_random(uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U; // Knuth's generator
    return (uint32_t)(*seed >> 33);
}

static const char *mutate(Words words, const Words *supply, uint64_t *seed) {
    for (uint32_t edits = 1 + next_random(seed) % 3; edits > 0; edits--) {
        Bytes *word = &words.items[next_random(seed) % words.count];
        switch (next_random(seed) % 8) {
        case 0:
            word->size = 0;
            break;
        case 1:
            word->size /= 2;
            break;
        case 2:
            words.count -= next_random(seed) % 8 ? 0 : words.count / 2;
            break;
        default:
            *word = supply->items[next_random(seed) % supply->count];
        }
    }
    Text text = new_text();
    for (size_t i = 0; i < words.count; i++) {
        text_append(&text, words.items[i].data, words.items[i].size);
        text_append(&text, " ", 1);
    }
    return text_string(&text);
}

static void mutated_shaders_get_a_verdict(void **state) {
    (void)state;
    Words words = {0};
    add_words(&words, seed_source);
    Words supply = words;
    add_words(&supply, spare_words);

    uint64_t seed = 1;
    unsigned compiled = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        Setting setting = with_extensions(fragment_shader, GLSL_EXT_DRAW_BUFFERS);
        setting.options.webgl = round % 2;
        GlslShader *shader = try_compile(setting, mutate(words, &supply, &seed));
        if (shader) {
            compiled++;
            assert_contains(print_shader(shader), "void main()");
            GlslProgram *program = try_link(compile(vertex_shader, seed_source), shader, NULL, 0);
            assert_true(program || strstr(last_log(), "ERROR: 0:"));
        } else {
            assert_contains(last_log(), "ERROR: ");
            assert_null(strstr(last_log(), "out of memory"));
        }
        release_all(NULL);
    }
    assert_in_range(compiled, ROUNDS / 50, ROUNDS / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mutated_shaders_get_a_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
