#include <fcntl.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

extern const char greeting[];

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format != 0; format++) {
        char letter = *format;
        if (letter == '%' && *++format == 's') {
            const char *text = va_arg(arguments, const char *);
            write(1, text, strlen(text));
            continue;
        }
        if (letter == '%' && *format == 'c') letter = va_arg(arguments, int);
        write(1, &letter, 1);
    }
    va_end(arguments);
}

int main(int argc, char **argv) {
    int in = argc > 1 ? open(argv[1], O_RDONLY) : 0;
    if (in < 0) {
        say("cannot open %s\n", argv[1]);
        return 1;
    }
    char name[64] = {0};
    read(in, name, sizeof name - 1);
    say(greeting, name);
    return 0;
}
