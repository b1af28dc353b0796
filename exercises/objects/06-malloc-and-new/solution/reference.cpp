#include <cstdlib>

struct Reading { int sensor, value; };
struct Sample { int sensor, value; long uses; Sample(int sensor, int value) noexcept; ~Sample(); };

extern "C" Sample *to_sample(Reading *reading) {
    Sample *sample = new Sample(reading->sensor, reading->value);
    free(reading);
    return sample;
}

extern "C" Reading *to_reading(Sample *sample) {
    Reading *reading = (Reading *) malloc(sizeof(Reading));
    if (reading == nullptr) return nullptr;
    reading->sensor = sample->sensor;
    reading->value = sample->value;
    delete sample;
    return reading;
}
