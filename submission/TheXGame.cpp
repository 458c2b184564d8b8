// TheXGame (TopCoder SRM 304). An opening wins exactly when it leaves runs whose
// lengths XOR to zero, and at least one empty box.
#include <string>
#include <vector>

class TheXGame {
  public:
    int firstMove(std::string board) {
        std::vector<int> runs;
        int length = 0, nimSum = 0, emptyBoxes = 0;
        for (char box : board + 'X') {
            if (box == '-') {
                length++;
            } else if (length > 0) {
                runs.push_back(length);
                nimSum ^= length;
                emptyBoxes += length;
                length = 0;
            }
        }

        int shortest = -1;
        for (int run : runs) {
            // The two pieces left of this run must XOR to `differing`. They then hold
            // differing + 2 * shared boxes, where `shared` is the bits they both have.
            int differing = run ^ nimSum;
            if (differing >= run) continue;
            int shared = (run - 1 - differing) / 2;
            while (shared & differing) shared--;
            int marked = run - differing - 2 * shared;
            if (marked < emptyBoxes && (shortest < 0 || marked < shortest)) shortest = marked;
        }
        return shortest;
    }
};
