// A program's own operator new sees what the library allocates for strings and exceptions, and can refuse it.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>
#include <string>

static bool refuse;
static void *volatile sink;
__attribute__((noinline)) void *operator new(std::size_t size) {
    if (refuse) throw std::bad_alloc();
    printf("new(%zu) ", size);
    return malloc(size);
}
__attribute__((noinline)) void operator delete(void *block) noexcept { printf("delete "); free(block); }

int main() {
    delete[] (char *)(sink = new char[5]);
    operator delete(sink = operator new(7, std::nothrow), std::nothrow);
    std::string text(40, 'x');
    text += text;
    text.push_back('y');
    try { throw std::logic_error("why"); } catch (const std::exception &e) { puts(e.what()); }
    refuse = true;
    try { text.append(500, 'z'); } catch (const std::bad_alloc &e) { printf("%s %zu\n", e.what(), text.size()); }
}
