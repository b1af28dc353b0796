package dev.asmgrade.image;

/**
 * What one {@code .cfi_startproc} to {@code .cfi_endproc} says: a DWARF FDE, with its CIE folded in.
 *
 * @param personality the routine's address, with any indirection followed; 0 for none
 * @param lsda the address of the function's entry in {@code .gcc_except_table}; 0 for none
 * @param initialInstructions the CIE's DW_CFA program
 * @param instructions the FDE's DW_CFA program; code alignment is 1, data alignment is minus the word size
 */
public record FrameDescription(
        long start, long end, long personality, long lsda, byte[] initialInstructions, byte[] instructions) {}
