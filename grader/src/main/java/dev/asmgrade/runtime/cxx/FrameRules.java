package dev.asmgrade.runtime.cxx;

import dev.asmgrade.image.FrameDescription;
import dev.asmgrade.runtime.Machine;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** One row of a function's call frame table: how to find its caller's registers from one of its instructions. */
final class FrameRules {
    /** The general-purpose registers and the return address; no other is callee-saved. */
    static final int COLUMNS = 17;

    private static final int MAX_OPERATIONS = 1000;

    private enum How {
        AT_OFFSET,
        IS_OFFSET,
        IN_REGISTER,
        AT_EXPRESSION,
        IS_EXPRESSION
    }

    private record Rule(How how, long number, byte[] expression) {
        Rule(How how, long number) {
            this(how, number, new byte[0]);
        }
    }

    private static final class Row {
        /** Null for a register that keeps its value. */
        @Nullable
        Rule[] rules = new Rule[COLUMNS];

        long frameRegister;
        long frameOffset;
        byte @Nullable [] frameExpression;

        Row copy() {
            Row copy = new Row();
            copy.rules = rules.clone();
            copy.frameRegister = frameRegister;
            copy.frameOffset = frameOffset;
            copy.frameExpression = frameExpression;
            return copy;
        }
    }

    private final Machine machine;
    private final int word;
    private final Deque<Row> remembered = new ArrayDeque<>();
    private Row row = new Row();
    private Row initial = new Row();
    private long location;
    private long argumentBytes;

    /** Runs a table's programs as far as an address. */
    FrameRules(Machine machine, FrameDescription table, long address) {
        this.machine = machine;
        this.word = machine.arch().wordSize();
        this.location = table.start();
        machine.charge(table.instructions().length / 16);
        run(table.initialInstructions(), address);
        initial = row.copy();
        run(table.instructions(), address);
    }

    /** The arguments that were pushed for the call, which a landing pad expects to be gone. */
    long argumentBytes() {
        return argumentBytes;
    }

    private void run(byte[] program, long address) {
        Dwarf in = new Dwarf(machine, program);
        while (in.at < program.length && location <= address) {
            int opcode = in.octet();
            switch (opcode >> 6) {
                case 1 -> location += opcode & 0x3f;
                case 2 -> set(opcode & 0x3f, new Rule(How.AT_OFFSET, in.uleb() * -word));
                case 3 -> restore(opcode & 0x3f);
                default -> extended(opcode, in);
            }
        }
    }

    private void extended(int opcode, Dwarf in) {
        switch (opcode) {
            case 0x00 -> {} // nop
            case 0x02, 0x03, 0x04 -> location += in.unsigned(1 << opcode - 2); // advance_loc1, 2 and 4
            case 0x05 -> set(in.uleb(), new Rule(How.AT_OFFSET, in.uleb() * -word)); // offset_extended
            case 0x06 -> restore(in.uleb()); // restore_extended
            case 0x07, 0x08 -> set(in.uleb(), null); // undefined, same_value
            case 0x09 -> set(in.uleb(), new Rule(How.IN_REGISTER, in.uleb())); // register
            case 0x0a -> remembered.push(row.copy()); // remember_state
            case 0x0b -> row = remembered.isEmpty() ? initial.copy() : remembered.pop(); // restore_state
            case 0x0c -> defineFrame(in.uleb(), in.uleb()); // def_cfa
            case 0x0d -> defineFrame(in.uleb(), row.frameOffset); // def_cfa_register
            case 0x0e -> row.frameOffset = in.uleb(); // def_cfa_offset
            case 0x0f -> row.frameExpression = in.block(); // def_cfa_expression
            case 0x10 -> set(in.uleb(), new Rule(How.AT_EXPRESSION, 0, in.block())); // expression
            case 0x11 -> set(in.uleb(), new Rule(How.AT_OFFSET, in.sleb() * -word)); // offset_extended_sf
            case 0x12 -> defineFrame(in.uleb(), in.sleb() * -word); // def_cfa_sf
            case 0x13 -> row.frameOffset = in.sleb() * -word; // def_cfa_offset_sf
            case 0x14 -> set(in.uleb(), new Rule(How.IS_OFFSET, in.uleb() * -word)); // val_offset
            case 0x15 -> set(in.uleb(), new Rule(How.IS_OFFSET, in.sleb() * -word)); // val_offset_sf
            case 0x16 -> set(in.uleb(), new Rule(How.IS_EXPRESSION, 0, in.block())); // val_expression
            case 0x2e -> argumentBytes = in.uleb(); // GNU_args_size
            default -> throw new Dwarf.Malformed();
        }
    }

