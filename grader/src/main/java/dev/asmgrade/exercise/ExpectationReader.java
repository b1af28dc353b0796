package dev.asmgrade.exercise;

import dev.asmgrade.abi.CType;
import dev.asmgrade.abi.Declarations;
import dev.asmgrade.abi.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code expect}, in the order in which it is judged, so that each {@code $name} is bound before its use. */
final class ExpectationReader {
    static final List<String> KEYS = List.of(
            "calls",
            "returns",
            "registers",
            "heap",
            "memory",
            "changes",
            "stdout",
            "stderr",
            "files",
            "exit",
            "errno",
            "open_files",
            "throws",
            "like_solution");
    static final List<String> HEAP = List.of("live", "allocations", "frees");
    static final List<String> BLOCK = List.of("at", "by", "size", "cookie", "type", "value");
    static final List<String> LIKE_SOLUTION = List.of("returns", "stdout", "stderr", "exit", "errno");

    private final Declarations declarations;
    private final ValueReader values;
    private final SlotReader slotReader;
    private final CType size;

    ExpectationReader(Declarations declarations, ValueReader values, SlotReader slotReader) {
        this.declarations = declarations;
        this.values = values;
        this.slotReader = slotReader;
        this.size = CType.Int.of("size_t", declarations.arch().wordSize(), false, declarations.arch());
    }

    Expectation read(Yaml.Mapping node, Action.Start start, Signature signature, List<Action.Argument> given) {
        node.only(KEYS);
        checkEnding(node, start, signature);
        Calls calls = CallText.read(node.items("calls"), name -> known(name, given));
        for (Calls.Pattern pattern : calls.patterns()) {
            pattern.arguments().forEach(this::bind);
            bind(pattern.result());
        }
        Value returns = optional(node, "returns", signature.result());
        List<Slot> slots = new ArrayList<>();
        for (Yaml.Entry entry : node.mapping("registers").entries()) {
            slots.add(slotReader.expectedRegister(entry, signature));
        }
        Yaml.Mapping heap = node.mapping("heap").only(HEAP);
        List<Expectation.LiveBlock> live =
                heap.has("live") ? heap.items("live").stream().map(this::block).toList() : null;
        List<String> arguments =
                signature.parameters().stream().map(Signature.Parameter::name).toList();
        for (Yaml.Entry entry : node.mapping("memory").entries()) {
            slots.add(slotReader.expectedMemory(entry, arguments));
        }
        checkNames(node.items("changes"), arguments);
        checkNames(
                node.items("like_solution"),
                Stream.concat(LIKE_SOLUTION.stream(), arguments.stream()).toList());
        Map<String, Optional<Value>> files = new LinkedHashMap<>();
        for (Yaml.Entry file : node.mapping("files").entries()) {
            files.put(file.key(), file.value().isNull() ? Optional.empty() : Optional.of(values.stream(file.value())));
        }
        return new Expectation(
                calls,
                returns,
                slots,
                node.has("changes") ? node.texts("changes") : null,
                live,
                optional(heap, "allocations", size),
                optional(heap, "frees", size),
                stream(node, "stdout"),
                stream(node, "stderr"),
                files,
                optional(node, "exit", CType.Int.of("an exit status", 1, false, declarations.arch())),
                node.has("errno") ? optional(node, "errno", Errno.type()) : null,
                optional(node, "open_files", size),
                node.has("throws") ? node.require("throws").text() : null,
                node.texts("like_solution"));
    }

    /** A number that the case passes keeps its width and kind this way, also in a call that nothing declares. */
    private Optional<Calls.Operand> known(CallText.Offset name, List<Action.Argument> given) {
        for (Action.Argument argument : given) {
            if (name.base().equals("$" + argument.name())) {
                if (argument.value() instanceof Value.Whole whole
                        && whole.type() instanceof CType.Int type
                        && type.size() <= 4) {
                    return Optional.of(new Calls.Operand.Integral(whole.bits() + name.offset()));
                } else if (argument.value() instanceof Value.Real real) {
                    return Optional.of(new Calls.Operand.Fractional(real.value() + name.offset()));
                }
            }
        }
        for (CType type : declarations.types().values()) {
            Long value =
                    type instanceof CType.Int integer ? integer.enumerators().get(name.base()) : null;
            if (value != null) {
                return Optional.of(new Calls.Operand.Integral(value + name.offset()));
            }
        }
        return declarations.globals().containsKey(name.base())
                        || declarations.functions().containsKey(name.base())
                ? Optional.of(new Calls.Operand.Label(name.base(), name.offset()))
                : Optional.empty();
    }

    private static void checkEnding(Yaml.Mapping node, Action.Start start, Signature signature) {
        List<String> endings =
                Stream.of("returns", "throws", "exit").filter(node::has).toList();
        if (endings.size() > 1) {
            throw node.require(endings.get(1))
                    .error("a call cannot end with both `" + endings.get(0) + "` and `" + endings.get(1) + "`");
        } else if (node.has("throws") && start != Action.Start.CALL) {
            throw node.require("throws").error("`throws` needs a `call`");
        } else if ((node.has("returns") || node.texts("like_solution").contains("returns"))
                && signature.result() instanceof CType.Nothing) {
            throw (node.has("returns") ? node.require("returns") : node)
                    .error("there is no result to compare: the function is `void`, or not declared");
        }
    }

    private void checkNames(List<Yaml> names, List<String> known) {
        for (Yaml name : names) {
            if (!known.contains(name.text())) {
                slotReader.global(name.text(), name.line(), known);
            }
        }
    }

    private void bind(Calls.@Nullable Operand operand) {
        if (operand instanceof Calls.Operand.Variable variable) {
            values.bind(variable.name(), CType.VOID);
        }
    }

    private @Nullable Value optional(Yaml.Mapping node, String key, CType type) {
        return node.has(key) ? values.expected(type, node.require(key)) : null;
    }

    private @Nullable Value stream(Yaml.Mapping node, String key) {
        return node.has(key) ? values.stream(node.require(key)) : null;
    }

    private Expectation.LiveBlock block(Yaml item) {
        Yaml.Mapping node = item.mapping().only(BLOCK);
        CType type = node.has("type")
                ? values.type(node.require("type"))
                : node.has("cookie") ? CType.VOID : values.targetOf(node.get("at"));
        int cookieSize = node.has("cookie") ? Math.max(size.size(), type.alignment()) : 0;
        Value at = optional(node, "at", new CType.Pointer(cookieSize == 0 ? type : CType.VOID, size.size(), false));
        Value value = optional(node, "value", type instanceof CType.Array ? type : ValueReader.elementsOf(type));
        return new Expectation.LiveBlock(
                at == null ? new Value.Any() : at,
                node.has("by") ? TrialReader.family(node.require("by")) : null,
                optional(node, "size", size),
                optional(node, "cookie", size),
                cookieSize,
                type,
                value == null ? new Value.Any() : value,
                YamlWriter.flow(node));
    }
}
