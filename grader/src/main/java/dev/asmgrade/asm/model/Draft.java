package dev.asmgrade.asm.model;

import java.util.NavigableMap;
import java.util.TreeMap;

/** A section while it is written. */
public final class Draft {
    final String name;
    final String group;
    final Traits traits;
    final NavigableMap<Long, Part> parts = new TreeMap<>();
    long alignment = 1;
    long size;
    boolean laidOut;
    boolean hasCode;
    /** Its place among the sections of the object code. */
    int index = -1;

    Draft(String name, String group, Traits traits) {
        this.name = name;
        this.group = group;
        this.traits = traits;
    }

    public Traits traits() {
        return traits;
    }

    public boolean isDebugInformation() {
        return !traits.loaded() && name.startsWith(".debug");
    }

    public void alignTo(long bytes) {
        Limit.IMAGE.check(bytes);
        alignment = Math.max(alignment, bytes);
    }

    /** The subsection with this number. */
    public Part part(long number) {
        Part part = parts.get(number);
        if (part == null) {
            Limit.SECTIONS.check(parts.size());
            part = new Part(this);
            parts.put(number, part);
        }
        return part;
    }
}
