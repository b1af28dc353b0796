# Widget; struct Panel : Widget { long corners[4]; }; and functions that make and destroy widgets.
        .text
        .globl  _ZN6WidgetD1Ev, _ZN6WidgetD2Ev
# Widget::~Widget(). Whatever the object was, it is only a Widget now.
_ZN6WidgetD1Ev:
_ZN6WidgetD2Ev:
        .cfi_startproc
        leaq    _ZTV6Widget+16(%rip), %rax
        movq    %rax, (%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN6WidgetD0Ev
_ZN6WidgetD0Ev:
        .cfi_startproc
        movq    $0, 8(%rdi)
        movl    $16, %esi
        jmp     _ZdlPvm
        .cfi_endproc

        .globl  _ZN5PanelD0Ev
_ZN5PanelD0Ev:
        .cfi_startproc
        movq    $0, 8(%rdi)
        movl    $48, %esi
        jmp     _ZdlPvm
        .cfi_endproc

        .globl  make_widget
# return new Widget;
make_widget:
        .cfi_startproc
        movl    $16, %edi
        leaq    _ZTV6Widget+16(%rip), %rsi
        jmp     make
        .cfi_endproc

        .globl  make_panel
# return new Panel;
make_panel:
        .cfi_startproc
        movl    $48, %edi
        leaq    panel_vtable+16(%rip), %rsi
        jmp     make
        .cfi_endproc

        .globl  make_label
# Label *make_label(size_t length), with that much room for its text
make_label:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        call    _Znam
        movq    %rax, %rbx
        movl    $24, %edi
        leaq    _ZTV5Label+16(%rip), %rsi
        call    make
        movq    %rbx, 16(%rax)
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

# A new widget of rdi bytes, with the vtable pointer in rsi.
make:
        .cfi_startproc
        pushq   %rbx
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset %rbx, 0
        movq    %rsi, %rbx
        call    _Znwm
        movq    %rbx, (%rax)
        movq    $1, 8(%rax)
        popq    %rbx
        .cfi_adjust_cfa_offset -8
        ret
        .cfi_endproc

        .globl  destroy_in_place
# widget->~Widget();
destroy_in_place:
        .cfi_startproc
        movq    (%rdi), %rax
        jmp     *(%rax)
        .cfi_endproc

        .section .data.rel.ro, "aw"
        .balign 8
        .globl  _ZTV6Widget, _ZTI6Widget
_ZTV6Widget:
        .quad   0, _ZTI6Widget, _ZN6WidgetD1Ev, _ZN6WidgetD0Ev
_ZTI6Widget:
        .quad   _ZTVN10__cxxabiv117__class_type_infoE+16, .Lwidget
panel_vtable:
        .quad   0, panel_type, _ZN6WidgetD1Ev, _ZN5PanelD0Ev
panel_type:
        .quad   _ZTVN10__cxxabiv120__si_class_type_infoE+16, .Lpanel, _ZTI6Widget
.Lwidget:
        .string "6Widget"
.Lpanel:
        .string "5Panel"
