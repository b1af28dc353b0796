#include <stdbool.h>
#include <stddef.h>

struct Cell { struct Cell *below; long value; };
struct Parcel { double width, depth, height; };
enum Unit { LITRES, CUBIC_METRES, GALLONS };

struct Cell *put(struct Cell *top, long value, void *(*allocate)(size_t)) {
    struct Cell *cell = allocate(sizeof *cell);
    *cell = (struct Cell) {top, value};
    return cell;
}

struct Cell *take(struct Cell *top, void (*release)(void *)) {
    struct Cell *below = top->below;
    release(top);
    return below;
}

long fold(const struct Cell *top, long start, long (*combine)(long, long)) {
    for (; top != NULL; top = top->below) start = combine(start, top->value);
    return start;
}

float volume(struct Parcel parcel, enum Unit unit) {
    static const double sizes[] = {1000, 1000000, 4546.09};
    return parcel.width * parcel.depth * parcel.height / sizes[unit];
}

bool is_cube(struct Parcel parcel) { return parcel.width == parcel.depth && parcel.depth == parcel.height; }
