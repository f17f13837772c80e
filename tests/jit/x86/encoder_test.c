// The encoder against Zydis: every opcode, register and form of address.
#include "jit/x86/encoder.h"

#include <Zydis/Zydis.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct Decoded {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} Decoded;

// The bytes from `start` on must be exactly one instruction.
static Decoded decode(const JitCode *code, size_t start, const char *mnemonic) {
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    Decoded decoded;
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, code->bytes + start, code->size - start,
                                             &decoded.instruction, decoded.operands)))
        fail_msg("%s does not decode", mnemonic);
    assert_int_equal(decoded.instruction.length, code->size - start);
    assert_string_equal(ZydisMnemonicGetString(decoded.instruction.mnemonic), mnemonic);
    return decoded;
}

static const ZydisDecodedOperand *find_operand(const Decoded *decoded, ZydisOperandEncoding encoding) {
    for (int i = 0; i < decoded->instruction.operand_count_visible; i++)
        if (decoded->operands[i].encoding == encoding)
            return &decoded->operands[i];
    fail_msg("an operand is missing");
    return decoded->operands;
}

static void check_register(const Decoded *decoded, ZydisOperandEncoding encoding, int number) {
    const ZydisDecodedOperand *operand = find_operand(decoded, encoding);
    assert_int_equal(operand->type, ZYDIS_OPERAND_TYPE_REGISTER);
    assert_int_equal(ZydisRegisterGetId(operand->reg.value), number % X86_K0);
}

static void check_rm(const Decoded *decoded, X86Operand expected, size_t end) {
    if (expected.kind == X86_REGISTER) {
        check_register(decoded, ZYDIS_OPERAND_ENCODING_MODRM_RM, expected.base);
        return;
    }
    const ZydisDecodedOperandMem *memory = &find_operand(decoded, ZYDIS_OPERAND_ENCODING_MODRM_RM)->mem;
    if (expected.kind & X86_POOL) {
        assert_int_equal(memory->base, ZYDIS_REGISTER_RIP);
        assert_int_equal(memory->disp.value + (int64_t)end, expected.displacement);
        return;
    }
    assert_int_equal(memory->base, ZYDIS_REGISTER_RAX + expected.base);
    assert_int_equal(memory->disp.value, expected.displacement);
    if (expected.index == X86_RSP) {
        assert_int_equal(memory->index, ZYDIS_REGISTER_NONE);
    } else {
        assert_int_equal(memory->index, ZYDIS_REGISTER_RAX + expected.index);
        assert_int_equal(memory->scale, 1 << expected.shift);
    }
}

enum {
    OPERAND_FORMS = 16 * 16 * 8 + 17
};

// Every base with every index and size of displacement, then the registers, then the pool.
static X86Operand operand_form(JitCode *code, uint32_t form) {
    static const int32_t displacements[] = {0, 1, 127, -128, 128, -129, INT32_MAX, INT32_MIN};
    if (form == OPERAND_FORMS - 1)
        return x86_constant(code, (Bytes){displacements, sizeof displacements});
    if (form >= 16 * 16 * 8)
        return x86_register(form % 16);
    return x86_indexed(form % 16, form / 16 % 16, form / 3 % 4, displacements[form / 256]);
}

static bool is_among(X86Opcode opcode, const X86Opcode *list) {
    while (*list && *list != opcode)
        list++;
    return *list;
}

// clang-format off
static const X86Opcode WITHOUT_SECOND[] = {
    X86_VSQRTPS, X86_VROUNDPS, X86_VCVTDQ2PS, X86_VCVTPS2DQ, X86_VCVTTPS2DQ, X86_VCVTDQ2PD, X86_VCVTTPD2DQ,
    X86_VCVTPH2PS, X86_VCVTPS2PH, X86_VPSHUFD, X86_VPMOVZXWD, X86_VLOAD, X86_VEXTRACTF128, X86_VEXTRACTPS,
    X86_VBROADCASTSS, X86_VBROADCASTSD, X86_VSTORE, X86_VSTORE_WORD, X86_VLOAD_WORD, X86_VMOVMSKPS, X86_VMOVQ,
    X86_VEXTRACTF256, X86_VBROADCASTF128, X86_VPMOVDW, X86_VPMOVM2D,
    X86_KNOT, X86_KORTEST, X86_KLOAD, X86_KSTORE, X86_KTO_GENERAL, X86_KSHIFTR, 0,
};
static const X86Opcode ONLY_XMM[] = {
    X86_VEXTRACTPS, X86_VSTORE_WORD, X86_VLOAD_WORD, X86_VPINSRD, X86_VMOVQ, X86_VMOVHPS, 0,
};
// clang-format on

static bool is_shift(X86Opcode opcode) {
    return opcode == X86_VPSHIFTD || opcode == X86_VPSHIFTW;
}

