struct Engine { long hours; ~Engine(); };
struct Boat { long length; Engine *engine; long crew; ~Boat(); };

Boat::~Boat() { delete engine; }

extern "C" void scrap(Boat *boat) { delete boat; }
