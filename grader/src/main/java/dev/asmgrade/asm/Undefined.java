package dev.asmgrade.asm;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.asm.model.ObjectCode.Name;
import dev.asmgrade.image.Externals;
import dev.asmgrade.image.Owner;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Dialect;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Span;
import dev.asmgrade.source.Spelling;
import dev.asmgrade.x86.encode.Reg;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Explains a reference that nothing defines, and finds the student's line that is to blame. */
final class Undefined {
    private static final String WIN32 =
            " ExitProcess GetStdHandle WriteConsoleA WriteConsoleW WriteFile ReadFile ReadConsoleA "
                    + "MessageBoxA MessageBoxW CreateFileA CloseHandle GetLastError __main ___main __acrt_iob_func ";

    private final List<Member> members;
    private final Externals library;

    Undefined(List<Member> members, Externals library) {
        this.members = members;
        this.library = library;
    }

    Finding explain(Member user, Name name, Span use) {
        String symbol = name.name();
        String shown = "`" + library.demangle(symbol) + "`";
        String platform = platform(symbol);
        if (!platform.isEmpty()) {
            return Finding.error(Kind.UNSUPPORTED, platform + " is not supported")
                    .at(use, shown + " is named as on that system")
                    .help("programs are run as on Linux, where C's names have no leading `_`");
        }
        Map<String, Member.Definition> near = new LinkedHashMap<>();
        for (Member member : members) {
            for (Name other : member.code.symbols()) {
                if (other.section() == ObjectCode.UNDEFINED || other.name().isEmpty()) {
                    continue;
                }
                boolean local = other.binding() == Symbol.Binding.LOCAL;
                if (local && member.owner == Owner.STUDENT && other.name().equals(symbol)) {
                    return Finding.error(Kind.LINK, shown + " is not global, so other listings cannot use it")
                            .at(other.span(), "visible in this listing only")
                            .note(use, "it is used here")
                            .help("add `" + (member.file.dialect() == Dialect.NASM ? "global " : ".globl ") + symbol
                                    + "`");
                }
                if (user.owner == Owner.TEACHER ? member.owner == Owner.STUDENT : member == user || !local) {
                    near.putIfAbsent(other.name(), new Member.Definition(member, other));
                }
            }
        }
        Finding finding = Finding.error(Kind.LINK, shown + " is not defined");
        Optional<String> nearest = Spelling.nearest(symbol, near.keySet());
        if (user.owner == Owner.TEACHER) {
            return nearest.isPresent()
                    ? finding.at(
                                    requireNonNull(near.get(nearest.get()))
                                            .name()
                                            .span(),
                                    "this label is spelt differently")
                            .note(use, "the exercise uses it here")
                            .help("name it `" + symbol + "`")
                    : missingFromStudent(finding, symbol, use);
        }
        return finding.at(use, "no listing and no library has it").help(advice(user, symbol, near.keySet()));
    }

    private Finding missingFromStudent(Finding finding, String symbol, Span use) {
        for (Member member : members) {
            if (member.owner == Owner.STUDENT) {
                return finding.at(Span.ofLine(member.file.source, 1), "this listing should define it")
                        .note(use, "the exercise uses it here")
                        .help("add the label `" + symbol + ":`, and make it global");
            }
        }
        return finding.at(use, "no listing and no library has it");
    }

    private String advice(Member user, String symbol, Set<String> defined) {
        if (Reg.named(symbol) != null && user.file.dialect() == Dialect.ATT) {
            return "write `%" + symbol + "` for the register";
        }
        List<String> names = new ArrayList<>(defined);
        names.addAll(library.names());
        if (user.file.dialect() == Dialect.INTEL) {
            names.addAll(defined.size(), Reg.names());
        }
        if (SourceName.isDemangled(symbol)) {
            names.replaceAll(library::demangle);
        }
        Optional<String> nearest = Spelling.nearest(symbol, names);
        if (nearest.isEmpty()) {
            return "define it, or check its spelling";
        }
        String source = library.demangle(nearest.get());
        return "did you mean `" + nearest.get() + "`"
                + (source.equals(nearest.get()) ? "" : ", which is `" + source + "`") + "?";
    }

    private String platform(String symbol) {
        int at = symbol.indexOf('@');
        String bare = at < 0 ? symbol : symbol.substring(symbol.startsWith("_") ? 1 : 0, at);
        if (WIN32.contains(' ' + bare + ' ') || symbol.startsWith("__imp_")) {
            return "Windows (Win32) code";
        }
        boolean underscored = symbol.startsWith("_")
                && !symbol.startsWith("_Z")
                && library.resolve(symbol.substring(1)).isPresent();
        return underscored || symbol.equals("___error") ? "macOS (Mach-O) naming" : "";
    }
}
