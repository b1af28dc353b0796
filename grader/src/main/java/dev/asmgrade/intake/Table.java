package dev.asmgrade.intake;

import dev.asmgrade.source.InputException;
import dev.asmgrade.source.LocalFiles;
import dev.asmgrade.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * A CSV file as a spreadsheet saves it: with commas, semicolons or tabs, and perhaps a title and blank rows.
 *
 * @param header the first row that has the wanted columns
 */
public record Table(String file, char delimiter, List<String> header, List<Line> lines) {
    /** {@code number} is the line of the file, for messages. */
    public record Line(long number, List<String> cells) {
        /** Empty for a column that is not there. */
        public String cell(int column) {
            return column < 0 || column >= cells.size() ? "" : cells.get(column);
        }
    }

    /** {@code isHeader} is given a row's cells as {@link #key}s; {@code columns} says in words what it wants. */
    public static Table read(Path path, Predicate<List<String>> isHeader, String columns) {
        SourceFile file = LocalFiles.source(path);
        if (file.text().startsWith("PK\3\4")) {
            throw new InputException("`" + path + "` is a workbook; save it as CSV UTF-8");
        }
        Table best = null;
        String fault = "no row of it has " + columns;
        for (char delimiter : new char[] {',', ';', '\t', '|'}) {
            try {
                Table table = parse(file, delimiter, isHeader);
                best = table != null && (best == null || table.header.size() > best.header.size()) ? table : best;
            } catch (IOException | UncheckedIOException e) {
                fault = "it is not valid CSV: "
                        + Objects.requireNonNullElse(e.getCause(), e).getMessage();
            }
        }
        if (best == null) {
            throw new InputException("cannot read `" + path + "`: " + fault);
        }
        return best;
    }

    private static @Nullable Table parse(SourceFile file, char delimiter, Predicate<List<String>> isHeader)
            throws IOException {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        List<String> header = null;
        List<Line> lines = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(file.text(), format)) {
            for (CSVRecord record : parser) {
                List<String> cells = record.stream()
                        .map(cell -> Normalizer.normalize(cell, Normalizer.Form.NFC)
                                .replace('\u00a0', ' ')
                                .strip())
                        .toList();
                if (header == null) {
                    header = isHeader.test(cells.stream().map(Table::key).toList()) ? cells : null;
                } else if (!cells.equals(header)
                        && cells.stream().flatMapToInt(String::codePoints).anyMatch(Character::isLetterOrDigit)) {
                    lines.add(new Line(parser.getCurrentLineNumber(), cells));
                }
            }
        }
        return header == null ? null : new Table(file.name(), delimiter, header, lines);
    }

    /** Text without case, accents, spaces or punctuation. */
    static String key(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** The column of the first of these keys that the header has; -1 for none. */
    public int column(List<String> keys) {
        List<String> own = header.stream().map(Table::key).toList();
        return keys.stream()
                .mapToInt(own::indexOf)
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(-1);
    }

    public InputException error(Line line, String message) {
        return new InputException(file + ":" + line.number() + ": " + message);
    }
}
