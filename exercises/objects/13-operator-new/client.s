# The rest of the program, which uses whatever `new` and `delete` the linker finds.
        .text
        .globl  new_bytes
# return operator new(size);
new_bytes:
        .cfi_startproc
        jmp     _Znwm
        .cfi_endproc

        .globl  delete_bytes
# operator delete(block);
delete_bytes:
        .cfi_startproc
        jmp     _ZdlPv
        .cfi_endproc

        .globl  new_ints
# return new int[count];
new_ints:
        .cfi_startproc
        shlq    $2, %rdi
        jmp     _Znam
        .cfi_endproc

        .globl  delete_ints
# delete[] ints;
delete_ints:
        .cfi_startproc
        jmp     _ZdaPv
        .cfi_endproc

        .globl  try_long
# return new (std::nothrow) long;
try_long:
        .cfi_startproc
        movl    $8, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        jmp     _ZnwmRKSt9nothrow_t
        .cfi_endproc

        .globl  be_patient
# void be_patient(int rounds) installs a handler that removes itself at its last round.
be_patient:
        .cfi_startproc
        movl    %edi, rounds(%rip)
        leaq    patient_handler(%rip), %rdi
        jmp     _ZSt15set_new_handlerPFvvE
        .cfi_endproc

        .globl  patient_handler
patient_handler:
        .cfi_startproc
        decl    rounds(%rip)
        jz      .Lgive_up
        ret
.Lgive_up:
        xorl    %edi, %edi
        jmp     _ZSt15set_new_handlerPFvvE
        .cfi_endproc

        .bss
        .balign 4
rounds: .zero   4