// Writes the instruction, and checks the operands that it has.
static Decoded round_trip(JitCode *code, X86Opcode opcode, X86Opcode options, const char *mnemonic,
                          uint8_t reg, uint8_t second, X86Operand rm) {
    static const X86Opcode with_immediate[] = {X86_VCMPPS, X86_VPSHUFD, X86_VSHUFPS, 0};
    bool has_immediate =
        (opcode & X86_MAP_0F3A) == X86_MAP_0F3A || is_shift(opcode) || is_among(opcode, with_immediate);
    bool has_second = !is_among(opcode, WITHOUT_SECOND);
    reg = is_shift(opcode) ? X86_SHIFT_LEFT : reg;
    second = has_second ? second : 0;
    size_t start = code->size %= 5;
    if (has_immediate)
        x86_vector_immediate(code, opcode | options, reg, second, rm, 0x10);
    else
        x86_vector(code, opcode | options, reg, second, rm);

    Decoded decoded = decode(code, start, mnemonic);
    check_rm(&decoded, rm, code->size);
    if (!is_shift(opcode))
        check_register(&decoded, ZYDIS_OPERAND_ENCODING_MODRM_REG, reg);
    if (has_second)
        check_register(&decoded, ZYDIS_OPERAND_ENCODING_NDSNDD, second);
    if (has_immediate)
        assert_int_equal(code->bytes[code->size - 1], 0x10);
    return decoded;
}

static void check_vex(JitCode *code, X86Opcode opcode, const char *mnemonic) {
    bool only_registers = is_shift(opcode) || opcode == X86_VMOVMSKPS;
    bool only_ymm = opcode == X86_VINSERTF128 || opcode == X86_VEXTRACTF128 || opcode == X86_VBROADCASTSD;
    for (uint32_t form = 0; form < OPERAND_FORMS; form++) {
        X86Operand rm = operand_form(code, form);
        if (rm.kind == X86_REGISTER ? opcode == X86_VMOVHPS : only_registers)
            continue;
        bool is_xmm = is_among(opcode, ONLY_XMM) || (!only_ymm && form / 11 % 2);
        Decoded decoded =
            round_trip(code, opcode, is_xmm ? X86_XMM : 0, mnemonic, form / 5 % 16, form / 7 % 16, rm);
        assert_int_equal(decoded.instruction.encoding, ZYDIS_INSTRUCTION_ENCODING_VEX);
        assert_int_equal(decoded.instruction.avx.vector_length, is_xmm ? 128 : 256);
    }
}

static const char *evex_mnemonic(X86Opcode opcode, const char *mnemonic) {
    static const struct {
        X86Opcode opcode;
        const char *mnemonic;
    } renamed[] = {{X86_VROUNDPS, "vrndscaleps"},
                   {X86_VPAND, "vpandd"},
                   {X86_VPANDN, "vpandnd"},
                   {X86_VPOR, "vpord"},
                   {X86_VPXOR, "vpxord"},
                   {X86_VINSERTF128, "vinsertf32x4"},
                   {X86_VEXTRACTF128, "vextractf32x4"}};
    for (size_t i = 0; i < COUNT_OF(renamed); i++)
        if (renamed[i].opcode == opcode)
            return renamed[i].mnemonic;
    return mnemonic;
}

// Short displacements are scaled, so these lie on both sides of each scale's limits.
static X86Operand evex_operand_form(JitCode *code, X86Opcode opcode, uint32_t form) {
    static const int32_t units[] = {1, 127, 128, -128, -129};
    static const X86Opcode with_general[] = {X86_VEXTRACTPS, X86_VSTORE_WORD, X86_VLOAD_WORD, X86_VPINSRD, 0};
    X86Operand rm = operand_form(code, form);
    if (opcode == X86_VPMOVM2D)
        return x86_register(X86_K0 + form % 8);
    if (rm.kind == X86_REGISTER)
        return is_among(opcode, with_general) ? rm : x86_register(form * 3 % 32);
    if (rm.kind == X86_MEMORY && form % 3)
        rm.displacement = units[form % 5] * (1 << form % 7);
    return x86_access(opcode) == X86_ACCESS_WORDS && form / 13 % 2 == 0 ? x86_broadcast(rm) : rm;
}

