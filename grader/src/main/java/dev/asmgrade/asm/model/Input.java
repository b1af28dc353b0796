package dev.asmgrade.asm.model;

import dev.asmgrade.source.FileSet;
import dev.asmgrade.source.SourceFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines still to read: a stack of files, macro bodies and repetitions, so that nesting needs no recursion. */
public final class Input {
    /** Lines that are read one or more times. A dialect overrides what it needs. */
    public static class Frame {
        private final List<Line> lines;
        private final long rounds;
        private long round;
        private int next;

        public Frame(List<Line> lines, long rounds) {
            this.lines = lines;
            this.rounds = lines.isEmpty() ? 0 : rounds;
        }

        /** The line as it reads in a round, counted from 0. */
        protected Line expand(Line line, long number) {
            return line;
        }
    }

    private final Deque<Frame> frames = new ArrayDeque<>();
    private final FileSet files;
    private final SourceFile listing;
    private long lines;
    private long characters;

    public Input(SourceFile listing, FileSet files) {
        this.listing = listing;
        this.files = files;
    }

    public void push(Frame frame) {
        Limit.NESTING.check(frames.size());
        Limit.LINES.check(frame.rounds > Limit.LINES.most() ? frame.rounds : 0);
        frames.push(frame);
    }

    /** The open frames, innermost first. */
    public Iterable<Frame> frames() {
        return frames;
    }

    /** Skips what is left of a frame and of those inside it. */
    public void leave(Frame frame) {
        while (frames.contains(frame)) {
            frames.pop();
        }
    }

    public @Nullable Line next() {
        for (Frame frame = frames.peek(); frame != null; frame = frames.peek()) {
            if (frame.next == frame.lines.size()) {
                frame.next = 0;
                frame.round++;
            }
            if (frame.round < frame.rounds) {
                Line line = frame.expand(frame.lines.get(frame.next++), frame.round);
                Limit.LINES.check(++lines);
                spend(line.text().length());
                return line;
            }
            frames.pop();
        }
        return null;
    }

    /** Counts text that a macro made. */
    public void spend(long count) {
        characters += count;
        Limit.TEXT.check(characters);
    }

    /** The lines of an included file. */
    public List<Line> include(String path, Cursor at, int start) {
        String name = locate(path, at, start);
        SourceFile file = SourceFile.decode(name, files.read(name).orElseThrow());
        spend(file.text().length());
        return Line.of(file, at.line().span());
    }

    public byte[] read(String path, Cursor at, int start) {
        byte[] bytes = files.read(locate(path, at, start)).orElseThrow();
        spend(bytes.length);
        return bytes;
    }

    /** Tries the path beside the including file, then as it is, then by ever fewer of its trailing parts. */
    private @Nullable String search(String path, Cursor at) {
        SourceFile from = at.line().file();
        String folder =
                from == listing ? "" : from.name().substring(0, from.name().lastIndexOf('/') + 1);
        String beside = normalise(folder + path);
        if (!beside.isEmpty() && files.read(beside).isPresent()) {
            return beside;
        }
        String whole = normalise(path);
        for (String tail = whole; !tail.isEmpty(); ) {
            // A file that asks for its namesake in another folder does not mean itself.
            boolean itself = !tail.equals(whole) && ('/' + from.name()).endsWith('/' + tail);
            if (!itself && files.read(tail).isPresent()) {
                return tail;
            }
            tail = tail.indexOf('/') < 0 ? "" : tail.substring(tail.indexOf('/') + 1);
        }
        return null;
    }

    public boolean exists(String path, Cursor at) {
        return search(path, at) != null;
    }

    private String locate(String path, Cursor at, int start) {
        String found = search(path, at);
        if (found != null) {
            return found;
        }
        throw at.error(start, "cannot find the file `" + path + "`", "no such file")
                .help("a listing can include only the files handed in with it and those that the exercise offers");
    }

    private static String normalise(String path) {
        Deque<String> parts = new ArrayDeque<>();
        for (String part : path.replace('\\', '/').split("/")) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }
}
