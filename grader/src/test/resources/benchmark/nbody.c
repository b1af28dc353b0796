// n = 600000
/* Five bodies under gravity: scalar floating point on structs. */
struct body { double x, y, z, vx, vy, vz, mass; };

static void attract(struct body *a, struct body *b) {
    double dx = a->x - b->x, dy = a->y - b->y, dz = a->z - b->z;
    double square = dx * dx + dy * dy + dz * dz + 0.1, pull = 0.01 / (square * square);
    a->vx -= dx * b->mass * pull, a->vy -= dy * b->mass * pull, a->vz -= dz * b->mass * pull;
    b->vx += dx * a->mass * pull, b->vy += dy * a->mass * pull, b->vz += dz * a->mass * pull;
}

long kernel(long n) {
    struct body s[5];
    for (int i = 0; i < 5; i++) s[i] = (struct body){i, i * i * 0.3, 1.0 / (i + 1), 0.1 * i, -0.05 * i, 0.02, 1 + i};
    while (n--) {
        for (int i = 0; i < 5; i++)
            for (int j = i + 1; j < 5; j++) attract(&s[i], &s[j]);
        for (int i = 0; i < 5; i++) s[i].x += 0.01 * s[i].vx, s[i].y += 0.01 * s[i].vy, s[i].z += 0.01 * s[i].vz;
    }
    return s[0].x * 1000;
}
