/* Runs single instructions on the real CPU. Each state on stdin is answered with the state that follows it.
   Signals load and save the registers, so that the stack pointer can be anything and faults are answers too. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

/* The layout of State.java. The code restores `floats`, runs the instruction, saves them and traps. */
struct state {
    uint64_t registers[16], flags, rip, signal, padding;
    unsigned char code[96], floats[512], memory[512];
};

#define STATE ((struct state *)0x500000)
#define CODE ((unsigned char *)0x600000)

#ifdef __x86_64__
static const int numbers[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                              REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
#define IP REG_RIP
#else
static const int numbers[] = {REG_EAX, REG_ECX, REG_EDX, REG_EBX, REG_ESP, REG_EBP, REG_ESI, REG_EDI};
#define IP REG_EIP
#endif
#define COUNT (sizeof numbers / sizeof *numbers)

static gregset_t own;
static char stack[1 << 17];

static void handle(int signal, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (signal == SIGUSR1) {
        memcpy(own, registers, sizeof own);
        for (size_t i = 0; i < COUNT; i++) registers[numbers[i]] = STATE->registers[i];
        registers[REG_EFL] = STATE->flags;
        registers[IP] = (greg_t)CODE;
    } else {
        for (size_t i = 0; i < COUNT; i++) STATE->registers[i] = (uintptr_t)registers[numbers[i]];
        STATE->flags = registers[REG_EFL];
        STATE->rip = registers[IP];
        STATE->signal = signal;
        memcpy(registers, own, sizeof own);
    }
}

int main(void) {
    int how = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED;
    mmap(STATE, 4096, PROT_READ | PROT_WRITE, how, -1, 0);
    mmap(CODE, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, how, -1, 0);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = handle, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    const int signals[] = {SIGUSR1, SIGTRAP, SIGSEGV, SIGBUS, SIGILL, SIGFPE};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
    for (;;) {
        for (size_t done = 0; done < sizeof *STATE;) {
            ssize_t count = read(0, (char *)STATE + done, sizeof *STATE - done);
            if (count <= 0) return 0;
            done += count;
        }
        if (memcmp(CODE, STATE->code, sizeof STATE->code) != 0) memcpy(CODE, STATE->code, sizeof STATE->code);
        raise(SIGUSR1);
        if (write(1, STATE, sizeof *STATE) != sizeof *STATE) return 1;
    }
}