    private void defineFrame(long register, long offset) {
        row.frameRegister = register;
        row.frameOffset = offset;
        row.frameExpression = null;
    }

    private void set(long column, @Nullable Rule rule) {
        if (column >= 0 && column < COLUMNS) {
            row.rules[(int) column] = rule;
        }
    }

    private void restore(long column) {
        set(column, column >= 0 && column < COLUMNS ? initial.rules[(int) column] : null);
    }

    /** The caller's registers, by DWARF's numbers; its stack pointer is the canonical frame address. */
    long[] unwind(long[] registers, int stackColumn) {
        long frame = row.frameExpression != null
                ? evaluate(row.frameExpression, registers, 0)
                : machine.arch().truncate(column(registers, row.frameRegister) + row.frameOffset);
        long[] caller = registers.clone();
        caller[stackColumn] = frame;
        Dwarf memory = new Dwarf(machine, 0);
        for (int i = 0; i < COLUMNS; i++) {
            Rule rule = row.rules[i];
            if (rule != null) {
                caller[i] = switch (rule.how()) {
                    case AT_OFFSET -> memory.load(frame + rule.number(), word);
                    case IS_OFFSET -> frame + rule.number();
                    case IN_REGISTER -> column(registers, rule.number());
                    case AT_EXPRESSION -> memory.load(evaluate(rule.expression(), registers, frame), word);
                    case IS_EXPRESSION -> evaluate(rule.expression(), registers, frame);
                };
            }
        }
        return caller;
    }

    private static long column(long[] registers, long number) {
        if (number < 0 || number >= COLUMNS) {
            throw new Dwarf.Malformed();
        }
        return registers[(int) number];
    }

    /** A DWARF expression, which compilers emit for a frame whose stack is realigned. */
    private long evaluate(byte[] expression, long[] registers, long first) {
        Dwarf in = new Dwarf(machine, expression);
        if (expression.length > MAX_OPERATIONS) {
            throw new Dwarf.Malformed();
        }
        Deque<Long> stack = new ArrayDeque<>(List.of(first));
        while (in.at < expression.length) {
            int opcode = in.octet();
            if (opcode >= 0x30 && opcode < 0x50) { // lit0 to lit31
                stack.push(opcode - 0x30L);
            } else if (opcode >= 0x70 && opcode < 0x90) { // breg0 to breg31
                stack.push(column(registers, opcode - 0x70) + in.sleb());
            } else if (opcode >= 0x08 && opcode < 0x10) { // const1u to const8s
                int size = 1 << (opcode - 0x08) / 2;
                stack.push(opcode % 2 == 0 ? in.unsigned(size) : in.signed(size));
            } else {
                stack.push(operate(opcode, in, stack));
            }
        }
        return machine.arch().truncate(pop(stack));
    }

    private long operate(int opcode, Dwarf in, Deque<Long> stack) {
        return switch (opcode) {
            case 0x06 -> in.load(machine.arch().truncate(pop(stack)), word); // deref
            case 0x10 -> in.uleb(); // constu
            case 0x11 -> in.sleb(); // consts
            case 0x12 -> stack.element(); // dup
            case 0x1a -> binary(stack, (a, b) -> a & b);
            case 0x1c -> binary(stack, (a, b) -> a - b);
            case 0x1e -> binary(stack, (a, b) -> a * b);
            case 0x1f -> -pop(stack);
            case 0x21 -> binary(stack, (a, b) -> a | b);
            case 0x22 -> binary(stack, Long::sum);
            case 0x23 -> pop(stack) + in.uleb(); // plus_uconst
            default -> throw machine.libraryState().unsupported("the DWARF operation 0x" + Integer.toHexString(opcode));
        };
    }

    private static long binary(Deque<Long> stack, LongBinaryOperator operator) {
        long top = pop(stack);
        return operator.applyAsLong(pop(stack), top);
    }

    private static long pop(Deque<Long> stack) {
        if (stack.isEmpty()) {
            throw new Dwarf.Malformed();
        }
        return stack.pop();
    }
}
