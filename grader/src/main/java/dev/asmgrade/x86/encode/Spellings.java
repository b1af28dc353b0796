package dev.asmgrade.x86.encode;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.source.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The aliases and size suffixes by which each dialect spells the manual's mnemonics. */
final class Spellings {
    private static final String EVERYDAY = "mov add sub cmp push pop call ret jmp lea xor and or test inc dec imul mul "
            + "idiv div neg not shl shr sar sal leave syscall int je jne jz jnz jl jle jg jge jb jbe ja jae loop "
            + "movzx movsx movzb movzw movsb movsw movsl movabs cltq cltd cqto cdq cqo";
    private static final String ALIASES =
            " sal=shl xlat=xlatb fwait=wait loopz=loope loopnz=loopne retn=ret ud2a=ud2 int01=int1 icebp=int1 int03=int3 "
                    + "fcompi=fcomip fucompi=fucomip ";
    private static final String GAS_ALIASES = " cbtw=cbw cwtl=cwde cltq=cdqe cwtd=cwd cltd=cdq cqto=cqo lret=retf "
            + " fcmovnae=fcmovb fcmovna=fcmovbe fcmovae=fcmovnb fcmova=fcmovnbe ";
    private static final String CONDITIONS =
            " z=e nz=ne c=b nae=b nc=ae nb=ae na=be nbe=a pe=p po=np nge=l nl=ge " + "ng=le nle=g ";
    private static final String PREDICATES = "eq lt le unord neq nlt nle ord eq_uq nge ngt false neq_oq ge gt true "
            + "eq_os lt_oq le_oq unord_s neq_us nlt_uq nle_uq ord_s eq_us nge_uq ngt_uq false_os neq_os ge_oq gt_oq "
            + "true_us";