static void check_evex(JitCode *code, X86Opcode opcode, const char *mnemonic) {
    bool only_xmm = is_among(opcode, ONLY_XMM);
    bool compares =
        is_among(opcode, (const X86Opcode[]){X86_VCMPPS, X86_VPCMPEQD, X86_VPCMPGTD, X86_VPTESTMD, 0});
    bool is_move = opcode == X86_VLOAD || opcode == X86_VSTORE;
    for (uint32_t form = 0; x86_access(opcode) != X86_ACCESS_NEVER && form < OPERAND_FORMS; form++) {
        X86Operand rm = evex_operand_form(code, opcode, form);
        if (rm.kind == X86_REGISTER && (opcode == X86_VMOVHPS || opcode == X86_VBROADCASTF128))
            continue;
        bool is_xmm = only_xmm || (is_move && form / 11 % 2);
        uint8_t reg = compares ? X86_K0 + form / 5 % 8 : form / 5 % 32 | (is_xmm ? 16 : 0);
        uint8_t mask = only_xmm || opcode == X86_VPMOVM2D ? 0 : form / 17 % 8;
        bool zeroes = mask && opcode == X86_VPBLENDMD && form / 19 % 2;
        X86Opcode options =
            x86_masked(is_xmm ? X86_XMM : X86_ZMM, X86_K0 + mask) | (zeroes ? X86_ZEROING : 0);

        Decoded decoded =
            round_trip(code, opcode, options, evex_mnemonic(opcode, mnemonic), reg, form / 7 % 32, rm);
        const ZydisDecodedInstruction *instruction = &decoded.instruction;
        assert_int_equal(instruction->encoding, ZYDIS_INSTRUCTION_ENCODING_EVEX);
        assert_int_equal(instruction->avx.vector_length, is_xmm ? 128 : 512);
        assert_int_equal(instruction->avx.mask.reg, ZYDIS_REGISTER_K0 + mask);
        assert_int_equal(instruction->raw.evex.z, zeroes);
        assert_int_equal(instruction->raw.evex.b, (rm.kind & X86_BROADCAST) != 0);
    }
}

static void check_mask(JitCode *code, X86Opcode opcode, const char *mnemonic) {
    X86Opcode width = is_among(opcode, WITHOUT_SECOND) ? X86_XMM : 0;
    for (uint32_t form = 0; form < OPERAND_FORMS; form++) {
        X86Operand rm = operand_form(code, form);
        if (opcode != X86_KLOAD && opcode != X86_KSTORE)
            rm = x86_register(X86_K0 + form % 8);
        else if (rm.kind == X86_REGISTER)
            continue;
        uint8_t reg = opcode == X86_KTO_GENERAL ? form / 8 % 16 : X86_K0 + form / 8 % 8;
        round_trip(code, opcode, width, mnemonic, reg, X86_K0 + form / 64 % 8, rm);
    }
}

static void check_vex_opcodes(void *context) {
#define X(name, mnemonic, ...) check_vex(context, X86_##name, #mnemonic);
    X86_VECTOR_OPCODES(X)
#undef X
}

static void check_avx512_opcodes(void *context) {
#define X(name, mnemonic, ...) check_evex(context, X86_##name, #mnemonic);
    X86_VECTOR_OPCODES(X)
    X86_EVEX_OPCODES(X)
#undef X
#define X(name, mnemonic, ...) check_mask(context, X86_##name, #mnemonic);
    X86_MASK_OPCODES(X)
#undef X
}

static void check_general(JitCode *code, X86Opcode opcode, const char *mnemonic) {
    static const int32_t immediates[] = {0, 127, 128, -128, -129, INT32_MAX};
    bool takes_immediates = is_among(opcode, (const X86Opcode[]){X86_ADD, X86_SUB, X86_CMP, X86_STORE, 0});
    for (uint32_t form = 0; form < OPERAND_FORMS; form++) {
        X86Operand rm = operand_form(code, form);
        if (opcode == X86_LEA && rm.kind == X86_REGISTER)
            continue;
        X86Opcode width = form / 3 % 2 ? X86_64_BITS : 0;
        code->size = 0;
        x86_general(code, opcode | width, form / 5 % 16, rm);
        Decoded decoded = decode(code, 0, mnemonic);
        assert_int_equal(decoded.instruction.operand_width, width ? 64 : 32);
        check_register(&decoded, ZYDIS_OPERAND_ENCODING_MODRM_REG, (int)(form / 5 % 16));
        check_rm(&decoded, rm, code->size);
        for (size_t i = 0; takes_immediates && i < COUNT_OF(immediates); i++) {
            code->size = 0;
            x86_general_immediate(code, opcode | width, rm, immediates[i]);
            decoded = decode(code, 0, mnemonic);
            assert_int_equal(decoded.instruction.operand_width, width ? 64 : 32);
            assert_int_equal((int32_t)decoded.operands[1].imm.value.s, immediates[i]);
            check_rm(&decoded, rm, code->size);
        }
    }
}

static void check_general_opcodes(void *context) {
#define X(name, mnemonic, ...) check_general(context, X86_##name, #mnemonic);
    X86_GENERAL_OPCODES(X)
#undef X
}

