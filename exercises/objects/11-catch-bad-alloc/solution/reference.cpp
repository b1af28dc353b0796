#include <cstdio>
#include <new>

extern "C" void approve(std::size_t size);

extern "C" char *reserve(std::size_t size) {
    try {
        approve(size);
        return new char[size];
    } catch (const std::bad_alloc &error) {
        puts(error.what());
        return nullptr;
    }
}
