/* The original's method without its drawing: sum eight ints, switch, copy back.
   Prints the best seconds a step, and the population after the last one. */
#include <stdio.h>
#include <time.h>

enum { SIDE = 108, STEPS = 400, ROUNDS = 20 };
static int now[SIDE][SIDE], next[SIDE][SIDE];

static void step(void) {
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            switch (now[y - 1][x - 1] + now[y - 1][x] + now[y - 1][x + 1] + now[y][x - 1] + now[y][x + 1]
                    + now[y + 1][x - 1] + now[y + 1][x] + now[y + 1][x + 1]) {
            case 3: next[y][x] = 1; break;
            case 2: next[y][x] = now[y][x]; break;
            default: next[y][x] = 0;
            }
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            now[y][x] = next[y][x];
}

int main(void) {
    double best = 1;
    int alive = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int cell = 0; cell < SIDE * SIDE; cell++) now[cell / SIDE][cell % SIDE] = 1;
        clock_t began = clock();
        for (int done = 0; done < STEPS; done++) step();
        double taken = (double)(clock() - began) / CLOCKS_PER_SEC / STEPS;
        if (taken < best) best = taken;
    }
    for (int cell = 0; cell < SIDE * SIDE; cell++) alive += now[cell / SIDE][cell % SIDE];
    printf("%.9f %d\n", best, alive);
}
