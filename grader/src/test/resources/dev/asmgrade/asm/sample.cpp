// A little of everything that makes a compiler write something new. It needs no header.
extern "C" int printf(const char *, ...);

struct Shape {
    virtual ~Shape() {}
    virtual double area() const = 0;
};

template <class T> struct Square : Shape {
    T side;
    explicit Square(T s) : side(s) {
        if (s < 0) throw s;
    }
    double area() const override { return side * side * 1.5L; }
};

static Square<float> unit(1);
int table[100];
const char *names[] = {"one\t\"1\"", "two; #2"};

int pick(unsigned kind, long long x) {
    switch (kind) {
    case 0: return x / 7;
    case 1: return x >> table[1];
    case 2: return names[x & 1][0];
    case 3: return unit.area();
    case 4: return static_cast<short>(x) % table[2];
    default: return -1;
    }
}

int main(int count, char **) {
    static Square<int> first(count);
    for (int i = 0; i < 100; i++) table[i] += i * count;
    try {
        Shape *shape = new Square<int>(count - 2);
        printf("%f %d\n", shape->area(), pick(count, count));
        delete shape;
    } catch (int) {
        return 1;
    }
}
