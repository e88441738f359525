/* Compressed rows: bounds and indexes come from memory, and a callee has a while loop. */
/* { dg-do run } */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { DAY = 86400 };

static int time_of_day(int cost)
{
    while (cost > DAY)
        cost -= DAY;
    return cost;
}

static void relax(int nodes, const int *first, const int *source, const int *weight,
                  const int *cost, int *next)
{
#pragma accel parallel
    for (int node = 0; node < nodes; node++) {
        int best = cost[node];
        for (int e = first[node]; e < first[node + 1]; e++) {
            if (source[e] < 0 || cost[source[e]] == INT_MAX)
                continue;
            int arrival = cost[source[e]] + weight[e] + time_of_day(cost[source[e]]) % 60;
            if (arrival < best)
                best = arrival;
        }
        next[node] = best;
    }
}

int main(void)
{
    int nodes = 3001, edges = 0;
    int *first = malloc(sizeof *first * (nodes + 1));
    int *source = malloc(sizeof *source * nodes * 6), *weight = malloc(sizeof *weight * nodes * 6);
    int *cost = malloc(sizeof *cost * nodes), *next = malloc(sizeof *next * nodes);
    for (int node = 0; node < nodes; node++) {
        first[node] = edges;
        for (int k = 0; k < node % 7; k++, edges++) {
            source[edges] = edges % 19 == 0 ? -1 : (node * 131 + k * 977) % nodes;
            weight[edges] = 40000 + edges % 9000;
        }
        cost[node] = node % 50 == 0 ? 0 : INT_MAX;
    }
    first[nodes] = edges;
    for (int round = 0; round < 4; round++) {
        relax(nodes, first, source, weight, cost, next);
        relax(nodes, first, source, weight, next, cost);
    }
    long check = 0;
    for (int node = 0; node < nodes; node++)
        check += (long)cost[node] * (node % 29 + 1);
    printf("%ld\n", check);
    free(first), free(source), free(weight), free(cost), free(next);
    return 0;
}
