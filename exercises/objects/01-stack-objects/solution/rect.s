        .intel_syntax noprefix
        .text
        .globl  _ZNK4Rect4areaEv
# int Rect::area() const
_ZNK4Rect4areaEv:
        mov     eax, DWORD PTR [rdi]    # this->width
        imul    eax, DWORD PTR [rdi+4]  # this->height
        ret

        .globl  framed_area
# int framed_area(int width, int height, int margin)
framed_area:
        # The frame: rect at [rsp], margin at [rsp+8], the result at [rsp+12].
        sub     rsp, 24                 # 16 bytes, and 8 to align the calls
        mov     DWORD PTR [rsp+8], edx

        mov     edx, esi                # `this` moves each argument up by one
        mov     esi, edi
        lea     rdi, [rsp]
        call    _ZN4RectC1Eii

        lea     rdi, [rsp]              # the call may have changed rdi
        mov     esi, DWORD PTR [rsp+8]
        call    _ZN4Rect4growEi

        lea     rdi, [rsp]
        call    _ZNK4Rect4areaEv
        mov     DWORD PTR [rsp+12], eax

        lea     rdi, [rsp]              # the closing brace
        call    _ZN4RectD1Ev

        mov     eax, DWORD PTR [rsp+12]
        add     rsp, 24
        ret
