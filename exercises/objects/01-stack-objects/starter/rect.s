        .intel_syntax noprefix
        .text
        .globl  _ZNK4Rect4areaEv
# int Rect::area() const
_ZNK4Rect4areaEv:
        # Your code goes here.
        ret

        .globl  framed_area
# int framed_area(int width, int height, int margin)
framed_area:
        # Your code goes here.
        ret
