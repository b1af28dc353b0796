#include <new>

char *spare;

extern "C" void out_of_memory() {
    if (spare != nullptr) {
        delete[] spare;
        spare = nullptr;
    } else {
        std::set_new_handler(nullptr);
    }
}

extern "C" std::new_handler keep_spare(std::size_t size) {
    spare = new char[size];
    return std::set_new_handler(out_of_memory);
}
