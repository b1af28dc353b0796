package dev.asmgrade.junit;

import dev.asmgrade.exercise.Yaml;
import dev.asmgrade.exercise.YamlWriter;
import dev.asmgrade.result.CaseResult;

/** A call or a program with its inputs. It runs when {@link Asmgrade#assertThat} asserts something of it. */
public final class Run {
    private final Listing listing;
    private final Yaml.Mapping test;

    Run(Listing listing, Yaml.Mapping test) {
        this.listing = listing;
        this.test = test;
    }

    /** A copy with one more key of {@code given}: {@code given("stdin", "3 4\n")}, {@code given("fail_allocation", 1)}. */
    public Run given(String key, Object value) {
        return new Run(listing, test.with("given", test.mapping("given").with(key, JavaValues.yaml(value))));
    }

    CaseResult expecting(Yaml.Mapping expect) {
        return listing.grade(test.with("expect", expect));
    }

    @Override
    public String toString() {
        return YamlWriter.flow(test);
    }
}
