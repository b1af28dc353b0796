package dev.asmgrade.report;

import dev.asmgrade.result.Points;
import dev.asmgrade.result.Row;
import dev.asmgrade.result.Status;
import dev.asmgrade.result.Student;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A {@link Row} as one CSV record, with nothing lost: what a shard hands to {@code merge}. */
public final class RowCodec {
    public static final CSVFormat FORMAT = CSVFormat.DEFAULT;

    private RowCodec() {}

    public static String write(Row row) {
        Student student = row.student();
        List<Object> cells = new ArrayList<>(List.of(
                student.id(),
                student.name(),
                student.platform(),
                student.platformId(),
                student.unlisted(),
                row.marks().size()));
        for (Row.Mark mark : row.marks()) {
            cells.addAll(List.of(
                    mark.exercise(),
                    mark.status(),
                    Points.text(mark.score()),
                    mark.maxScore(),
                    mark.files().size()));
            cells.addAll(mark.files());
            cells.addAll(List.of(mark.overridden(), mark.note(), mark.cases().size()));
            mark.cases()
                    .forEach(test -> cells.addAll(List.of(
                            test.name(),
                            test.status(),
                            test.maxScore(),
                            test.steps(),
                            test.kind(),
                            test.file(),
                            test.line(),
                            test.message())));
        }
        return Gradebooks.line(FORMAT, cells.stream().map(Object::toString).toList());
    }

    public static Row read(CSVRecord record) {
        Iterator<String> in = record.iterator();
        Student student = new Student(
                in.next(), in.next(), Student.Platform.valueOf(in.next()), in.next(), Boolean.parseBoolean(in.next()));
        return new Row(
                student,
                list(
                        in,
                        () -> new Row.Mark(
                                in.next(),
                                Status.valueOf(in.next()),
                                score(in.next()),
                                new BigDecimal(in.next()),
                                list(in, in::next),
                                Boolean.parseBoolean(in.next()),
                                in.next(),
                                list(
                                        in,
                                        () -> new Row.CaseLine(
                                                in.next(),
                                                Status.valueOf(in.next()),
                                                new BigDecimal(in.next()),
                                                Long.parseLong(in.next()),
                                                in.next(),
                                                in.next(),
                                                Integer.parseInt(in.next()),
                                                in.next())))));
    }

    private static @Nullable BigDecimal score(String cell) {
        return cell.isEmpty() ? null : new BigDecimal(cell);
    }

    private static <T> List<T> list(Iterator<String> in, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = Integer.parseInt(in.next()); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }
}
