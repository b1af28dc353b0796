// Streams and descriptors over files, and the order in which their output appears.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    printf("buffered, so it comes second\n");
    if (write(1, "raw\n", 4) != 4) return 1;
    FILE *file = fopen("notes.txt", "w+");
    fprintf(file, "%d apples\n%5.2f\n", 12, 2.5);
    fputs("last", file);
    fputc('!', file);
    printf("%ld\n", ftell(file));
    rewind(file);
    int count;
    float price;
    char word[16], *line = NULL;
    size_t room = 0;
    int fields = fscanf(file, "%d %15s %f ", &count, word, &price);
    ungetc('L', file);
    printf("%d %d %s %g %zd\n", fields, count, word, price, getline(&line, &room, file));
    printf("%s %d\n", line, feof(file) != 0);
    free(line);
    fseek(file, -5, SEEK_END);
    printf("%zu\n", fread(word, 2, 4, file));
    fclose(file);

    int descriptor = open("notes.txt", O_RDWR | O_APPEND);
    struct stat status;
    if (write(descriptor, "more", 4) != 4 || fstat(descriptor, &status)) return 1;
    lseek(descriptor, 3, SEEK_SET);
    ssize_t got = read(descriptor, word, 6);
    char *mapped = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    printf("%.*s %ld %d %.2s\n", (int)got, word, (long)status.st_size, S_ISREG(status.st_mode), mapped);
    munmap(mapped, status.st_size);
    close(descriptor);
    rename("notes.txt", "old.txt");
    file = fopen("notes.txt", "r");
    printf("%d %m\n", file == NULL);
    printf("%d\n", unlink("old.txt"));
    char *page = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    printf("%d\n", page[5000]);
    while (fgets(word, sizeof word, stdin)) printf("[%s]", word);
    setvbuf(stdout, NULL, _IONBF, 0);
    puts("unbuffered");
    return write(1, "end\n", 4) != 4;
}