    /** Remembers real spellings only, so it is bounded, and its contents never change an answer. */
    private static final List<Map<String, Mnemonic>> KNOWN =
            List.of(new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), new ConcurrentHashMap<>());

    private Spellings() {}

    static @Nullable Mnemonic find(String spelling, Dialect dialect) {
        Map<String, Mnemonic> known = KNOWN.get(dialect.ordinal());
        Mnemonic found = known.get(spelling);
        if (found == null && spelling.length() > 1 && spelling.length() < 24) {
            found = dialect == Dialect.NASM ? nasm(spelling) : gas(spelling, dialect == Dialect.ATT);
            if (found != null) {
                known.put(spelling, found);
            }
        }
        return found;
    }

    /** Made on first use, since only advice needs them. */
    static final class Names {
        static final List<String> ALL = withTheRest(List.of(EVERYDAY.split(" ")));
        static final List<String> ATT = withTheRest(suffixed());

        private Names() {}

        private static List<String> suffixed() {
            List<String> names = new ArrayList<>();
            for (String name : EVERYDAY.split(" ")) {
                for (String suffix : List.of("q", "l", "", "b", "w")) {
                    if (find(name + suffix, Dialect.ATT) != null) {
                        names.add(name + suffix);
                    }
                }
            }
            return names;
        }

        private static List<String> withTheRest(List<String> first) {
            List<String> names = new ArrayList<>(first);
            names.addAll(FormTable.names());
            return List.copyOf(names);
        }
    }

    private static @Nullable Mnemonic nasm(String spelling) {
        return switch (spelling) {
            case "movs", "cmps", "lods", "stos", "scas", "ins", "outs", "movabs", "lcall", "ljmp" -> null;
            case "pushaw", "popaw", "pushfw", "popfw", "iretw", "retw", "retnw" -> sized(chop(spelling, 1), 2);
            case "retd", "retnd" -> sized("ret", 4);
            case "retq", "retnq", "retfq" -> sized(chop(spelling, 1), 8);
            default -> plain(spelling, null);
        };
    }

    private static @Nullable Mnemonic gas(String spelling, boolean att) {
        if (att
                && " stosd lodsd scasd insd outsd pushad popad pushfd popfd iretd retn "
                        .contains(' ' + spelling + ' ')) {
            return null;
        }
        if (att
                && List.of("movs", "cmps", "lods", "stos", "scas", "ins", "outs")
                        .contains(spelling)) {
            // With no operands to give a size, these work on 32 bits.
            Mnemonic wide = requireNonNull(sized(spelling, 4));
            List<Form> bare = wide.forms().stream()
                    .filter(form -> form.operandCount() == 0)
                    .toList();
            return new Mnemonic(spelling, bare, 4, 0, -1, false, plain(spelling, null));
        }
        Mnemonic suffixed = extension(spelling);
        if (suffixed == null) {
            suffixed = spelling.charAt(0) == 'f' && att ? x87(spelling) : null;
        }
        if (suffixed == null) {
            char last = spelling.charAt(spelling.length() - 1);
            int size = last == 'l' && !att ? 0 : last == 'd' && !att ? 4 : size(last);
            if (att && spelling.startsWith("vcvt") && (last == 'x' || last == 'y')) {
                size = last == 'x' ? 16 : 32;
            }
            suffixed = size == 0 ? null : sized(replace(GAS_ALIASES, chop(spelling, 1)), size);
        }
        Mnemonic whole = plain(replace(GAS_ALIASES, spelling), suffixed);
        return whole != null ? whole : suffixed;
    }

    /** {@code movzbl}, {@code movswq} and so on; the second suffix is optional. */
    private static @Nullable Mnemonic extension(String spelling) {
        if (spelling.length() < 5
                || spelling.length() > 6
                || !(spelling.startsWith("movs") || spelling.startsWith("movz"))) {
            return null;
        }
        int from = size(spelling.charAt(4));
        int to = spelling.length() == 6 ? size(spelling.charAt(5)) : 0;
        boolean signed = spelling.charAt(3) == 's';
        if (from == 0 || from > (signed ? 4 : 2) || (spelling.length() == 6 && to <= from)) {
            return null;
        }
        Mnemonic base = requireNonNull(plain(signed ? "movsx" : "movzx", null));
        Mnemonic string = signed && to == 0 ? sized("movs", from) : null;
        return new Mnemonic(base.name(), base.forms(), from, to, -1, false, string);
    }

    private static @Nullable Mnemonic x87(String spelling) {
        boolean integer = spelling.startsWith("fi");
        if (integer && spelling.endsWith("ll")) {
            return sized(chop(spelling, 2), 8);
        }
        int size = switch (spelling.charAt(spelling.length() - 1)) {
            case 's' -> integer ? 2 : 4;
            case 'l' -> integer ? 4 : 8;
            case 't' -> 10;
            default -> 0;
        };
        return size == 0 ? null : sized(chop(spelling, 1), size);
    }

    private static int size(char suffix) {
        int index = "bwlq".indexOf(suffix);
        return index < 0 ? 0 : 1 << index;
    }

    private static @Nullable Mnemonic sized(String spelling, int size) {
        Mnemonic base = plain(spelling, null);
        if (base != null) {
            for (Form form : base.forms()) {
                if (form.suffixSize() == size) {
                    return new Mnemonic(base.name(), base.forms(), size, 0, -1, base.partial(), null);
                }
            }
        }
        return null;
    }

    private static @Nullable Mnemonic plain(String spelling, @Nullable Mnemonic otherwise) {
        String name = replace(ALIASES, spelling);
        for (String stem : List.of("j", "set", "cmov")) {
            if (name.startsWith(stem)) {
                name = stem + replace(CONDITIONS, name.substring(stem.length()));
            }
        }
        int predicate = -1;
        int stem = name.startsWith("cmp") ? 3 : name.startsWith("vcmp") ? 4 : 0;
        if (stem > 0 && name.length() >= stem + 4) {
            int index = List.of(PREDICATES.split(" ")).indexOf(name.substring(stem, name.length() - 2));
            if (index >= 0 && (index < 8 || stem == 4)) {
                predicate = index;
                name = name.substring(0, stem) + name.substring(name.length() - 2);
            }
        } else if (name.contains("pclmul") && name.endsWith("qdq") && name.length() == name.indexOf('p') + 12) {
            String halves = name.substring(name.length() - 6, name.length() - 2);
            int index = List.of("lqlq", "hqlq", "lqhq", "hqhq").indexOf(halves);
            predicate = (index & 1) | (index & 2) << 3;
            name = index < 0 ? name : chop(name, 6) + "qdq";
        }
        String row = FormTable.row(name);
        if (row == null) {
            return null;
        }
        List<Form> forms = new ArrayList<>();
        for (String form : row.split(" ")) {
            if (!form.equals(FormTable.MORE)) {
                forms.add(Form.parse(form));
            }
        }
        return new Mnemonic(name, List.copyOf(forms), 0, 0, predicate, row.endsWith(FormTable.MORE), otherwise);
    }

    private static String replace(String pairs, String word) {
        int at = pairs.indexOf(' ' + word + '=');
        return at < 0 ? word : pairs.substring(at + word.length() + 2, pairs.indexOf(' ', at + 1));
    }

    private static String chop(String word, int count) {
        return word.substring(0, word.length() - count);
    }
}
