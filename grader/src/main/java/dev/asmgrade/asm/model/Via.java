package dev.asmgrade.asm.model;

/** How a reference reaches its symbol: what follows {@code @} in GAS and {@code wrt} in NASM. */
public enum Via {
    DIRECT,
    PLT,
    /** The address of the symbol's slot in the global offset table, from the instruction. */
    GOTPCREL,
    /** The offset of the symbol's slot in that table. */
    GOT,
    /** The symbol's distance from that table. */
    GOTOFF,
    /** NASM's distance from the start of the section to that table. */
    GOTPC
}
