        .text
        .globl  dismiss
# void dismiss(Widget *widget)
dismiss:
        # Your code goes here.
        ret

        .globl  _ZN5LabelD1Ev
# Label::~Label(), the complete destructor
_ZN5LabelD1Ev:
        # Your code goes here.

        .globl  _ZN5LabelD0Ev
# Label::~Label(), the deleting destructor
_ZN5LabelD0Ev:
        # Your code goes here.

        .section .data.rel.ro, "aw"
        .balign 8
        .globl  _ZTV5Label
_ZTV5Label:
        .quad   0
        .quad   _ZTI5Label
        # The two destructors' entries go here.

# Label's type_info: a class with a single base, its name, and that base.
_ZTI5Label:
        .quad   _ZTVN10__cxxabiv120__si_class_type_infoE+16, .Lname, _ZTI6Widget
.Lname: .string "5Label"
