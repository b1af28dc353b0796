package dev.asmgrade.asm;

import dev.asmgrade.asm.model.Cursor;
import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.asm.model.ObjectCode.Piece;
import dev.asmgrade.asm.model.Traits;
import dev.asmgrade.image.Area;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Arch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;

/** Gives sections their addresses, in the order of GNU ld: code, constants, then variables, each on pages of its own. */
final class Placement {
    private static final int PAGE = 4096;
    /** After each section of code and of the teacher's variables, so that running off its end is seen. */
    private static final int GAP = 16;

    /** The runs of sections, in order of address. */
    enum Run {
        TEXT,
        CONSTANTS,
        PREINIT,
        INIT,
        FINI,
        DATA,
        BSS
    }

    /** A section that has its address. */
    record Placed(Member member, int index, Run run) {
        Piece piece() {
            return member.code.sections().get(index);
        }

        long address() {
            return member.addresses[index];
        }
    }

    final List<Placed> sections = new ArrayList<>();
    /** The global offset table. */
    final long table;
    /** Whether {@code ld} alone would link it, with no C runtime and no such table; it then has ld's addresses. */
    final boolean bare;

    private final long[] starts = new long[Run.values().length];
    private final long[] ends = new long[starts.length];
    private final long base;

    /** @param slots the room that the global offset table needs, in words */
    Placement(Arch arch, List<Member> members, int slots) {
        base = Area.IMAGE.start(arch);
        bare = slots == 1 && definesStart(members);
        // The first page holds the file's headers.
        long next = bare ? base + PAGE : base;
        long got = base;
        for (Run run : Run.values()) {
            if (run == Run.CONSTANTS || run == Run.PREINIT) {
                // In the file the variables follow the constants, and they keep that offset in their page.
                next = align(next, PAGE) + (bare && run == Run.PREINIT ? next % PAGE : 0);
            } else if (run == Run.DATA && !bare) {
                got = align(next, 8);
                // Natively the C runtime's own variables come first, so a program's start on a 16-byte boundary.
                next = align(got + (long) slots * arch.wordSize(), 16);
            }
            starts[run.ordinal()] = next;
            for (Placed placed : collect(members, run)) {
                Piece piece = placed.piece();
                next = align(next, Math.max(piece.alignment(), run == Run.TEXT ? GAP : 1));
                placed.member().addresses[placed.index()] = next;
                boolean guarded = piece.traits().executable()
                        || (placed.member().owner == Owner.TEACHER && (run == Run.DATA || run == Run.BSS));
                next += piece.size() + (guarded && piece.size() > 0 ? GAP : 0);
                sections.add(placed);
            }
            ends[run.ordinal()] = next;
        }
        table = got;
    }

    private static boolean definesStart(List<Member> members) {
        for (Member member : members) {
            for (ObjectCode.Name name : member.code.symbols()) {
                if (name.section() >= 0
                        && name.binding() == Symbol.Binding.GLOBAL
                        && name.name().equals("_start")) {
                    return true;
                }
            }
        }
        return false;
    }

    long size() {
        return ends[Run.BSS.ordinal()] - base;
    }

    /** The address of a symbol that the linker or the C runtime's start-up file defines. */
    OptionalLong provided(String name) {
        long address = switch (name) {
            case ObjectCode.GOT, "__dso_handle", "__TMC_END__" -> table;
            case "__executable_start", "__ehdr_start" -> base;
            case "etext", "_etext", "__etext" -> ends[Run.TEXT.ordinal()];
            case "data_start", "__data_start" -> starts[Run.DATA.ordinal()];
            case "edata", "_edata", "__bss_start" -> ends[Run.DATA.ordinal()];
            case "end", "_end" -> align(ends[Run.BSS.ordinal()], 8);
            case "__init_array_start" -> starts[Run.INIT.ordinal()];
            case "__init_array_end" -> ends[Run.INIT.ordinal()];
            case "__fini_array_start" -> starts[Run.FINI.ordinal()];
            case "__fini_array_end" -> ends[Run.FINI.ordinal()];
            default -> 0;
        };
        return address == 0 ? OptionalLong.empty() : OptionalLong.of(address);
    }

    private static List<Placed> collect(List<Member> members, Run run) {
        List<Placed> found = new ArrayList<>();
        for (Member member : members) {
            for (int i = 0; i < member.addresses.length; i++) {
                if (member.keeps(i) && runOf(member.code.sections().get(i)) == run) {
                    found.add(new Placed(member, i, run));
                }
            }
        }
        if (found.size() > 1 && (run == Run.INIT || run == Run.FINI)) {
            found.sort(Comparator.comparingInt(placed -> priority(placed.piece().name())));
        }
        return found;
    }

    private static Run runOf(Piece piece) {
        Traits traits = piece.traits();
        if (piece.name().startsWith(".preinit_array")) {
            return Run.PREINIT;
        } else if (piece.name().startsWith(".init_array") || piece.name().startsWith(".ctors")) {
            return Run.INIT;
        } else if (piece.name().startsWith(".fini_array") || piece.name().startsWith(".dtors")) {
            return Run.FINI;
        } else if (traits.writable()) {
            return traits.zeroed() ? Run.BSS : Run.DATA;
        }
        return traits.executable() ? Run.TEXT : Run.CONSTANTS;
    }

    /** The number in {@code .init_array.00101}; a section without one comes last. */
    private static int priority(String name) {
        String digits = name.substring(name.lastIndexOf('.') + 1);
        boolean numbered =
                !digits.isEmpty() && digits.length() < 6 && digits.chars().allMatch(c -> Cursor.isDigit((char) c));
        return numbered ? Integer.parseInt(digits) : Integer.MAX_VALUE;
    }

    private static long align(long address, long boundary) {
        return address + (-address & (boundary - 1));
    }
}
