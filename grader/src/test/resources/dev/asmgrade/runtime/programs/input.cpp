// Formatted and raw input, with its failures, on streams that no longer follow stdio.
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <string>
using namespace std;

template <class T> void show() {
    T value = T(9);
    cin >> value;
    cout << value << ':' << cin.rdstate() << ' ';
    cin.clear();
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    printf("stdio comes last\n");
    show<int>(); show<int>(); show<unsigned>(); show<short>(); show<long long>(); show<unsigned short>();
    show<double>(); show<float>(); show<long double>(); show<double>(); show<double>(); show<bool>(); show<bool>();
    cin >> boolalpha >> hex;
    show<bool>(); show<int>(); show<long>();
    cin >> dec;
    show<int>();
    char letter, word[8], line[8];
    string text;
    cin >> letter >> setw(4) >> word >> text >> ws;
    cout << letter << '|' << word << '|' << text << '\n';
    getline(cin, text);
    cout << text << '|';
    getline(cin, text, ';');
    cout << text << '|' << char(cin.peek()) << char(cin.get());
    cin.unget().get(letter).putback('!');
    cin.get(line, sizeof line);
    cout << line << cin.gcount() << '\n';
    cin.ignore(numeric_limits<streamsize>::max(), '\n');
    cin.getline(line, sizeof line);
    cout << line << cin.gcount() << cin.fail();
    cin.clear();
    cin.getline(line, sizeof line).ignore().ignore(2).read(word, 3);
    cout << line << cin.gcount() << word << '\n';
    int sum = 0;
    for (istream_iterator<int> each(cin), end; each != end; ++each) sum += *each;
    cout << sum << ' ' << cin.eof() << cin.fail() << cin.bad() << ' ' << cin.get() << '\n';
}
