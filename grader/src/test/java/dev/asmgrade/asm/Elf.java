package dev.asmgrade.asm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.asm.model.Bytes;
import dev.asmgrade.asm.model.ObjectCode;
import dev.asmgrade.asm.model.Via;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The sections of an object file, with every relocation applied as if {@link #address} had placed the program. */
final class Elf {
    private static final int NOBITS = 8;
    private static final int RELA = 4;
    private static final int REL = 9;
    private static final int ABSOLUTE = 0xfff1;

    /** What a type of relocation writes: so many bytes of the target, plus a mark of how it is reached. */
    private record Effect(int size, boolean relative, Via via) {}

    private final ByteBuffer file;
    private final boolean wide;
    private final int count;

    /** Where each section starts among those of its name. */
    private final int[] starts;

    private final Map<String, byte[]> sections = new HashMap<>();

    private Elf(byte[] bytes) {
        file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        wide = bytes[4] == 2;
        count = file.getShort(wide ? 0x3c : 0x30);
        starts = new int[count];
    }

    /** The loaded sections by name; those of one name are joined. */
    static Map<String, byte[]> sections(byte[] bytes) {
        Elf elf = new Elf(bytes);
        for (int i = 1; i < elf.count; i++) {
            elf.load(i);
        }
        for (int i = 1; i < elf.count; i++) {
            if (elf.type(i) == RELA || elf.type(i) == REL) {
                elf.relocate(i);
            }
        }
        return elf.sections;
    }

    /** A made-up address for a section, or for a symbol that the file does not place. */
    static long address(String name) {
        return name.hashCode() * 0x9e3779b9L & 0x3fffffff;
    }

    /** Tells a reference through the global offset table from a plain one. */
    static long mark(Via via) {
        return via == Via.DIRECT ? 0 : address(via.name());
    }

    private int field(int section, int at32, int at64) {
        return file.getInt(file.getInt(wide ? 0x28 : 0x20) + section * (wide ? 64 : 40) + (wide ? at64 : at32));
    }

    private int type(int section) {
        return field(section, 4, 4);
    }

    private int offset(int section) {
        return field(section, 16, 24);
    }

    private int size(int section) {
        return field(section, 20, 32);
    }

    private int link(int section) {
        return field(section, 24, 40);
    }

    private String name(int section) {
        return string(file.getShort(wide ? 0x3e : 0x32), field(section, 0, 0));
    }

    private String string(int table, int index) {
        int start = offset(table) + index;
        int end = start;
        while (file.get(end) != 0) {
            end++;
        }
        return new String(file.array(), start, end - start, UTF_8);
    }

    private void load(int section) {
        if ((field(section, 8, 8) & 2) != 0 && !name(section).matches("\\.(eh_frame|note.*)")) {
            byte[] before = sections.getOrDefault(name(section), new byte[0]);
            byte[] all = Arrays.copyOf(before, before.length + size(section));
            if (type(section) != NOBITS) {
                file.get(offset(section), all, before.length, size(section));
            }
            starts[section] = before.length;
            sections.put(name(section), all);
        }
    }

    private void relocate(int table) {
        int target = field(table, 28, 44);
        byte[] bytes = sections.get(name(target));
        for (int at = offset(table);
                bytes != null && bytes.length > 0 && at < offset(table) + size(table);
                at += wide ? 24 : 8) {
            int place = starts[target] + file.getInt(at);
            int type = file.getInt(at + (wide ? 8 : 4)) & 0xff;
            Effect effect = wide ? wideEffect(type) : narrowEffect(type);
            long addend = wide ? file.getLong(at + 16) : 0;
            for (int i = 0; !wide && i < effect.size(); i++) {
                addend |= (bytes[place + i] & 0xffL) << 8 * i;
            }
            boolean ofTable = type == (wide ? 26 : 10);
            long symbol = ofTable
                    ? address(ObjectCode.GOT)
                    : symbol(link(table), wide ? file.getInt(at + 12) : file.getInt(at + 4) >>> 8);
            long from = effect.relative() ? address(name(target)) + place : 0;
            Bytes.store(bytes, place, symbol + addend + mark(effect.via()) - from, effect.size());
        }
    }

    private long symbol(int table, int index) {
        int at = offset(table) + index * (wide ? 24 : 16);
        int section = file.getShort(at + (wide ? 6 : 14)) & 0xffff;
        long value = wide ? file.getLong(at + 8) : file.getInt(at + 4);
        if (index == 0 || section == ABSOLUTE) {
            return value;
        }
        return section == 0 || section >= count
                ? address(string(link(table), file.getInt(at)))
                : address(name(section)) + starts[section] + value;
    }

    private static Effect wideEffect(int type) {
        int size = type == 1 || type == 24 || type == 25 || type == 27
                ? 8
                : type == 12 || type == 13 ? 2 : type == 14 || type == 15 ? 1 : 4;
        Via via = switch (type) {
            case 9, 41, 42 -> Via.GOTPCREL;
            case 3, 27 -> Via.GOT;
            case 25 -> Via.GOTOFF;
            default -> Via.DIRECT;
        };
        return new Effect(size, Set.of(2, 4, 9, 13, 15, 24, 26, 41, 42).contains(type), via);
    }

    private static Effect narrowEffect(int type) {
        int size = type == 20 || type == 21 ? 2 : type == 22 || type == 23 ? 1 : 4;
        Via via = type == 3 || type == 43 ? Via.GOT : type == 9 ? Via.GOTOFF : Via.DIRECT;
        return new Effect(size, Set.of(2, 4, 10, 21, 23).contains(type), via);
    }
}
