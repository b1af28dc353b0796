// Objects born and destroyed: the forms of new, failure, exceptions, casts and statics.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <new>
#include <stdexcept>
#include <typeinfo>

static int budget = 100;
struct Part {
    int id;
    Part() : id(budget) { if (budget-- == 0) throw id; printf("+%d ", id); }
    ~Part() { printf("-%d/%d ", id, std::uncaught_exceptions()); }
};
struct alignas(64) Wide { Part part; };
struct Pool {};
void *operator new(std::size_t size, Pool &) { return malloc(size); }
void operator delete(void *block, Pool &) { printf("pool "); free(block); }

struct Base { virtual ~Base() { printf("~Base "); } };
struct Left : virtual Base { int left = 1; };
struct Right : virtual Base { int right = 2; };
struct Both : Left, Right { ~Both() { printf("~Both "); } };
struct Custom : std::runtime_error { Custom() : std::runtime_error("custom") {} };
struct Odd : std::exception { const char *what() const noexcept override { return "odd"; } };

template <class F> static void attempt(F action) {
    try { action(); }
    catch (const std::exception &e) { printf("%s: %s", typeid(e).name(), e.what()); }
    catch (int n) { printf("int %d", n); }
    catch (const char *text) { printf("%s", text); }
    catch (Right &right) { printf("right %d ", right.right); }
    catch (...) { printf("other"); }
    puts("");
    budget = 100;
}
static Part &single() { static Part part; return part; }
static void *volatile sink;
static volatile std::size_t huge = SIZE_MAX - 4096;

int main() {
    attempt([] { delete[] new Part[3]; delete[] new Wide[2]; delete new (std::nothrow) Wide; });
    attempt([] { budget = 2; sink = new Part[5]; });
    attempt([] { budget = 0; Pool pool; sink = new (pool) Part; });
    attempt([] { budget = 0; sink = new (std::nothrow) Part; });
    attempt([] { sink = operator new(huge); });
    attempt([] { sink = operator new[](huge, std::nothrow); printf("%p", sink); });
    attempt([] { std::set_new_handler([] { printf("handler "); std::set_new_handler(nullptr); }); sink = new char[huge]; });
    attempt([] { budget = 0; single(); });
    attempt([] { single(); single(); });
    attempt([] { Part local; try { throw Custom(); } catch (std::exception &) { Part inner; throw; } });
    attempt([] { try { throw Odd(); } catch (Odd copy) { try { throw 1.5; } catch (double d) { printf("%g ", d); } throw; } });
    attempt([] { throw Both(); });
    attempt([] { throw "text"; });
    attempt([] { throw 1L; });
    attempt([] { std::exception_ptr kept; try { throw std::out_of_range("kept"); } catch (...) { kept = std::current_exception(); }
                 std::rethrow_exception(kept); });
    attempt([] { try { try { throw 4; } catch (...) { std::throw_with_nested(Odd()); } }
                 catch (std::exception &e) { std::rethrow_if_nested(e); } });
    attempt([] { Left *left = new Both; Base *base = left;
                 printf("%d %d ", dynamic_cast<Right *>(left)->right, dynamic_cast<void *>(base) == dynamic_cast<Both *>(base));
                 char *name = abi::__cxa_demangle(typeid(*base).name(), nullptr, nullptr, nullptr);
                 printf("%s ", name); free(name); delete base; });
    attempt([] { Left left; Base &base = left; sink = &dynamic_cast<Right &>(base); });
    attempt([] { Base *volatile none = nullptr; puts(typeid(*none).name()); });
    std::set_terminate([] { puts("terminate"); exit(9); });
    []() noexcept { budget = 0; Part part; }();
}
