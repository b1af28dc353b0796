package course;

import static dev.asmgrade.junit.Asmgrade.assertThat;

import dev.asmgrade.junit.Graded;
import dev.asmgrade.junit.GradesClass;
import dev.asmgrade.junit.Listing;

/** Grades the sample class with Java tests. The gradebooks go to target/results. */
@GradesClass(
        name = "clamp",
        listing = "clamp.s",
        submissions = "../fixtures/submissions",
        roster = "../fixtures/roster.csv")
class ClampClassTest {
    private static final String PROTOTYPE = "int clamp(int value, int low, int high);";

    @Graded
    void keepsAValueInRange(Listing listing) {
        assertThat(listing.declare(PROTOTYPE).call("clamp", 7, 1, 10)).returns(7);
    }

    @Graded(points = 2, hidden = true)
    void agreesWithJava(Listing listing) {
        for (int value = -6; value <= 6; value += 3) {
            assertThat(listing.declare(PROTOTYPE).call("clamp", value, -4, 5))
                    .returns(Math.max(-4, Math.min(5, value)));
        }
    }
}
