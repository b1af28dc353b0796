# The object is in .bss, so all calls share it.
# expect: mismatch
        .intel_syntax noprefix
        .text
        .globl  _ZNK4Rect4areaEv
_ZNK4Rect4areaEv:
        mov     eax, DWORD PTR [rdi]
        imul    eax, DWORD PTR [rdi+4]
        ret

        .globl  framed_area
framed_area:
        sub     rsp, 24
        mov     DWORD PTR [rsp+8], edx

        mov     edx, esi
        mov     esi, edi
        lea     rdi, [rip+rect]
        call    _ZN4RectC1Eii

        lea     rdi, [rip+rect]
        mov     esi, DWORD PTR [rsp+8]
        call    _ZN4Rect4growEi

        lea     rdi, [rip+rect]
        call    _ZNK4Rect4areaEv
        mov     DWORD PTR [rsp+12], eax

        lea     rdi, [rip+rect]
        call    _ZN4RectD1Ev

        mov     eax, DWORD PTR [rsp+12]
        add     rsp, 24
        ret
        .bss
rect:   .zero   8
