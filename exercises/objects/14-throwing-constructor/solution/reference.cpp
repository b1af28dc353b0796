#include <new>

struct Socket { long port, sent; Socket(long port); Socket(); ~Socket(); };
struct Pool;
void *operator new(std::size_t size, Pool *pool);
void operator delete(void *block, Pool *pool) noexcept;

extern "C" Socket *try_open(long port) { return new (std::nothrow) Socket(port); }
extern "C" Socket *open_one(long port) { return new Socket(port); }
extern "C" Socket *open_in(Pool *pool, long port) { return new (pool) Socket(port); }
extern "C" Socket *open_many(std::size_t count) { return new Socket[count]; }
