struct Widget { long id; virtual ~Widget(); };
struct Label : Widget { char *text; ~Label() override; };

Label::~Label() { delete[] text; }

extern "C" void dismiss(Widget *widget) { delete widget; }
