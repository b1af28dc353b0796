package dev.asmgrade.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.asmgrade.runtime.cxx.CxxName;
import dev.asmgrade.source.Arch;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Every name that the real libc, libm, libgcc and libstdc++ export. It is read only when a name has no model. */
final class ExportList {
    private static final class X64 {
        static final ExportList LIST = new ExportList(Arch.X86_64);
    }

    private static final class X32 {
        static final ExportList LIST = new ExportList(Arch.I386);
    }

    private final List<String> sorted;
    private final List<String> modelledFirst = new ArrayList<>();
    private final Arch arch;

    private ExportList(Arch arch) {
        this.arch = arch;
        String resource = "exports-" + arch.id() + ".txt.gz";
        try (InputStream in = new GZIPInputStream(requireNonNull(ExportList.class.getResourceAsStream(resource)))) {
            sorted = List.of(new String(in.readAllBytes(), ISO_8859_1).split("\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ExportList of(Arch arch) {
        return arch == Arch.X86_64 ? X64.LIST : X32.LIST;
    }

    boolean contains(String symbol) {
        return Collections.binarySearch(sorted, symbol) >= 0;
    }

    /** The names that a misspelling most likely meant come first: the modelled C functions, then C++, then the rest. */
    synchronized List<String> names() {
        if (modelledFirst.isEmpty()) {
            List<String> cxx = new ArrayList<>();
            List<String> rest = new ArrayList<>();
            for (String name : sorted) {
                if (CxxName.isCxx(name)) {
                    cxx.add(name);
                } else {
                    (Catalogue.of(arch).modelled(name) != null ? modelledFirst : rest).add(name);
                }
            }
            modelledFirst.addAll(cxx);
            modelledFirst.addAll(rest);
        }
        return Collections.unmodifiableList(modelledFirst);
    }
}
