#include <new>

struct Probe { long depth, readings; Probe(long depth) noexcept; };

extern "C" Probe *try_probe(long depth) { return new (std::nothrow) Probe(depth); }
extern "C" char *try_zeros(std::size_t size) { return new (std::nothrow) char[size](); }
