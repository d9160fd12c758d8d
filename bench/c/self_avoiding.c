/* The peer of the `tours` suite: counts the self-avoiding walks of N >= 2 steps on the square
 * lattice. By symmetry it tries only those that go right, and whose first turn is downwards. */
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 128 };
static char visited[SIDE * SIDE];

/* The walks of `left` >= 1 more steps from `at`. The last step is counted without being made. */
static long long walks(int at, int left) {
    if (left == 1)
        return 4 - visited[at - 1] - visited[at + 1] - visited[at - SIDE] - visited[at + SIDE];
    long long count = 0;
    visited[at] = 1;
    if (!visited[at - 1]) count += walks(at - 1, left - 1);
    if (!visited[at + 1]) count += walks(at + 1, left - 1);
    if (!visited[at - SIDE]) count += walks(at - SIDE, left - 1);
    if (!visited[at + SIDE]) count += walks(at + SIDE, left - 1);
    visited[at] = 0;
    return count;
}

int main(int argc, char **argv) {
    int steps = argc == 2 ? atoi(argv[1]) : 0, start = SIDE * SIDE / 2 + SIDE / 2;
    if (steps < 2 || steps >= SIDE / 2) return 2;
    long long turning = 1; /* The walk that turns with its last step. */
    visited[start] = 1;
    for (int straight = 1; straight < steps - 1; straight++) {
        visited[start + straight] = 1;
        turning += walks(start + straight + SIDE, steps - straight - 1);
    }
    printf("%lld\n", 4 + 8 * turning);
}
