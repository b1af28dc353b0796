// std::string: the members that libstdc++ holds out of line.
#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>
using namespace std;

static void show(const string &s) { printf("[%s] %zu\n", s.c_str(), s.size()); }
template <class F> static void refused(F action) {
    try { action(); } catch (const exception &e) { puts(e.what()); }
}

int main(int argc, char **) {
    string empty, small("short"), large("a string that needs the heap"), filled(20, '-'), part(large, 2, 6);
    string copy = large, moved = std::move(copy), range(large.begin() + 2, large.end()), listed{'a', 'b'};
    string counted("counted", 5), tail(large, 20);
    for (const string &s : {empty, small, large, filled, part, copy, moved, range, listed, counted, tail}) show(s);
    printf("%zu %zu %d\n", small.capacity(), large.capacity(), empty.empty());
    small += " and"; small += ' '; small += large; small.append(3, '!').append("xyz", 2).append(large, 0, 1);
    small.push_back('?'); show(small); small.pop_back();
    small.insert(0, "<<").insert(2, 2, '_').insert(4, part).erase(10, 4).replace(0, 2, "[[[").replace(3, 1, part); show(small);
    small.insert(small.begin(), '^'); small.erase(small.begin() + 1); small.erase(small.begin() + 3, small.end() - 3); show(small);
    small.append(small); small.insert(2, small); small.replace(1, 3, small.c_str() + 2, 9); show(small);
    small.replace(small.begin(), small.begin() + 2, "it"); small.replace(0, 1, 3, 'r'); show(small);
    small = "again"; show(small); small = large; show(small); small = 'c'; show(small); small = string("temporary"); show(small);
    small.assign(4, 'z'); show(small); small.assign(large, 2, 3); show(small); small.assign("abc"); small.swap(large); show(small); show(large);
    swap(small, large); small.resize(5, '.'); show(small); small.resize(2); small.reserve(100); show(small);
    small.shrink_to_fit(); printf("%zu\n", small.capacity()); small.clear(); show(small);
    show(large.substr(2) + "+" + part + '/' + to_string(-15) + to_string(2.5) + to_string(7ul)); show("pre" + part); show('c' + part);
    printf("%d %d %d %d\n", (int)large.find("th"), (int)large.find('z'), (int)large.rfind("th"), (int)large.rfind('a', 10));
    printf("%d %d %d %d %d\n", (int)large.find_first_of("xt"), (int)large.find_last_of(part), (int)large.find_first_not_of("a "),
           (int)large.find_last_not_of('p'), (int)large.find(part, 1));
    printf("%d %d %d %d %d\n", large == moved, large < part, part != "string", part.compare("strong") < 0, large.compare(2, 6, part));
    printf("%c%c%c%c %d %ld %g\n", large[0], large.at(2), large.front(), large.back(), stoi("12x"), stol("ff", nullptr, 16), stod("1.5"));
    reverse(large.begin(), large.end()); show(string(large.rbegin(), large.rend()));
    char buffer[8] = ""; large.copy(buffer, 4, 1); puts(buffer);
    printf("%zu %zu\n", hash<string>()(large), hash<string>()("abc"));
    refused([&] { large.at(99); }); refused([&] { (void)large.substr(99); }); refused([&] { large.erase(99); });
    refused([&] { large.insert(99, "x"); }); refused([&] { stoi("x"); }); refused([&] { large.reserve(-argc); });
    refused([&] { throw runtime_error(part + " failed"); });
    string grown;
    for (int i = 0; i < 300; i++) grown += char('a' + i % 26);
    printf("%zu %zu\n", grown.length(), grown.capacity());
}
