        .text
        .globl  dismiss
# void dismiss(Widget *widget)
dismiss:
        testq   %rdi, %rdi
        jz      .Lnull
        movq    (%rdi), %rax            # the vtable pointer
        jmp     *8(%rax)                # the deleting destructor; `this` is still in rdi
.Lnull:
        ret

        .globl  _ZN5LabelD1Ev
# Label::~Label(), the complete destructor
_ZN5LabelD1Ev:
        pushq   %rdi
        movq    16(%rdi), %rdi          # the body
        call    _ZdaPv
        popq    %rdi
        jmp     _ZN6WidgetD2Ev          # the base was built first, so it goes last

        .globl  _ZN5LabelD0Ev
# Label::~Label(), the deleting destructor
_ZN5LabelD0Ev:
        pushq   %rdi
        call    _ZN5LabelD1Ev
        popq    %rdi
        movl    $24, %esi               # only the class itself knows this
        jmp     _ZdlPvm

        .section .data.rel.ro, "aw"
        .balign 8
        .globl  _ZTV5Label
_ZTV5Label:
        .quad   0
        .quad   _ZTI5Label
        .quad   _ZN5LabelD1Ev
        .quad   _ZN5LabelD0Ev

# Label's type_info: a class with a single base, its name, and that base.
_ZTI5Label:
        .quad   _ZTVN10__cxxabiv120__si_class_type_infoE+16, .Lname, _ZTI6Widget
.Lname: .string "5Label"
