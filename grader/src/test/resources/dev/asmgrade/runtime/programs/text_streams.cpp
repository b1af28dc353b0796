// String and file streams, whose constructors and destructors -O2 inlines.
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int main() {
    ostringstream out;
    out << "x=" << setw(4) << 42 << ' ' << 1.5 << endl;
    for (int i = 0; i < 300; i++) out << i;
    cout << out.str().substr(0, 30) << out.str().size() << ' ' << out.tellp() << '\n';
    out.str("");
    out << "fresh";
    ostringstream over("abcdef"), after("abc", ios::ate);
    over << "XY";
    after << "Z";
    cout << out.str() << over.str() << after.str() << '\n';
    istringstream in("10 2.5 word,rest of it");
    int whole; double real; string word;
    in >> whole >> real >> ws;
    cout << in.tellg() << ' ';
    while (getline(in, word, ',')) cout << whole << real << word << in.eof() << '\n';
    in.clear(); in.seekg(1); in >> whole;
    stringstream both;
    both << whole << " 77 ";
    both >> whole >> whole;
    both << "more";
    cout << whole << both.rdbuf() << both.str() << '\n';
    istringstream strict("x");
    strict.exceptions(ios::failbit);
    try { strict >> whole; } catch (const ios::failure &e) { cout << e.what() << e.code().value() << '\n'; }
    streambuf *console = cout.rdbuf(out.rdbuf());
    cout << " captured";
    cout.rdbuf(console);
    cout << out.str() << '\n';
    { ofstream file("numbers.txt"); file << 1 << ' ' << 2 << endl; }
    ofstream more;
    more.open(string("numbers.txt"), ios::app);
    more << "3\n";
    more.close();
    ifstream file("numbers.txt"), missing("missing.txt");
    while (file >> whole) cout << whole;
    cout << file.is_open() << missing.is_open() << missing.fail() << remove("numbers.txt") << '\n';
}
