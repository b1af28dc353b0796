package course;

import static dev.asmgrade.junit.Asmgrade.assertThat;

import dev.asmgrade.junit.Listing;
import org.junit.jupiter.api.Test;

/** Assertions in Java, on the declarations and the support of an exercise. */
class PointTest {
    record Point(int x, int y) {}

    private final Listing listing = Listing.of("new-point/solution/point.s").in("new-point");

    @Test
    void allocatesThenConstructs() {
        assertThat(listing.call("make_point", 3, 4))
                .returns(new Point(3, 4))
                .calls("operator new(8) -> $p", "Point::Point($p, 3, 4)")
                .hasRegister("rax", "$p")
                .leavesBlocks("{at: $p, by: new, size: 8}");
    }

    @Test
    void letsBadAllocThrough() {
        assertThat(listing.call("make_point", 3, 4).given("fail_allocation", 1))
                .throwsException("std::bad_alloc")
                .calls("not Point::Point");
    }
}
