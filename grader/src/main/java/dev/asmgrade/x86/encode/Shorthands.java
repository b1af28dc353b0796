package dev.asmgrade.x86.encode;

import dev.asmgrade.source.Arch;
import dev.asmgrade.source.Dialect;
import java.util.ArrayList;
import java.util.List;

/** Fills in the operands that assemblers let one leave out, and drops those that they let one add. */
final class Shorthands {
    private Shorthands() {}

    /** The operands as the manual has them; the same list when no shorthand applies. */
    static List<Operand> expand(Mnemonic mnemonic, List<Operand> given, Dialect dialect, Arch arch) {
        int count = given.size();
        boolean gas = dialect != Dialect.NASM;
        if (mnemonic.predicate() >= 0) {
            return with(given, Operand.Immediate.of(mnemonic.predicate()));
        }
        return switch (mnemonic.name()) {
            case "imul" ->
                count == 2 && given.get(1) instanceof Operand.Immediate
                        ? List.of(given.get(0), given.get(0), given.get(1))
                        : given;
            case "shl", "shr", "sar", "rol", "ror", "rcl", "rcr" ->
                !gas
                        ? given
                        : count == 1
                                ? with(given, Operand.Immediate.of(1))
                                : count == 0
                                                || mnemonic.suffix() == 1
                                                || (given.get(0) instanceof Operand.Address address
                                                        && address.size() == 1)
                                        ? given
                                        : countInCl(given);
            case "shld", "shrd" -> !gas ? given : count == 2 ? with(given, Reg.of("cl")) : countInCl(given);
            case "div", "idiv" ->
                gas && count == 2 && isAccumulatorFor(given.get(0), given.get(1), mnemonic.suffix())
                        ? List.of(
                                given.get(1) instanceof Operand.Address address
                                        ? address.sized(given.get(0).size())
                                        : given.get(1))
                        : given;
            case "loop", "loope", "loopne" ->
                !gas && count == 2 && given.get(1) == Reg.of("cl").resizedTo(arch.wordSize())
                        ? given.subList(0, 1)
                        : given;
            case "pinsrb", "pinsrw" ->
                !gas
                                && count == 3
                                && given.get(1) instanceof Reg reg
                                && reg.isGeneral()
                                && reg.size() == (mnemonic.name().endsWith("b") ? 1 : 2)
                                && !reg.isHighByte()
                        ? List.of(given.get(0), reg.resizedTo(4), given.get(2))
                        : given;
            case "fld", "fst", "fstp", "ffree" -> !gas && count == 0 ? List.of(Reg.of("st1")) : given;
            case "fxch", "faddp", "fmulp" ->
                count == 2 && gas != mnemonic.name().equals("fxch") && given.get(gas ? 0 : 1) == Reg.of("st0")
                        ? List.of(given.get(1), given.get(0))
                        : x87(mnemonic, given);
            case "punpcklbw", "punpcklwd", "punpckldq" ->
                !gas && count == 2 && given.get(1) instanceof Operand.Address address && address.size() == 8
                        ? List.of(given.get(0), address.sized(4))
                        : given;
            case "aam", "aad" -> count == 0 ? with(given, Operand.Immediate.of(10)) : given;
            case "fstsw", "fnstsw" -> gas && count == 0 ? with(given, Reg.of("ax")) : given;
            case "blendvps", "blendvpd", "pblendvb", "sha256rnds2" ->
                count == 3 && given.get(2) == Reg.of("xmm0") ? given.subList(0, 2) : given;
            default -> mnemonic.name().charAt(0) == 'f' ? x87(mnemonic, given) : given;
        };
    }

    /** GAS takes {@code ecx} and {@code rcx} for {@code cl}. */
    private static List<Operand> countInCl(List<Operand> given) {
        int last = given.size() - 1;
        boolean wide = last > 0
                && given.get(last) instanceof Reg reg
                && reg.isGeneral()
                && reg.number() == 1
                && reg.size() >= 4;
        return wide ? with(given.subList(0, last), Reg.of("cl")) : given;
    }

    private static boolean isAccumulatorFor(Operand first, Operand divisor, int suffix) {
        return first instanceof Reg reg
                && reg.isGeneral()
                && reg.number() == 0
                && (divisor.size() == 0 || divisor.size() == reg.size())
                && (suffix == 0 || suffix == reg.size());
    }

    private static List<Operand> x87(Mnemonic mnemonic, List<Operand> given) {
        if (given.size() > 1 || (given.size() == 1 && !(given.get(0) instanceof Reg))) {
            return given;
        }
        Operand other = given.isEmpty() ? Reg.of("st1") : given.get(0);
        for (Form form : mnemonic.forms()) {
            if (form.operandCount() == 2) {
                boolean topFirst = form.slots().get(0).place() == Form.Place.FIXED;
                return topFirst ? List.of(Reg.of("st0"), other) : List.of(other, Reg.of("st0"));
            }
        }
        return given;
    }

    private static List<Operand> with(List<Operand> operands, Operand last) {
        List<Operand> all = new ArrayList<>(operands);
        all.add(last);
        return all;
    }
}
