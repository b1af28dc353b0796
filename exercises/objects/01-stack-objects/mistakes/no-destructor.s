# The object goes out of scope without its destructor.
# expect: call-order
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
        lea     rdi, [rsp]
        call    _ZN4RectC1Eii

        lea     rdi, [rsp]
        mov     esi, DWORD PTR [rsp+8]
        call    _ZN4Rect4growEi

        lea     rdi, [rsp]
        call    _ZNK4Rect4areaEv
        mov     DWORD PTR [rsp+12], eax

        mov     eax, DWORD PTR [rsp+12]
        add     rsp, 24
        ret
