// Formatted output: every inserter, manipulator and state function of ostream.
#include <bitset>
#include <climits>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>
using namespace std;

struct Money { long cents; };
ostream &operator<<(ostream &out, const Money &m) {
    ostream::sentry ready(out);
    if (!ready) return out;
    char fill = out.fill('0');
    out << m.cents / 100 << '.' << setw(2) << m.cents % 100;
    out.fill(fill);
    return out;
}
ostream &tab(ostream &out) { return out << '\t'; }

int main() {
    cout << 42 << ' ' << -7L << ' ' << 7u << ' ' << ULLONG_MAX << ' ' << LLONG_MIN << ' ' << (short)-3 << endl;
    cout << hex << 255 << ' ' << -1 << ' ' << (short)-1 << ' ' << showbase << 255 << ' ' << 0 << uppercase << ' ' << 171
         << oct << ' ' << 8 << ' ' << 0 << nouppercase << noshowbase << dec << '\n';
    cout << showpos << 5 << ' ' << 0 << ' ' << 5u << ' ' << 2.5 << noshowpos << '\n';
    cout << setw(6) << 12 << left << setw(6) << 12 << '|' << internal << setfill('*') << setw(6) << -12 << hex << showbase
         << setw(8) << 255 << dec << setw(6) << "ab" << setw(7) << -1.5 << right << setfill(' ') << noshowbase << '\n';
    cout << true << boolalpha << ' ' << false << setw(6) << true << noboolalpha << '\n';
    cout << 3.14159265 << ' ' << 1e10 << ' ' << 0.5f << ' ' << 1.5L << ' ' << showpoint << 2.0 << noshowpoint << ' ' << fixed
         << setprecision(2) << 2.675 << ' ' << scientific << uppercase << 12345.678 << nouppercase << ' ' << hexfloat << 1.5
         << defaultfloat << setprecision(0) << ' ' << 15.5 << setprecision(17) << ' ' << 0.1 << setprecision(6) << '\n';
    cout << (void *)0 << ' ' << (void *)0x1234 << ' ' << nullptr << ' ' << (unsigned char)'u' << (signed char)'s' << '\n';
    cout << setbase(16) << 26 << setbase(10) << setiosflags(ios::showpos) << ' ' << 1 << resetiosflags(ios::showpos) << '\n';
    cout << Money{1205} << tab << string("text") << setw(6) << string("pad") << string_view("view") << bitset<6>(37) << '\n';
    cout.put('p').write("write\n", 6).flush();
    printf("through stdio\n");
    ios::fmtflags old = cout.flags();
    cout.setf(ios::hex, ios::basefield);
    cout.width(5);
    cout << 31 << ' ' << cout.width() << ' ' << cout.precision() << flush;
    cout.flags(old);
    cout << ' ' << old << ' ' << cout.good() << cout.fail() << bool(cout) << !cout << (cin.tie() == &cout) << '\n';
    cout.setstate(ios::failbit);
    cout << "lost";
    cout.clear();
    cerr << "to stderr " << 1 << endl;
    clog << "to the log\n";
    ios saved(nullptr);
    saved.copyfmt(cout);
    cout << hex << setfill('.') << setw(4) << 10;
    cout.copyfmt(saved);
    cout << setw(4) << 10 << quoted("a \"b\"") << ends << endl;
}
