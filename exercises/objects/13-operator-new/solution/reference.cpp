#include <cstdlib>
#include <new>

long blocks_out;

void *operator new(std::size_t size) {
    if (size == 0) size = 1;
    for (;;) {
        if (void *block = malloc(size)) {
            blocks_out++;
            return block;
        }
        std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
}

void operator delete(void *block) noexcept {
    if (block == nullptr) return;
    blocks_out--;
    free(block);
}
