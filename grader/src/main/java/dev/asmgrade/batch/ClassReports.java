package dev.asmgrade.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.asmgrade.intake.Table;
import dev.asmgrade.report.ClassPage;
import dev.asmgrade.report.ClassSummary;
import dev.asmgrade.report.Gradebooks;
import dev.asmgrade.report.MoodleWorksheet;
import dev.asmgrade.result.Points;
import dev.asmgrade.result.Row;
import dev.asmgrade.result.Status;
import dev.asmgrade.result.Student;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The reports that span the class. Rows must come in the order of their ids. */
final class ClassReports implements AutoCloseable {
    static final String GRADEBOOK = "gradebook.csv";

    private static final String INDEX = "index.html";

    private final ResultsFolder folder;
    private final ClassPage page = new ClassPage();
    private final @Nullable MoodleWorksheet worksheet;
    private final ClassSummary summary = new ClassSummary();
    private final Map<String, Writer> files = new HashMap<>();
    private final Map<String, Table.Line> earlier = new TreeMap<>();
    private List<String> earlierHeader = List.of();
    private final StringBuilder changes = new StringBuilder();

    ClassReports(ResultsFolder folder, @Nullable Path moodleWorksheet) throws IOException {
        this.folder = folder;
        Table moodle = moodleWorksheet == null
                ? null
                : Table.read(moodleWorksheet, cells -> cells.size() >= 3, "the columns of a Moodle grading worksheet");
        this.worksheet = moodle == null
                ? null
                : new MoodleWorksheet(
                        moodle.delimiter(),
                        moodle.header(),
                        moodle.lines().stream().map(Table.Line::cells).toList());
        append(GRADEBOOK, () -> "", "");
        append("details.csv", Gradebooks::detailsHeader, "");
        folder.previous(GRADEBOOK).filter(path -> path.toFile().length() > 0).ifPresent(path -> {
            Table table = Table.read(path, cells -> cells.contains("student"), "a column named student");
            earlierHeader = table.header();
            table.lines().forEach(line -> earlier.put(line.cell(0), line));
        });
    }

    ClassSummary summary() {
        return summary;
    }

    void add(Row row, boolean first) throws IOException {
        append(GRADEBOOK, () -> "", (first ? Gradebooks.gradebookHeader(row) : "") + Gradebooks.gradebook(row));
        append("details.csv", () -> "", Gradebooks.details(row));
        if (row.student().platform() == Student.Platform.CANVAS) {
            append("canvas-import.csv", () -> Gradebooks.canvasHeader(row), Gradebooks.canvas(row));
        }
        if (worksheet != null && !worksheet.enter(row) && row.status() != Status.MISSING) {
            summary.remark(row.student().id() + " is not in the Moodle worksheet");
        }
        summary.add(row);
        append(INDEX, ClassPage::start, page.add(row));
        compare(row);
    }

    void append(String name, Supplier<String> header, String text) throws IOException {
        Writer writer = files.get(name);
        if (writer == null) {
            writer = new BufferedWriter(new OutputStreamWriter(folder.open(name), UTF_8));
            files.put(name, writer);
            writer.write(header.get());
        }
        writer.write(text);
    }

    private void compare(Row row) {
        Table.Line line = earlier.remove(Gradebooks.text(row.student().id()).strip());
        for (Row.Mark mark : row.marks()) {
            int column = earlierHeader.indexOf(Gradebooks.text(mark.exercise()));
            if (line != null && column >= 0 && !line.cell(column).equals(Points.text(mark.score()))) {
                String before = line.cell(column).isEmpty() ? "review" : line.cell(column);
                String now = mark.score() == null ? "review" : Points.text(mark.score());
                summary.changed(row.student().id() + ", " + mark.exercise() + ": " + before + " -> " + now);
                changes.append(
                        ClassSummary.change(List.of(line.cell(0), Gradebooks.text(mark.exercise()), before, now)));
            }
        }
    }

    /** Writes what needs every row, and closes all. */
    void finish() throws IOException {
        append(INDEX, ClassPage::start, page.end());
        if (worksheet != null) {
            append("moodle-worksheet.csv", () -> "", worksheet.text());
        }
        if (!changes.isEmpty()) {
            append(
                    "changes.csv",
                    () -> ClassSummary.change(List.of("student", "exercise", "before", "now")),
                    changes.toString());
        }
        if (!earlier.isEmpty()) {
            summary.remark(earlier.size() + " of the students in the previous gradebook are not in this one, such as "
                    + earlier.keySet().iterator().next());
        }
        close();
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(files.values().toArray(new Writer[0]));
        files.clear();
    }
}
