/* Stands for a suite that this build cannot run, so that it is counted as skipped. */
#include <stdio.h>

int main(int count, char **words) {
    printf("Skipped: %s\n", count > 1 ? words[1] : "");
    return 77;
}
