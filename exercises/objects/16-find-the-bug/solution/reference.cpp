#include <cstddef>

struct Job { Job *next; long id, cost; Job(long cost) noexcept; ~Job(); };
extern "C" void estimate(long *costs, size_t count) noexcept;

extern "C" Job *hire(long cost) { return new Job(cost); }

extern "C" long finish(Job *job) {
    long cost = job->cost;
    delete job;
    return cost;
}

extern "C" long budget(size_t count) {
    long *costs = new long[count];
    estimate(costs, count);
    long sum = 0;
    for (size_t i = 0; i < count; i++) sum += costs[i];
    delete[] costs;
    return sum;
}

extern "C" void cancel_all(Job *jobs) { delete[] jobs; }
