// The containers and smart pointers, whose templates call a few functions of the library.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>
using namespace std;

struct Node {
    int id;
    explicit Node(int id) : id(id) {}
    ~Node() { printf("~%d ", id); }
};
template <class C> static void show(const C &all) {
    for (int each : all) printf("%d ", each);
    puts("");
}

int main() {
    vector<int> numbers;
    for (int i = 0; i < 60; i++) numbers.push_back(i * 37 % 61);
    set<int> tree(numbers.begin(), numbers.end());
    for (int each : numbers) if (each % 3) tree.erase(each);
    show(tree);
    printf("%d %d\n", *tree.rbegin(), *--tree.find(30));
    map<string, int> counts;
    for (const char *word : {"pear", "fig", "pear", "a rather long name of a fruit"}) counts[word]++;
    for (auto &[word, count] : counts) printf("%s=%d ", word.c_str(), count);
    unordered_map<int, int> hashed;
    for (int each : numbers) hashed[each * 7] = each;
    hashed.reserve(500);
    for (auto &entry : hashed) printf("%d ", entry.second);
    printf("%zu\n", hashed.bucket_count());
    list<int> chain{5, 1, 4}, other{9, 8};
    chain.splice(chain.begin(), other); chain.sort(); chain.reverse(); chain.pop_back(); chain.swap(other); show(other);
    deque<int> queue{1, 2}; queue.push_front(0); show(queue);
    try { numbers.at(60); } catch (const out_of_range &e) { puts(e.what()); }
    try { function<void()>()(); } catch (const exception &e) { puts(e.what()); }
    try { optional<int>().value(); } catch (const exception &e) { puts(e.what()); }
    auto unique = make_unique<Node>(1);
    auto shared = make_shared<Node>(2);
    weak_ptr<Node> weak = shared;
    function<int(int)> add = [shared](int n) { return n + shared->id; };
    printf("%d %ld\n", add(3), shared.use_count());
    add = nullptr; shared.reset();
    printf("%d\n", weak.expired());
}
