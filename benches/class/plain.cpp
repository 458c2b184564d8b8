// Tries each opening on the string.
#include <bits/stdc++.h>
using namespace std;

class TheXGame {
  public:
    int firstMove(const string& board) {
        const size_t empty = count(board.begin(), board.end(), '-');
        for (size_t length = 1; length < empty; length++) {
            for (size_t start = 0; start + length <= board.size(); start++) {
                if (board.substr(start, length) != string(length, '-')) continue;
                int total = 0, run = 0;
                for (const char box : string(board).replace(start, length, "X") + "X") {
                    if (box == 'X') total ^= run;
                    run = box == 'X' ? 0 : run + 1;
                }
                if (total == 0) return static_cast<int>(length);
            }
        }
        return -1;
    }
};
