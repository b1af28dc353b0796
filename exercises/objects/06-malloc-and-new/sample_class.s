        .text
        .globl  _ZN6SampleC1Eii, _ZN6SampleC2Eii
# Sample::Sample(int sensor, int value)
_ZN6SampleC1Eii:
_ZN6SampleC2Eii:
        .cfi_startproc
        movl    %esi, (%rdi)
        movl    %edx, 4(%rdi)
        movq    $0, 8(%rdi)
        ret
        .cfi_endproc

        .globl  _ZN6SampleD1Ev, _ZN6SampleD2Ev
# Sample::~Sample(), which wipes the measurement
_ZN6SampleD1Ev:
_ZN6SampleD2Ev:
        .cfi_startproc
        movq    $0, (%rdi)
        ret
        .cfi_endproc
