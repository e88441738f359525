/* Remembers the highest temperature of a run, and its step. */
#ifndef HISTORY_H
#define HISTORY_H

void history_add(double hottest);
void history_print(void);

#endif
