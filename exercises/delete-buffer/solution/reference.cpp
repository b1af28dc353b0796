#include <cstddef>

struct Buffer { char *bytes; size_t length, capacity; ~Buffer(); };

extern "C" void discard(Buffer *buffer) { delete buffer; }
