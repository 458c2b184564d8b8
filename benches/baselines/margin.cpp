// Speed baseline for exact margins: one thread, alpha-beta, the two bounds of docs/why.md.
// Reads a board a line and prints Player 1's final margin under best play.
// Build: g++ -O2 -march=native -o margin margin.cpp
// A yardstick, not a design: it trusts a 64-bit hash, checks no input, and suits up to 110 boxes.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

using Score = __int128;
constexpr Score INF = Score(1) << 124;
constexpr size_t SLOTS = size_t(1) << 21;

struct Runs { int size[64], count = 0, boxes = 0; uint64_t hash = 0; };  // longest first
struct Entry { uint64_t hash; Score low, high; };
struct Reply { Score order; short run, left, right; };

uint64_t run_hash[128];
Entry* table;
size_t used;

Entry& slot(uint64_t hash) {
    size_t i = (hash >> 20) % SLOTS;
    while (table[i].hash && table[i].hash != hash) i = (i + 1) % SLOTS;
    return table[i];
}

// Replaces one run by two shorter ones, left >= right, either possibly empty.
void split(const Runs& from, int run, int left, int right, Runs& to) {
    int pieces[] = {left, right, 0}, next = 0;
    to.count = 0;
    to.boxes = from.boxes - from.size[run] + left + right;
    to.hash = from.hash - run_hash[from.size[run]] + run_hash[left] + run_hash[right];
    for (int i = 0; i < from.count; i++) {
        if (i == run) continue;
        while (pieces[next] > from.size[i]) to.size[to.count++] = pieces[next++];
        to.size[to.count++] = from.size[i];
    }
    while (pieces[next]) to.size[to.count++] = pieces[next++];
}

Score deficit(const Runs& runs, Score alpha, Score beta);

// What the mover gains at multiplier 1 when the nim-sum is not zero.
Score gain(const Runs& runs, int nim_sum, Score alpha, Score beta) {
    if (runs.boxes >= beta) return runs.boxes;
    Score best = 0;
    Reply replies[600];
    int count = 0;
    for (int i = 0; i < runs.count; i++) {
        int size = runs.size[i], target = size ^ nim_sum;
        if (target >= size || (i && runs.size[i - 1] == size)) continue;
        int low_bits = target ? target ^ (1 << (31 - __builtin_clz(target))) : 0;
        for (int both = 0; target + 2 * both < size; both = ((both | target) + 1) & ~target) {
            for (int part = low_bits;; part = (part - 1) & low_bits) {
                int left = both | (target ^ part), right = both | part, marked = size - left - right;
                if (marked == runs.boxes) return marked;
                Entry& known = slot(runs.hash - run_hash[size] + run_hash[left] + run_hash[right]);
                if (known.hash && marked + 2 * known.low >= beta) return marked + 2 * known.low;
                int guess = 16 * (left > 0) + 16 * (right > 0) + __builtin_popcount(left) + __builtin_popcount(right);
                replies[count++] = {known.hash ? known.low * 64 : guess, short(i), short(left), short(right)};
                if (!part) break;
            }
        }
    }
    std::sort(replies, replies + count, [](auto& a, auto& b) { return a.order > b.order; });
    Runs next;
    for (int i = 0; i < count && best < beta; i++) {
        split(runs, replies[i].run, replies[i].left, replies[i].right, next);
        int marked = runs.boxes - next.boxes;
        Score floor = std::max(alpha, best);
        best = std::max(best, marked + 2 * deficit(next, (floor - marked) >> 1, (beta - marked + 1) >> 1));
    }
    return best;
}

// What the mover loses at multiplier 1 when the nim-sum is zero.
Score deficit(const Runs& runs, Score alpha, Score beta) {
    if (!runs.count) return 0;
    Score bound = 2 * runs.boxes - 3 * runs.size[0];
    if (bound >= beta) return bound;
    Entry& entry = slot(runs.hash);
    if (!entry.hash) {
        entry = {runs.hash, bound, INF};
        if (++used > SLOTS / 10 * 9) std::cerr << "table full\n", std::exit(1);
    }
    if (entry.low >= beta || entry.low == entry.high) return entry.low;
    if (entry.high <= alpha) return entry.high;
    Score best = INF, floor = std::max(alpha, entry.low);
    Runs next;
    for (int pieces = 0; pieces <= 2; pieces++) {
        for (int i = 0; i < runs.count; i++) {
            int size = runs.size[i];
            if (i && runs.size[i - 1] == size) continue;
            for (int left = pieces > 0; left < (pieces ? size : 1); left++) {
                for (int right = pieces == 2; right <= (pieces == 2 ? left : 0); right++) {
                    int marked = size - left - right;
                    if (marked < 1 || best <= floor) break;
                    split(runs, i, left, right, next);
                    Score ceiling = (std::min(beta, best) + marked + 1) >> 1;
                    best = std::min(best, 2 * gain(next, size ^ left ^ right, (floor + marked) >> 1, ceiling) - marked);
                }
            }
        }
    }
    if (best <= alpha) entry.high = std::min(entry.high, best);
    else if (best >= beta) entry.low = std::max(entry.low, best);
    else entry.low = entry.high = best;
    return best;
}

Score margin(const std::string& board) {
    Runs runs, next;
    int length = 0, nim_sum = 0;
    for (char box : board + 'X') {
        if (box == '-') { length++; continue; }
        if (length) runs.size[runs.count++] = length;
        runs.boxes += length, runs.hash += run_hash[length], nim_sum ^= length, length = 0;
    }
    std::sort(runs.size, runs.size + runs.count, std::greater<>());
    Score best = -INF;
    for (int i = 0; i < runs.count; i++) {
        int size = runs.size[i];
        if (i && runs.size[i - 1] == size) continue;
        for (int left = 0; left < size; left++) {
            for (int right = 0; right <= left && left + right < size; right++) {
                int after = nim_sum ^ size ^ left ^ right;
                split(runs, i, left, right, next);
                if (!after) best = std::max(best, deficit(next, std::max(best, Score(-1)), INF));
                else if (!nim_sum) best = std::max(best, -gain(next, after, -1, -best));
            }
        }
    }
    return best;
}

int main() {
    std::mt19937_64 random(1);
    for (int size = 1; size < 128; size++) run_hash[size] = random();
    table = static_cast<Entry*>(std::calloc(SLOTS, sizeof(Entry)));
    for (std::string board; std::getline(std::cin, board);) std::cout << int64_t(margin(board)) << std::endl;
}
