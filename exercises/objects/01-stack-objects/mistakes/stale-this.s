# It trusts rdi to survive the constructor.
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

        mov     esi, DWORD PTR [rsp+8]
        call    _ZN4Rect4growEi         # expect: uninitialised

        lea     rdi, [rsp]
        call    _ZNK4Rect4areaEv
        mov     DWORD PTR [rsp+12], eax

        lea     rdi, [rsp]
        call    _ZN4RectD1Ev

        mov     eax, DWORD PTR [rsp+12]
        add     rsp, 24
        ret
