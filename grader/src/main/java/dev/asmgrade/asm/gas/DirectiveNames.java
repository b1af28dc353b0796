package dev.asmgrade.asm.gas;

import java.util.List;

/** Every directive that GNU as has for x86 ELF, and those of other platforms that people meet. */
final class DirectiveNames {
    /** These describe the program to debuggers and linkers, and change nothing that it does. */
    static final String IGNORED =
            " .file .ident .loc .loc_mark_labels .hidden .protected .internal .addrsig .addrsig_sym "
                    + ".arch .stabs .stabn .stabd .func .endfunc .version .symver .list .nolist .title .sbttl .psize .eject "
                    + ".print .line .linefile .gnu_attribute .vtable_entry .vtable_inherit .allow_index_reg .intel_mnemonic .att_mnemonic "
                    + ".disallow_index_reg .sse_check .operand_check .attach_to_group .cfi_sections .cfi_signal_frame "
                    + ".cfi_return_column .cfi_label .noopt .optim ";

    private static final String BUILT =
            " .global .globl .section .text .data .bss .type .size .equ .set .equiv .eqv .asciz "
                    + ".ascii .string .string8 .string16 .string32 .string64 .base64 .byte .word .short .hword .value .2byte .long .int .4byte .quad .8byte .slong "
                    + ".octa .float .single .double .tfloat .ffloat .dfloat .hfloat .uleb128 .sleb128 .zero .skip .space .fill .org .nop .nops "
                    + ".dc .dc.a .dc.b .dc.w .dc.l .dc.s .dc.d .dc.x .ds .ds.b .ds.w .ds.l .ds.d .ds.s "
                    + ".align .balign .balignw .balignl .p2align .p2alignw .p2alignl .comm .lcomm .largecomm .local .weak .weakref .extern "
                    + ".subsection .pushsection .popsection .previous .struct .offset .include .incbin .intel_syntax .att_syntax .code32 "
                    + ".code64 .end .err .error .warning .macro .endm .exitm .purgem .altmacro .noaltmacro .rept .rep .irp .irpc "
                    + ".endr .if .ifdef .ifndef .ifnotdef .ifb .ifnb .ifc .ifnc .ifeq .ifne .ifeqs .ifnes .ifge .ifgt .ifle "
                    + ".iflt .else .elseif .endif .cfi_startproc .cfi_endproc .cfi_def_cfa .cfi_def_cfa_offset "
                    + ".cfi_def_cfa_register .cfi_adjust_cfa_offset .cfi_offset .cfi_rel_offset .cfi_val_offset .cfi_register "
                    + ".cfi_restore .cfi_undefined .cfi_same_value .cfi_remember_state .cfi_restore_state .cfi_escape "
                    + ".cfi_personality .cfi_lsda ";
    private static final String UNBUILT =
            " .reloc .bfloat16 .mri .abort .fail .linkonce .tls_common .bundle_align_mode "
                    + ".bundle_lock .bundle_unlock .dcb .dcb.b .dcb.w .dcb.l .dcb.d .dcb.s .dcb.x .ds.p .ds.x .common .xdef .xref "
                    + ".cfi_val_encoded_addr .cfi_inline_lsda .cfi_personality_id .cfi_fde_data .insn ";
    private static final String SIXTEEN_BIT = " .code16 .code16gcc ";
    private static final String MACH_O =
            " .subsections_via_symbols .build_version .macosx_version_min .zerofill .cstring "
                    + ".private_extern .weak_definition .weak_def_can_be_hidden .const .literal8 .literal16 .data_region ";
    private static final String WINDOWS = " .def .scl .endef .seh_proc .seh_endproc .seh_pushreg .seh_setframe "
            + ".seh_stackalloc .seh_endprologue .seh_savexmm .seh_savereg .seh_handler .secrel32 ";

    private DirectiveNames() {}

    static boolean isKnown(String word) {
        String key = ' ' + word + ' ';
        return BUILT.contains(key)
                || IGNORED.contains(key)
                || UNBUILT.contains(key)
                || SIXTEEN_BIT.contains(key)
                || MACH_O.contains(key)
                || WINDOWS.contains(key);
    }

    /** The directives that are taken. */
    static List<String> all() {
        return List.of((BUILT + IGNORED.substring(1)).trim().split(" "));
    }

    /** What to call a real directive that is not built. */
    static String describe(String word) {
        String key = ' ' + word + ' ';
        String what = SIXTEEN_BIT.contains(key)
                ? "16-bit code"
                : MACH_O.contains(key)
                        ? "macOS (Mach-O) assembly"
                        : WINDOWS.contains(key) ? "Windows (Win32) assembly" : "";
        return what.isEmpty() ? "the directive `" + word + "`" : what + " (`" + word + "`)";
    }
}
