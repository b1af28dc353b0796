struct Lamp { long serial, hours; Lamp(); ~Lamp(); };

extern "C" void drop_lamps(Lamp *lamps) { delete[] lamps; }
extern "C" void drop_levels(int *levels) { delete[] levels; }
