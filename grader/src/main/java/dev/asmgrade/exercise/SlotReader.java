package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.Declarations;
import dev.asmgrade.abi.Signature;
import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Spelling;
import dev.asmgrade.x86.Flag;
import dev.asmgrade.x86.Register;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** Reads the maps whose keys are places: {@code registers}, {@code globals} and {@code memory}. */
final class SlotReader {
    private final Declarations declarations;
    private final ValueReader values;

    SlotReader(Declarations declarations, ValueReader values) {
        this.declarations = declarations;
        this.values = values;
    }

    List<Slot> given(Yaml.Mapping given) {
        List<Slot> slots = new ArrayList<>();
        for (Yaml.Entry entry : given.mapping("globals").entries()) {
            CType type = global(entry.key(), entry.line(), List.of());
            slots.add(new Slot.InGlobal(entry.key(), type, values.given(type, entry.value())));
        }
        for (Yaml.Entry entry : given.mapping("registers").entries()) {
            Slot slot = register(entry, declarations.type("double"), (type, node) -> values.given(type, node));
            if (slot instanceof Slot.InRegister set
                    && !set.register().isXmm()
                    && set.register().resizedTo(64) == Register.RSP
                    && !set.register().isHighByte()) {
                throw entry.value().error("the stack pointer cannot be given");
            }
            slots.add(slot);
        }
        return slots;
    }

    Slot expectedRegister(Yaml.Entry entry, Signature signature) {
        boolean holdsFloat = signature.result() instanceof CType.Floating real && real.size() == 4;
        return register(entry, declarations.type(holdsFloat ? "float" : "double"), values::expected);
    }

    private Slot register(Yaml.Entry entry, CType real, BiFunction<CType, Yaml, Value> value) {
        Arch arch = declarations.arch();
        String name = entry.key().startsWith("%") ? entry.key().substring(1) : entry.key();
        for (Flag flag : Flag.values()) {
            if (flag.name().equalsIgnoreCase(name)) {
                return new Slot.InFlag(flag, value.apply(CType.Int.of("bool", 1, false, arch), entry.value()));
            }
        }
        Register register = Register.byId(name).orElse(null);
        if (register == null || !register.existsOn(arch)) {
            List<String> known = Arrays.stream(Register.values())
                    .filter(each -> each.existsOn(arch))
                    .map(Register::id)
                    .toList();
            throw new ExerciseException(
                    entry.line(),
                    arch.id() + " has no register or flag `" + name + "`",
                    ExerciseException.choices(name, known));
        }
        if (!register.isXmm()) {
            return new Slot.InRegister(
                    register, value.apply(CType.Int.of(register.id(), register.bits() / 8, true, arch), entry.value()));
        }
        Yaml node = entry.value();
        String bits = node instanceof Yaml.Scalar scalar && scalar.text().matches("0x\\p{XDigit}{1,32}")
                ? scalar.text().substring(2)
                : "";
        if (bits.length() > 16) {
            int split = bits.length() - 16;
            Yaml halves = new Yaml.Sequence(
                    List.of(Yaml.plain("0x" + bits.substring(split)), Yaml.plain("0x" + bits.substring(0, split))),
                    entry.line());
            return new Slot.InRegister(register, value.apply(declarations.type("uint64_t[2]"), halves));
        }
        CType type = !bits.isEmpty()
                ? declarations.type(bits.length() == 8 ? "uint32_t" : "uint64_t")
                : node instanceof Yaml.Sequence
                        ? declarations.type(lanes(node.items()))
                        : node instanceof Yaml.Mapping form && (form.has("as") || form.has("hex"))
                                ? declarations.type("double[2]")
                                : real;
        return new Slot.InRegister(register, value.apply(type, node));
    }

    /** A list fills a vector register, so its length gives the lanes' width. */
    private static String lanes(List<Yaml> items) {
        boolean anyReal = items.stream()
                .anyMatch(item -> item instanceof Yaml.Scalar scalar
                        && Numbers.integer(scalar.text()) == null
                        && Numbers.real(scalar.text()) != null);
        return items.size() <= 2
                ? "double[2]"
                : items.size() <= 4 ? anyReal ? "float[4]" : "int[4]" : items.size() <= 8 ? "short[8]" : "char[16]";
    }

    Slot expectedMemory(Yaml.Entry entry, List<String> arguments) {
        String key = entry.key();
        if (!key.startsWith("$") && !arguments.contains(key)) {
            CType type = global(key, entry.line(), arguments);
            return new Slot.InGlobal(key, type, values.expected(type, entry.value()));
        }
        CallText.Offset at = CallText.variable(key.startsWith("$") ? key : "$" + key, entry.value());
        CType bound = values.typeOf(at.base(), entry.line());
        if (!key.startsWith("$") && !(bound instanceof CType.Pointer)) {
            throw entry.value().error("`" + key + "` is passed by value, so the caller has no memory of it to look at");
        }
        CType element = at.offset() == 0 && bound instanceof CType.Pointer pointer
                ? pointer.target()
                : declarations.type("size_t");
        return new Slot.At(
                key, at.base(), at.offset(), values.expected(ValueReader.elementsOf(element), entry.value()));
    }

    /** The type of a declared global; {@code others} are more names to suggest. */
    CType global(String name, int line, List<String> others) {
        CType type = declarations.globals().get(name);
        if (type == null) {
            List<String> known = new ArrayList<>(others);
            known.addAll(declarations.globals().keySet());
            throw new ExerciseException(
                    line,
                    "`" + name + "` is no argument or declared global",
                    Spelling.nearest(name, known)
                            .map(near -> "did you mean `" + near + "`?")
                            .orElse("add it to `declare`, as in `extern int " + name + ";`"));
        }
        return type;
    }
}
