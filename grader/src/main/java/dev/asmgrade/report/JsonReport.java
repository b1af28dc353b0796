package dev.asmgrade.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.asmgrade.result.ExerciseResult;
import dev.asmgrade.result.Status;
import dev.asmgrade.source.Finding;
import dev.asmgrade.source.Span;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What {@code check --format json} prints. */
public final class JsonReport {
    private JsonReport() {}

    public static String of(ExerciseResult result) {
        return Json.object(json -> {
                    json.writeStringField("exercise", result.exercise());
                    json.writeStringField("status", result.status().id());
                    Json.points(json, "score", result.score());
                    Json.points(json, "max_score", result.maxScore());
                    if (result.status() == Status.REVIEW) {
                        Json.points(json, "pending_score", result.pendingScore());
                    }
                    Json.objects(json, "cases", result.cases(), test -> {
                        json.writeStringField("name", test.name());
                        json.writeStringField("status", test.status().id());
                        Json.points(json, "score", test.score());
                        Json.points(json, "max_score", test.maxScore());
                        json.writeNumberField("steps", test.steps());
                        if (test.hidden()) {
                            json.writeBooleanField("hidden", true);
                        }
                        Json.objects(json, "findings", test.findings(), finding -> finding(json, finding));
                    });
                })
                + "\n";
    }

    private static void finding(JsonGenerator json, Finding finding) throws IOException {
        json.writeStringField("kind", finding.kind().id());
        json.writeStringField("severity", finding.severity().id());
        place(json, finding.span());
        json.writeStringField("message", FindingText.oneLine(finding.summary()));
        if (finding.comparison() != null) {
            Json.strings(json, "expected", finding.comparison().expected());
            Json.strings(json, "actual", finding.comparison().actual());
        }
        Json.objects(json, "notes", finding.notes(), note -> {
            place(json, note.span());
            json.writeStringField("message", FindingText.oneLine(note.text()));
        });
        json.writeStringField("help", FindingText.oneLine(finding.help()));
    }

    private static void place(JsonGenerator json, @Nullable Span span) throws IOException {
        if (span != null) {
            json.writeStringField("file", span.file().name());
            json.writeNumberField("line", span.line());
            json.writeNumberField("column", span.column());
        }
    }
}
