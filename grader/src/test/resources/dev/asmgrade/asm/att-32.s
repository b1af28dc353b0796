# Position-independent code, padding and the short forms that only i386 has.
	.text
	.globl _start
_start:	call 1f
1:	popl %ebx
	addl $_GLOBAL_OFFSET_TABLE_+[.-1b], %ebx
	leal value@GOTOFF(%ebx), %eax
	movl value, %eax
	movb %al, value
	movl %gs:20, %eax
	movb (%bx,%si), %al
	pusha; popal; pushfl
	incl %eax
	pushl $65535
	jecxz 1b
	aam; daa
	.irp n, 1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 15, 20, 21, 22, 31
	.p2align 5
	.skip 32 - \n, 0xcc
	.endr
	.p2align 8
	ret $4
	.data
value:	.int 1
