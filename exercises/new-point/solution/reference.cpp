struct Point { int x, y; Point(int x, int y); };

extern "C" Point *make_point(int x, int y) { return new Point(x, y); }