static void check_bit_instructions(void *context) {
    JitCode *code = context;
    for (uint8_t form = 0; form < UINT8_MAX; form++) {
        uint8_t first = form % 16;
        uint8_t second = form / 16;
        round_trip(code, X86_BZHI, X86_XMM, "bzhi", first, second, x86_register(15 - first));
        code->size = 0;
        x86_vector(code, X86_LOWEST_BIT | X86_XMM, form % 3 ? X86_CLEAR_BIT : X86_ISOLATE_BIT, first,
                   x86_register(second));
        Decoded decoded = decode(code, 0, form % 3 ? "blsr" : "blsi");
        check_register(&decoded, ZYDIS_OPERAND_ENCODING_NDSNDD, first);
        check_rm(&decoded, x86_register(second), code->size);
        code->size = 0;
        x86_shift(code, form % 3 ? X86_GENERAL_SHIFT_LEFT : X86_GENERAL_SHIFT_RIGHT, first, second);
        decoded = decode(code, 0, form % 3 ? "shl" : "shr");
        check_rm(&decoded, x86_register(first), code->size);
        assert_int_equal(decoded.operands[1].imm.value.u, second);
    }
}

static void check_stack_and_calls(void *context) {
    JitCode *code = context;
    for (X86General reg = X86_RAX; reg <= X86_R15; reg++) {
        code->size = 0;
        x86_push(code, reg);
        assert_int_equal(decode(code, 0, "push").operands[0].reg.value, ZYDIS_REGISTER_RAX + reg);
        code->size = 0;
        x86_pop(code, reg);
        assert_int_equal(decode(code, 0, "pop").operands[0].reg.value, ZYDIS_REGISTER_RAX + reg);
        code->size = 0;
        x86_call(code, x86_memory(reg, 8));
        Decoded call = decode(code, 0, "call");
        check_rm(&call, x86_memory(reg, 8), code->size);
        code->size = 0;
        x86_prefetch(code, x86_indexed(reg, X86_R9, 0, 128));
        Decoded prefetch = decode(code, 0, "prefetcht0");
        check_rm(&prefetch, x86_indexed(reg, X86_R9, 0, 128), code->size);
    }
    code->size = 0;
    x86_return(code);
    decode(code, 0, "ret");
    x86_zero_upper(code);
    decode(code, 1, "vzeroupper");
}

static int64_t target_of(JitCode code, size_t start, size_t end, const char *mnemonic) {
    code.size = end;
    return (int64_t)end + decode(&code, start, mnemonic).operands[0].imm.value.s;
}

static void check_jumps(void *context) {
    static const struct {
        X86Condition condition;
        const char *mnemonic;
    } jumps[] = {{X86_IF_BELOW, "jb"},
                 {X86_IF_NOT_BELOW, "jnb"},
                 {X86_IF_ZERO, "jz"},
                 {X86_IF_NOT_ZERO, "jnz"},
                 {X86_ALWAYS, "jmp"}};
    JitCode *code = context;
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        for (size_t start = 120; start < 140; start++) {
            code->size = start;
            x86_jump_back(code, jumps[i].condition, 3);
            assert_int_equal(target_of(*code, start, code->size, jumps[i].mnemonic), 3);
        }
    }

    size_t ends[COUNT_OF(jumps) + 1] = {0};
    uint32_t waiting = 0;
    code->size = 0;
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        x86_jump_forward(code, jumps[i].condition, &waiting);
        ends[i + 1] = code->size;
    }
    x86_return(code);
    x86_land(code, waiting);
    for (size_t i = 0; i < COUNT_OF(jumps); i++)
        assert_int_equal(target_of(*code, ends[i], ends[i + 1], jumps[i].mnemonic), code->size);
}

static void make_room(void *code) {
    jit_code_grow(code);
}

static void with_code(void (*check)(void *code)) {
    Arena arena = {0};
    JitCode code = {.arena = &arena};
    assert_true(arena_try(&arena, make_room, &code));
    assert_true(arena_try(&arena, check, &code));
    arena_free(&arena);
}

static void vector_instructions_decode_to_what_was_asked(void **state) {
    (void)state;
    with_code(check_vex_opcodes);
}

static void avx512_instructions_decode_to_what_was_asked(void **state) {
    (void)state;
    with_code(check_avx512_opcodes);
}

static void general_instructions_decode_to_what_was_asked(void **state) {
    (void)state;
    with_code(check_general_opcodes);
    with_code(check_bit_instructions);
    with_code(check_stack_and_calls);
}

static void jumps_reach_their_targets(void **state) {
    (void)state;
    with_code(check_jumps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_instructions_decode_to_what_was_asked),
        cmocka_unit_test(avx512_instructions_decode_to_what_was_asked),
        cmocka_unit_test(general_instructions_decode_to_what_was_asked),
        cmocka_unit_test(jumps_reach_their_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
