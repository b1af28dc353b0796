#include <new>

struct Token { long id, uses; Token(long id) noexcept; Token() noexcept; ~Token(); long use() noexcept; };

extern "C" Token *build_in(char *pool, std::size_t slot, long id) {
    return new (pool + slot * sizeof(Token)) Token(id);
}

extern "C" Token *build_row(void *place, std::size_t count) { return new (place) Token[count]; }

extern "C" long borrow(long id) {
    void *raw = operator new(sizeof(Token));
    Token *token = new (raw) Token(id);
    long result = token->use();
    token->~Token();
    operator delete(raw);
    return result;
}
