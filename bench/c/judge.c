/* The usual contest program for the odd puzzle: scanf, and inversions counted by a Fenwick tree. */

#include <stdio.h>
#include <string.h>

static int tree[500 * 500 + 1];

/* Reads a board, and returns the parity that no move changes. */
static int parity(int side) {
    int cells = side * side, seen = 0, tile;
    long long inversions = 0;
    memset(tree, 0, cells * sizeof *tree);
    for (int place = 0; place < cells && scanf("%d", &tile) == 1; place++) {
        if (tile == 0) {
            if (side % 2 == 0) inversions += place / side;
            continue;
        }
        inversions += seen++;
        for (int at = tile; at > 0; at -= at & -at) inversions -= tree[at];
        for (int at = tile; at < cells; at += at & -at) tree[at]++;
    }
    return inversions % 2;
}

int main(void) {
    int side;
    while (scanf("%d", &side) == 1) {
        int first = parity(side);
        puts(first == parity(side) ? "TAK" : "NIE");
    }
    return 0;
}
