# The rest of the program, which knows nothing of the spare.
        .text
        .globl  make_long
# return new long;
make_long:
        .cfi_startproc
        movl    $8, %edi
        jmp     _Znwm
        .cfi_endproc

        .globl  try_long
# return new (std::nothrow) long;
try_long:
        .cfi_startproc
        movl    $8, %edi
        leaq    _ZSt7nothrow(%rip), %rsi
        jmp     _ZnwmRKSt9nothrow_t
        .cfi_endproc

        .globl  current_handler
# return std::get_new_handler();
current_handler:
        .cfi_startproc
        jmp     _ZSt15get_new_handlerv
        .cfi_endproc
