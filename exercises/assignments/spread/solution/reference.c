#include <math.h>

double spread(const float *samples, int count) {
    if (count == 0) return 0;
    double mean = 0, squares = 0;
    for (int i = 0; i < count; i++) mean += samples[i];
    mean /= count;
    for (int i = 0; i < count; i++) squares += (samples[i] - mean) * (samples[i] - mean);
    return sqrt(squares / count);
}
