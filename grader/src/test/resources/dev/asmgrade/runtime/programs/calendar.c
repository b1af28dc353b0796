// time.h, on fixed dates.
#define _GNU_SOURCE
#include <stdio.h>
#include <time.h>

int main(void) {
    char text[200];
    time_t moments[] = {0, 951782400, 1609459199, -86401};
    for (int i = 0; i < 4; i++) {
        struct tm parts;
        gmtime_r(&moments[i], &parts);
        strftime(text, sizeof text, "%a %A %b %B %c|%C %d %D %e %F %g %G %H %I %j %m %M %p %r %R %S %u %U %V %w %W %y %Z %z %-d %^b %%", &parts);
        printf("%s\n%s%s", text, asctime(localtime(&moments[i])), ctime_r(&moments[i], text + 170));
    }
    struct tm loose = {.tm_year = 123, .tm_mon = 13, .tm_mday = 31, .tm_hour = -1, .tm_sec = 3700};
    time_t made = mktime(&loose);
    printf("%ld %d %d %d %d %g\n", (long)made, loose.tm_mon, loose.tm_mday, loose.tm_wday, loose.tm_yday, difftime(made, 7));
    printf("%zu %d %d\n", strftime(text, 4, "%Y", &loose), time(NULL) > 1700000000, clock() >= 0);
    return 0;
}
