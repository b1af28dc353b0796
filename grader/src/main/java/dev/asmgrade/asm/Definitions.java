package dev.asmgrade.asm;

import static java.util.Objects.requireNonNull;

import dev.asmgrade.asm.Member.Definition;
import dev.asmgrade.asm.model.ObjectCode.Name;
import dev.asmgrade.image.Externals;
import dev.asmgrade.image.Symbol;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Decides which definition each name means. */
final class Definitions {
    /** Each listing keeps its own, since a call of the teacher's copy would have to obey the calling convention. */
    private static final String THUNK = "__x86.get_pc_thunk.";

    private record Spelt(SourceName name, Definition definition) {}

    /** The student's strong definitions that took the place of one of the teacher's. */
    final List<Definition> overriding = new ArrayList<>();

    private final List<Member> members;
    private final Externals library;
    private final List<Finding> findings;
    private final Map<String, Definition> globals = new HashMap<>();
    /** The labels of listings that export nothing. */
    private final Map<String, Definition> offered = new HashMap<>();

    private boolean anyDemangled;
    private @Nullable Map<String, List<Spelt>> bySourceName;

    /** @param members the teacher's first */
    Definitions(List<Member> members, Externals library, List<Finding> findings) {
        this.members = members;
        this.library = library;
        this.findings = findings;
        discardRepeatedGroups();
        for (Member member : members) {
            for (Name name : member.code.symbols()) {
                if (!member.keeps(name.section()) || name.name().startsWith(THUNK)) {
                    continue;
                }
                Definition definition = new Definition(member, name);
                if (name.binding() != Symbol.Binding.LOCAL) {
                    add(definition);
                } else if (!member.file.exports && name.isListed()) {
                    offered.putIfAbsent(name.name(), definition);
                } else {
                    continue;
                }

                anyDemangled |= SourceName.isDemangled(name.name());
            }
        }
    }

    private void discardRepeatedGroups() {
        Map<String, Member> keepers = new HashMap<>();
        for (Member member : members) {
            for (int i = 0; i < member.addresses.length; i++) {
                String group = member.code.sections().get(i).group();
                if (!group.isEmpty() && !group.startsWith(THUNK)) {
                    Member keeper = keepers.putIfAbsent(group, member);
                    member.addresses[i] = keeper == null || keeper == member ? 0 : Member.DISCARDED;
                }
            }
        }
    }

    private static int strength(Name name) {
        return name.binding() == Symbol.Binding.WEAK ? 0 : name.common() ? 1 : 2;
    }

    private void add(Definition later) {
        Name name = later.name();
        Definition earlier = globals.putIfAbsent(name.name(), later);
        if (earlier == null) {
            return;
        }
        boolean overrides = strength(name) == 2 && earlier.member().owner != later.member().owner;
        boolean larger = name.common()
                && earlier.name().common()
                && name.size() > earlier.name().size();
        if (overrides || larger || strength(name) > strength(earlier.name())) {
            globals.put(name.name(), later);
            if (overrides && !earlier.name().common()) {
                overriding.add(later);
            }
        } else if (strength(name) == 2) {
            findings.add(Finding.error(Kind.LINK, "`" + library.demangle(name.name()) + "` is defined in two listings")
                    .at(name.span(), "defined again here")
                    .note(earlier.name().span(), "first defined here")
                    .help("keep one, or make only one of them global"));
        }
    }

    /** Whether this is the definition that its name means to every listing. */
    boolean prevails(Definition definition) {
        Definition chosen = globals.get(definition.name().name());
        return chosen == null
                || chosen.name() == definition.name()
                || definition.name().binding() == Symbol.Binding.LOCAL;
    }

    /** The program's definition for one of a member's symbols, if it has one. */
    @Nullable
    Definition find(Member member, Name name) {
        String text = name.name();
        if (member.keeps(name.section()) && (name.binding() == Symbol.Binding.LOCAL || text.startsWith(THUNK))) {
            return new Definition(member, name);
        }
        Definition found = globals.get(text);
        if (found == null && (SourceName.isDemangled(text) || (anyDemangled && text.startsWith("_Z")))) {
            found = findBySourceName(member, text);
        }
        if (found != null) {
            return found;
        }
        found = offered.get(text);
        // A label such as `exit:` that the listing only jumps to is no replacement for the library's function.
        return found != null && found.name().jumpedTo() && library.resolve(text).isPresent() ? null : found;
    }

    private @Nullable Definition findBySourceName(Member member, String text) {
        if (bySourceName == null) {
            bySourceName = new HashMap<>();
            for (Member each : members) {
                for (Name name : each.code.symbols()) {
                    boolean cxx = name.name().startsWith("_Z") || SourceName.isDemangled(name.name());
                    Definition definition = new Definition(each, name);
                    if (cxx && each.keeps(name.section()) && prevails(definition)) {
                        SourceName spelling = SourceName.of(name.name(), library);
                        bySourceName.putIfAbsent(spelling.text(), new ArrayList<>());
                        requireNonNull(bySourceName.get(spelling.text())).add(new Spelt(spelling, definition));
                    }
                }
            }
        }
        SourceName wanted = SourceName.of(text, library);
        Definition best = null;
        int bestFit = 0;
        for (Spelt candidate : bySourceName.getOrDefault(wanted.text(), List.of())) {
            Definition definition = candidate.definition();
            boolean visible = definition.member() == member
                    || !definition.member().file.exports
                    || definition.name().binding() != Symbol.Binding.LOCAL;
            boolean comparable = SourceName.isDemangled(text)
                    || SourceName.isDemangled(definition.name().name());
            int fit = visible && comparable ? wanted.fit(candidate.name()) : 0;
            if (fit > bestFit) {
                best = definition;
                bestFit = fit;
            }
        }
        return best;
    }

    /** The library's address for a name in either spelling. */
    OptionalLong findInLibrary(String text) {
        if (!SourceName.isDemangled(text)) {
            return library.resolve(text);
        }
        SourceName wanted = SourceName.of(text, library);
        String start = text.startsWith("operator new") ? "_Zn" : text.startsWith("operator delete") ? "_Zd" : "_Z";
        String best = null;
        int bestFit = 0;
        for (String symbol : library.names()) {
            SourceName candidate = symbol.startsWith(start) ? SourceName.of(symbol, library) : null;
            int fit = candidate != null && candidate.text().equals(wanted.text()) ? wanted.fit(candidate) : 0;
            if (fit > bestFit) {
                best = symbol;
                bestFit = fit;
            }
            if (bestFit == 3) {
                break;
            }
        }
        return best == null ? OptionalLong.empty() : library.resolve(best);
    }
}
