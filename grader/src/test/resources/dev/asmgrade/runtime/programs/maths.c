// math.h: everyday values to the last digit where glibc rounds correctly, and the special cases with errno.
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>
#include <stdio.h>

#define SHOW(format, call) (errno = 0, printf(#call " " format, call), printf(" %d\n", errno))
#define ONE(g) do { for (int i = 0; i < 10; i++) { errno = 0; double y = g(xs[i]); printf(" %.14g/%d", y, errno); } \
    printf(" %.5g " #g "\n", g##f(xs[1])); } while (0)
#define TWO(f) do { for (int i = 0; i < 5; i++) printf(" %.14g", f(xs[i], xs[(i + 2) % 3 + 1])); puts(" " #f); } while (0)
static volatile double xs[] = {0.0, 0.75, 2.5, -1.5, 1.0, 20.25, -0.125, 1e-9, 1000.0, INFINITY};
static volatile double two = 2, ten = 10, pi = M_PI;
static volatile long double three = 3;

int main(void) {
    ONE(sqrt); ONE(cbrt); ONE(exp); ONE(exp2); ONE(expm1); ONE(log); ONE(log2); ONE(log10); ONE(log1p);
    ONE(sin); ONE(cos); ONE(tan); ONE(asin); ONE(acos); ONE(atan); ONE(sinh); ONE(cosh); ONE(tanh);
    ONE(asinh); ONE(acosh); ONE(atanh); ONE(erf); ONE(lgamma); ONE(tgamma);
    ONE(floor); ONE(ceil); ONE(trunc); ONE(round); ONE(rint); ONE(nearbyint); ONE(fabs);
    TWO(pow); TWO(atan2); TWO(hypot); TWO(fmod); TWO(remainder); TWO(fmin); TWO(fmax); TWO(fdim); TWO(copysign); TWO(nextafter);
    SHOW("%.17g", exp(two / 2)); SHOW("%.17g", log(ten)); SHOW("%.17g", sin(pi)); SHOW("%.17g", cos(pi / 2));
    SHOW("%.17g", pow(ten, 15)); SHOW("%.17g", pow(two, 0.5)); SHOW("%.17g", log10(ten * 100)); SHOW("%.17g", log2(two * 4));
    SHOW("%.17g", 4 * atan(two / 2)); SHOW("%.14g", tgamma(ten)); SHOW("%.14g", erfc(two * 2)); SHOW("%g", fmod(ten, xs[0]));
    SHOW("%g", pow(xs[0], -1)); SHOW("%g", exp(-ten * 100)); SHOW("%g", ldexp(ten, 3)); SHOW("%g", fma(two, ten, two));
    SHOW("%ld", lround(-xs[2])); SHOW("%ld", lrint(xs[2])); SHOW("%lld", llround(ten * 1e12)); SHOW("%d", ilogb(ten));
    SHOW("%.12g", sqrtf(two)); SHOW("%.18Lg", sqrtl(three)); SHOW("%.18Lg", expl(three)); SHOW("%.18Lg", logl(three / 7)); SHOW("%.18Lg", sinl(three));
    SHOW("%.20Lg", powl(three, 39)); SHOW("%Lg", floorl(-three / 7)); SHOW("%Lg", roundl(three / 2));
    int power;
    double whole, sine, cosine, fraction = frexp(ten, &power), rest = modf(xs[3], &whole);
    sincos(two, &sine, &cosine);
    printf("%g %d %g %g %g %g\n", fraction, power, rest, whole, sine, cosine);
    return 0;
}
