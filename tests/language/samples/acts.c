#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char* volatile blocks[4096];
char* block(void) { return memset(malloc(1 << 20), 1, 1 << 20); }
int deep(int n) { volatile int below = n ? deep(n - 1) : -1; return below + 1; }
void* work(void* unused) { return unused; }

int main(int count, char** words) {
    char act[20];
    fgets(act, sizeof act, stdin);
#define IS(name) (strcmp(act, name "\n") == 0)
    if (IS("echo")) for (int c; (c = getchar()) != EOF;) putchar(c);
    if (IS("arguments")) for (int i = 1; i < count; i++) printf("[%s]\n", words[i]);
    if (IS("fail")) abort();
    if (IS("hog")) for (int i = 0; i < 4096; i++) blocks[i] = block();
    if (IS("hold")) for (int i = 0; i < 150; i++) blocks[i] = block();
    if (IS("garbage")) for (int i = 0; i < 1000; i++) free(blocks[i % 40]), blocks[i % 40] = block();
    if (IS("deep")) printf("%d\n", deep(1000000));
    pthread_t thread;
    if (IS("threads") && (pthread_create(&thread, 0, work, 0) || pthread_join(thread, 0))) return 1;
    puts("done");
}
