package dev.asmgrade.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.asmgrade.result.Trace;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.SourceFile;
import dev.asmgrade.source.Span;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The single-step page: one file, which holds its script, its styles and the record. */
public final class TracePage {
    /** Past this much text in all, only the lines around those that ran are shown. */
    private static final int MAX_SOURCE = 150_000;

    private static final int MAX_LINE = 120;

    private TracePage() {}

    /** Whether a text is such a page, and so may be replaced. */
    public static boolean isOne(String text) {
        return text.contains("<meta name=\"generator\" content=\"asmgrade\">");
    }

    public static String of(Trace trace) {
        Map<SourceFile, SortedSet<Integer>> ran = new LinkedHashMap<>();
        Stream.concat(
                        trace.steps().stream().map(Trace.Step::span),
                        trace.findings().stream().limit(1).map(Finding::span))
                .filter(Objects::nonNull)
                .forEach(span -> ran.computeIfAbsent(span.file(), file -> new TreeSet<>())
                        .add(span.line()));
        List<SourceFile> files = List.copyOf(ran.keySet());
        boolean whole = files.stream().mapToLong(file -> file.text().length()).sum() <= MAX_SOURCE;
        String record = Json.object(json -> {
            json.writeStringField("title", FindingText.oneLine(trace.title()));
            json.writeStringField("caseName", FindingText.oneLine(trace.caseName()));
            Json.strings(
                    json,
                    "inputs",
                    trace.inputs().stream().map(FindingText::oneLine).toList());
            json.writeNumberField("word", trace.arch().wordSize());
            json.writeNumberField("mistake", trace.mistake());
            Json.objects(json, "findings", trace.findings().stream().limit(1).toList(), finding -> {
                json.writeStringField("severity", finding.severity().id());
                json.writeStringField("text", shortened(FindingText.of(finding, Style.PLAIN), files));
                place(json, files, finding.span());
            });
            Json.objects(json, "files", files, file -> {
                json.writeStringField("name", FindingText.oneLine(file.baseName()));
                Json.objects(
                        json,
                        "lines",
                        Excerpt.of(file, requireNonNull(ran.get(file)), whole ? Integer.MAX_VALUE : 1, MAX_LINE),
                        line -> {
                            json.writeNumberField("number", line.number());
                            json.writeStringField("text", line.text());
                        });
            });
            Json.objects(json, "regions", trace.regions(), region -> region(json, region));
            Json.objects(json, "calls", trace.calls(), call -> {
                json.writeNumberField("depth", call.depth());
                json.writeStringField("text", FindingText.oneLine(call.text()));
                json.writeStringField("ending", call.ending());
                json.writeBooleanField("library", call.inLibrary());
                json.writeNumberField("start", call.start());
                json.writeNumberField("end", call.end());
            });
            Json.objects(json, "steps", trace.steps(), step -> step(json, files, step));
        });
        return Html.resource("trace.html").replace("%RECORD%", Html.embedded(record));
    }

    /** A panel has no room for folders. */
    private static String shortened(String text, List<SourceFile> files) {
        String shorter = text;
        for (SourceFile file : files) {
            shorter =
                    shorter.replace(FindingText.oneLine(file.name()) + ":", FindingText.oneLine(file.baseName()) + ":");
        }
        return shorter;
    }

    private static void step(JsonGenerator json, List<SourceFile> files, Trace.Step step) throws IOException {
        json.writeNumberField("n", step.number());
        json.writeNumberField("depth", step.depth());
        place(json, files, step.span());
        if (step.action() != Trace.Action.INSTRUCTION) {
            json.writeStringField("action", step.action().name().toLowerCase(Locale.ROOT));
        }
        if (!step.text().isEmpty()) {
            json.writeStringField("text", FindingText.oneLine(step.text()));
        }
        if (step.leftOut() > 0) {
            json.writeNumberField("leftOut", step.leftOut());
        }
        json.writeObjectFieldStart("set");
        for (Trace.Change change : step.changes()) {
            json.writeStringField(change.place(), change.value());
        }
        json.writeEndObject();
    }

    private static void region(JsonGenerator json, Trace.Region region) throws IOException {
        json.writeNumberField("address", region.address());
        json.writeNumberField("size", region.size());
        json.writeStringField("label", FindingText.oneLine(region.label()));
        json.writeBooleanField("heap", region.onHeap());
        json.writeBooleanField("freed", region.freed());
        Json.objects(json, "fields", region.fields(), field -> {
            json.writeStringField("name", field.name());
            json.writeNumberField("offset", field.offset());
            json.writeNumberField("size", field.size());
            json.writeStringField("form", field.form());
        });
    }

    private static void place(JsonGenerator json, List<SourceFile> files, @Nullable Span span) throws IOException {
        if (span != null) {
            json.writeNumberField("file", files.indexOf(span.file()));
            json.writeNumberField("line", span.line());
        }
    }
}
