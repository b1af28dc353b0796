struct Fraction {
    int top, bottom;
    Fraction(int top, int bottom);
    Fraction(short whole);
    int floor() const;
};

Fraction::Fraction(int top, int bottom) : top(top), bottom(bottom) {}
Fraction::Fraction(short whole) : top(whole), bottom(1) {}

extern "C" int round_down(int top, int bottom) {
    Fraction fraction(top, bottom);
    return fraction.floor();
}
