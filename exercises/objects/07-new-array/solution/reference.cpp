#include <cstddef>

struct Lamp { long serial, hours; Lamp() noexcept; ~Lamp(); };

extern "C" Lamp *make_lamps(size_t count) { return new Lamp[count]; }
extern "C" int *make_levels(size_t count) { return new int[count]; }
