package dev.asmgrade.x86.encode;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.x86.Register;
import dev.asmgrade.x86.encode.Form.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Lines of assembly for every form in the table, with seeded operands. */
public final class Samples {
    private static final Map<Integer, String> SIZES =
            Map.of(1, "byte", 2, "word", 4, "dword", 8, "qword", 10, "tword", 16, "oword", 32, "yword");

    private final Arch arch;
    private final Dialect dialect;
    private final Random random;

    public Samples(Arch arch, Dialect dialect, long seed) {
        this.arch = arch;
        this.dialect = dialect;
        this.random = new Random(seed);
    }

    /** Several lines for each form of a mnemonic that the target has. */
    public List<String> of(String name, int rounds) {
        List<String> lines = new ArrayList<>();
        Mnemonic mnemonic = Mnemonic.find(name, dialect);
        for (Form form : mnemonic == null ? List.<Form>of() : mnemonic.forms()) {
            for (int round = 0; form.existsOn(arch) && round < rounds; round++) {
                List<String> operands = new ArrayList<>();
                for (Slot slot : form.slots()) {
                    operands.add(operand(form, slot, round % 2 == 1, mnemonic.isBranch()));
                }
                if (dialect == Dialect.ATT) {
                    Collections.reverse(operands);
                }
                lines.add((name + suffix(name, form) + " " + String.join(", ", operands)).trim());
            }
        }
        return lines;
    }

    /** An operand of any kind. */
    public String anyOperand() {
        return switch (random.nextInt(8)) {
            case 0, 1 -> memory(pick(0, 0, 1, 2, 4, 8), null);
            case 2 -> immediate(pick(1, 4, 8), true);
            default ->
                register(pick(Reg.Type.R8, Reg.Type.R16, Reg.Type.R32, Reg.Type.R32, Reg.Type.R64, Reg.Type.XMM));
        };
    }

    private String suffix(String name, Form form) {
        int size = form.suffixSize();
        if (dialect != Dialect.ATT || size == 0 || size > 10 || random.nextBoolean()) {
            return "";
        }
        String suffix = name.startsWith("fi") ? "  s l   q  " : name.startsWith("f") ? "    s   l t" : " bw l   q  ";
        return suffix.substring(size, size + 1).trim();
    }

    private String operand(Form form, Slot slot, boolean inMemory, boolean branch) {
        String star = branch && dialect == Dialect.ATT ? "*" : "";
        return switch (slot.place()) {
            case REG_OR_MEMORY -> star + (inMemory ? memory(form.memorySize(), null) : register(slot.type()));
            case MEMORY -> memory(form.memorySize(), null);
            case VSIB -> memory(0, register(slot.type()));
            case OFFSET -> dialect == Dialect.ATT ? "there" : "[there]";
            case FIXED ->
                spell(registers(slot.type()).stream()
                        .filter(reg -> reg.number() == slot.detail())
                        .findFirst()
                        .orElseThrow());
            case IMMEDIATE -> immediate(slot.detail(), false);
            case SIGN_EXTENDED -> immediate(slot.detail(), true);
            case ONE -> dialect == Dialect.ATT ? "$1" : "1";
            case BRANCH -> dialect == Dialect.NASM ? "$+20" : ".+20";
            case SOURCE, DESTINATION -> {
                String pointer = Register.general(slot.detail(), arch.bits()).id();
                yield dialect == Dialect.ATT ? "(%" + pointer + ")" : size(form.memorySize()) + "[" + pointer + "]";
            }
            default -> register(slot.type());
        };
    }

    private String immediate(int size, boolean signed) {
        long value = pick(0L, 1L, 127L, 128L, -1L, -128L, random.nextLong(), random.nextLong());
        int unused = 64 - 8 * size;
        String text = Long.toString(signed ? value << unused >> unused : value << unused >>> unused);
        if (size >= 4 && random.nextInt(6) == 0) {
            text = dialect == Dialect.INTEL ? "offset there" : "there";
        }
        return (dialect == Dialect.ATT ? "$" : "") + text;
    }

    private String memory(int size, String vector) {
        Reg.Type pointer = arch == Arch.I386 || random.nextInt(12) == 0 ? Reg.Type.R32 : Reg.Type.R64;
        String base = random.nextInt(8) == 0 ? "" : register(pointer);
        String index = vector != null ? vector : random.nextBoolean() ? "" : register(pointer);
        index = index.endsWith("sp") ? "" : index;
        int scale = pick(1, 2, 4, 8);
        String offset = base.isEmpty() ? "there" : pick("0", "8", "-128", "128", "70000", "there");
        if (arch == Arch.X86_64 && vector == null && random.nextInt(10) == 0) {
            return dialect == Dialect.ATT
                    ? "there(%rip)"
                    : size(size) + (dialect == Dialect.NASM ? "[rel there]" : "there[rip]");
        }
        if (dialect == Dialect.ATT) {
            return offset
                    + (base.isEmpty() && index.isEmpty()
                            ? ""
                            : "(" + base + (index.isEmpty() ? "" : "," + index + "," + scale) + ")");
        }
        return size(size) + "[" + (base.isEmpty() ? "" : base + "+")
                + (index.isEmpty() ? "" : index + "*" + scale + "+") + offset + "]";
    }

    private String size(int bytes) {
        String word = SIZES.get(bytes);
        if (word == null || random.nextInt(5) == 0) {
            return "";
        }
        return dialect == Dialect.NASM
                ? word + " "
                : word.replace("tword", "tbyte").replace("yword", "ymmword") + " ptr ";
    }

    private String register(Reg.Type type) {
        List<Reg> all = registers(type);
        return all.isEmpty() ? register(Reg.Type.R32) : spell(all.get(random.nextInt(all.size())));
    }

    private List<Reg> registers(Reg.Type type) {
        return Reg.names().stream()
                .map(Reg::of)
                .filter(reg -> reg.type() == type && reg.number() < 16 && reg.existsOn(arch))
                .toList();
    }

    private String spell(Reg register) {
        String name = register.type() == Reg.Type.ST && dialect != Dialect.NASM
                ? "st(" + register.number() + ")"
                : register.name();
        return (dialect == Dialect.ATT ? "%" : "") + name;
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
