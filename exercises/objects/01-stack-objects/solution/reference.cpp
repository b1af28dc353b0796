struct Rect {
    int width, height;
    Rect(int width, int height) noexcept;
    ~Rect();
    void grow(int margin) noexcept;
    int area() const;
};

int Rect::area() const { return width * height; }

extern "C" int framed_area(int width, int height, int margin) {
    Rect rect(width, height);
    rect.grow(margin);
    return rect.area();
}
