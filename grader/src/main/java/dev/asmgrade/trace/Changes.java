package dev.asmgrade.trace;

import dev.asmgrade.result.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The places that a page shows, and which of them have changed since the last step. */
final class Changes {
    private final Map<String, String> values = new HashMap<>();
    private final Set<String> touched = new HashSet<>();
    private List<Trace.Change> pending = new ArrayList<>();

    /** A write counts even when it leaves the same value, since someone may ask who wrote it. */
    void touch(String place) {
        touched.add(place);
    }

    /** An empty value removes the place. */
    void set(String place, String value) {
        String old = Objects.requireNonNullElse(value.isEmpty() ? values.remove(place) : values.put(place, value), "");
        if (!value.equals(old) || (!value.isEmpty() && touched.remove(place))) {
            touched.remove(place);
            pending.add(new Trace.Change(place, value));
        }
    }

    List<Trace.Change> take() {
        List<Trace.Change> taken = pending;
        pending = new ArrayList<>();
        touched.clear();
        return taken;
    }
}
