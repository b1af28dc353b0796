        .text
        .globl  _ZN7PrinterC1Ei, _ZN7PrinterC2Ei
# Printer::Printer(int columns)
_ZN7PrinterC1Ei:
_ZN7PrinterC2Ei:
        .cfi_startproc
        movslq  %esi, %rsi
        movq    %rsi, (%rdi)
        movq    $0, 8(%rdi)
        leaq    .Lon(%rip), %rdi
        jmp     puts
        .cfi_endproc

        .globl  _ZN7PrinterD1Ev, _ZN7PrinterD2Ev
# Printer::~Printer()
_ZN7PrinterD1Ev:
_ZN7PrinterD2Ev:
        .cfi_startproc
        leaq    .Loff(%rip), %rdi
        jmp     puts
        .cfi_endproc

        .section .rodata
.Lon:   .string "printer on"
.Loff:  .string "printer off"
