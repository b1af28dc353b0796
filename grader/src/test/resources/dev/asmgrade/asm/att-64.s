# Things that people and compilers write, for comparison with as.
/ an old comment
/* a block
   comment */ .equ SIZE, 4*8
N = 3
.set reg, %rbx
	.DATA
msg:	.ascii "a\tb\101\x41\\\"#;", "é"
len = . - msg
	.asciz "one" "two", "three"
	.string16 "hi"
	.byte 'a, 'b', '\n', '#', ';', -1, 0b101, 017, 0X1f, 1+2*3, 1|2+4, 1<<4>>2, 7%4, ~0, !0, 3>2, 1==1&&2
	.word 1, len, later
	.long end - start, msg - ., 'a' - 'A'
	.quad msg + 8, -1, 0xffffffffffffffff, 18446744073709551615
	.octa 0x0123456789abcdef0011223344556677, -1
	.float 1.5, -0.1, 1e10, 3, .5, 0f2.5, 1e-45, inf
	.double 3.141592653589793, -1e308, 4.9e-324, 0d1.0, 2.
	.tfloat 1.1, -2.5e4000
	.fill 3, 2, 0x1234
	.fill 2, 8, -1
	.space 5, 7
	.skip SIZE
	.zero 3
	.balign 8, 0xee
	.p2align 4,,3
	.uleb128 300, end - start
	.sleb128 -300, start - end
	.org . + 3
	. = . + 2
	.subsection 1
	.byte 9
	.subsection 0
	.pushsection .rodata.str, "aMS", @progbits, 1
	.string "x"
	.popsection
	.byte 8
later = 5
	.bss
buffer:	.space 100
	.lcomm small, 3
	.lcomm large, 64
	.struct 0
first:	.space 8
second:	.space 4
.macro sum to:req, by=1, rest:vararg
	addq $\by, %\to
	.ifnb \rest
	sum \rest
	.endif
.Lskip\@:
.endm
.macro count from, to
	.byte \from
	.if \to-\from
	count "(\from+1)", \to
	.else
	.exitm
	.endif
	.byte 0
.endm
.macro sized op suffix value
	\op\()\suffix $\value, (%rax)
.endm
	.section .text
	.global start, end
	.type start, @function
start:	.cfi_startproc
	push %rbp; mov %rsp, %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
loop:	MOVQ $SIZE, %RAX
	movq second(%rdi), reg
	movq 8(reg), %r8
	movl $len, %edx
	movl $later, %edx
	addl $later, %edx
	movb $'a', (%rdi)
	cmpb $' ', %al
	cmpb $',', %al
	movl (N+1)*4(%rsp), %eax
	movl msg(,%rcx,4), %eax
	movl (,%rcx), %eax
	movl -8 (%rbp , %rcx , ), %eax
	movq %fs:40, %rax
	movq $0xffffffff, %rax
	movq $0x123456789, %rax
	movabs $msg, %rax
	movl $-0x80000000, %eax
	lea msg+1(%rip), %rsi
	movq puts@GOTPCREL(%rip), %rax
	movzbl %ah, %ecx
	movsbq (%rsi), %rax
	movslq %eax, %rax
	movzx %al, %eax
	movzb (%rax), %eax
	movsx %eax, %rax
	shl %eax
	sar %cl, %rax
	shld %rbx, %rax
	imul $10, %eax
	idiv %ebx, %eax
	cltq; cltd; cqto; cwtl; cbtw; cwtd
	rep movsb
	rep; stosq
	repne scasb
	rep stos %al, %es:(%rdi)
	lock incl (%rax)
	rep ret
	notrack jmp *%rax
	call *8(%rax)
	call *msg
	jmp *msg(,%rax,8)
	enter $16, $0
	int $0x80
	int $3
	push $1000
	push $msg
	pushq (%rax)
	pushw $1
	pushf; popfq
	setnae %al
	cmovnzq %rax, %rbx
	cmpltsd %xmm1, %xmm0
	cvtsi2sdq (%rax), %xmm0
	cvttsd2siq %xmm0, %rax
	pblendvb %xmm0, %xmm1, %xmm2
	fldt (%rax); fildll (%rax); fistpq (%rax); fadds (%rax)
	fsub %st, %st(1); fsubrp; fdivp %st, %st(2); fxch; fucomip; faddp; fmul %st(2); fstp %st; fnstsw
	sum rax, 2, rbx, 3, rcx
	sum by=4, to=rdx
	count 1, 3
	sized mov, w, 1 + 2
.irp r, rax, rbx
	push %\r
.endr
.irpc c, 123
	.byte \c
.endr
i = 0
.rept N; .byte i; i = i + 1; .endr
.ifdef N
	nop
.elseif 1
	not valid
.endif
.ifc a,b
	nop
.endif
.altmacro
.macro emit value
	local here
here:	.byte value
.endm
	emit %N*2
	emit <1+1>
.noaltmacro
1:	dec %ecx
	jnz 1b
	jz 1f
	.skip 125, 0x90
1:	jmp start
	.p2align 4
	nop
	.balign 128
	.intel_syntax noprefix
	mov eax, msg
	mov eax, offset msg
	mov eax, SIZE
	mov rax, qword ptr [rip + msg + 8]
	mov rax, QWORD PTR fs:40
	mov byte ptr [rdi + 2*rcx - 1], 'a'
	lea rax, [rcx*4 + rsp]
	lea rax, [rax + rsp]
	lea rax, -8[rbp][rcx]
	lea rax, msg
	mov eax, (1 shl 4) or 1
	movzx eax, byte ptr msg[rax]
	call [QWORD PTR [rax+8]]
	jmp QWORD PTR msg[0+rax*8]
	jmp short end
	rep stosd
	movs BYTE PTR es:[rdi], BYTE PTR ds:[rsi]
	fsubp st(1), st
	fld TBYTE PTR [rax]
	.att_syntax
	leave
	.cfi_def_cfa 7, 8
end:	ret
	.cfi_endproc
	.size start, .-start
	.section .note.GNU-stack,"",@progbits
