package dev.asmgrade.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.asmgrade.result.Points;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;

/** Writes JSON through Jackson's streaming generator. */
final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    interface Item<T> {
        void write(T item) throws IOException;
    }

    private Json() {}

    /** One object, on one line. */
    static String object(Fields fields) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    static <T> void objects(JsonGenerator json, String name, List<T> items, Item<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    static void strings(JsonGenerator json, String name, List<String> items) throws IOException {
        json.writeFieldName(name);
        json.writeArray(items.toArray(new String[0]), 0, items.size());
    }

    static void points(JsonGenerator json, String name, BigDecimal points) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(Points.text(points));
    }
}
