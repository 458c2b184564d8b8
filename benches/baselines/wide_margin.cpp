// Baseline for margins past 120 boxes: one thread, alpha-beta over rounds, the pair bound with no tuning.
// Reads a board a line and prints Player 1's final margin under best play.
// Build: g++ -O2 -march=native -o wide_margin wide_margin.cpp
// A yardstick, not a design: it checks no input, never frees its table, and suits up to 240 boxes.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

using Excess = __int128;
using Key = unsigned __int128;
constexpr Excess INF = Excess(1) << 124;
constexpr size_t SLOTS = size_t(1) << 25;

struct Runs { unsigned char size[124]; int count = 0, boxes = 0; };  // shortest first
struct Entry { Key key; Excess low, high; };
struct Reply { long order; unsigned char run, left, right; };

Entry* table;
size_t used;

int digits(int run) { return 32 - __builtin_clz(run); }

Key key_of(const Runs& runs) {
    Key key = 0;
    for (int i = 0; i < runs.count; i++) key |= Key(1) << (runs.size[i] + i - 1);
    return key;
}

Entry& slot(Key key) {
    size_t i = (size_t(key) * 0x9E3779B97F4A7C15 + size_t(key >> 64)) * 0xD6E8FEB86659FD93 >> 39;
    while (table[i].key && table[i].key != key) i = (i + 1) % SLOTS;
    return table[i];
}

// Replaces one run by two shorter ones, left <= right, either possibly empty.
void split(const Runs& from, int run, int left, int right, Runs& to) {
    int pieces[] = {left, right, 999}, next = !left + !right;
    to.count = 0;
    to.boxes = from.boxes - from.size[run] + left + right;
    for (int i = 0; i < from.count; i++) {
        if (i == run) continue;
        while (pieces[next] < from.size[i]) to.size[to.count++] = pieces[next++];
        to.size[to.count++] = from.size[i];
    }
    while (next < 2) to.size[to.count++] = pieces[next++];
}

int pairs(const Runs& runs) {
    int bits = 0, credits = 0, single = 0;
    for (int i = 0; i < runs.count; i++) {
        int run = runs.size[i];
        bits += __builtin_popcount(run);
        if ((single ^ run) < single) {
            credits += std::max(0, digits(run) - __builtin_popcount(single | run) - 1);
            single = 0;
        } else {
            single = run;
        }
    }
    return bits / 2 + credits;
}

Excess least(int pairs, const Runs& runs) {
    if (!runs.count) return 0;
    int d = digits(runs.size[runs.count - 1]);
    return pairs > d ? ((Excess(1) << 2 * (pairs - d)) - 1) / 3 << (d - 1) : 0;
}

Excess excess(const Runs& runs, Excess alpha, Excess beta);

// The most excess that a move to nim-sum zero leaves.
Excess best_reply(const Runs& runs, int nim_sum, Excess alpha, Excess beta) {
    std::vector<Reply> replies;
    Runs next;
    for (int i = 0; i < runs.count; i++) {
        int size = runs.size[i], target = size ^ nim_sum;
        if (target >= size || (i && runs.size[i - 1] == size)) continue;
        int low_bits = target ? target ^ (1 << (digits(target) - 1)) : 0;
        for (int both = 0; target + 2 * both < size; both = ((both | target) + 1) & ~target) {
            for (int part = low_bits;; part = (part - 1) & low_bits) {
                int left = both | part, right = both | (target ^ part);
                split(runs, i, left, right, next);
                int count = pairs(next);
                Excess low = least(count, next);
                if (low < beta) low = slot(key_of(next)).low;
                if (low >= beta) return low;
                long evenness = 1000L * (left + 1) * (right + 1) / (size + 1);
                replies.push_back({count * 1000000L + evenness, (unsigned char)i, (unsigned char)left, (unsigned char)right});
                if (!part) break;
            }
        }
    }
    std::sort(replies.begin(), replies.end(), [](auto& a, auto& b) { return a.order > b.order; });
    Excess most = -1;
    for (auto& reply : replies) {
        split(runs, reply.run, reply.left, reply.right, next);
        most = std::max(most, excess(next, std::max(alpha, most), beta));
        if (most >= beta) break;
    }
    return most;
}

Excess excess(const Runs& runs, Excess alpha, Excess beta) {
    if (!runs.count) return 0;
    int count = pairs(runs);
    Excess low = least(count, runs), after_any = least(count - 1, runs);
    if (low >= beta) return low;
    Entry& entry = slot(key_of(runs));
    if (!entry.key) {
        entry = {key_of(runs), low, INF};
        if (++used > SLOTS / 10 * 9) std::cerr << "table full\n", std::exit(1);
    }
    if (entry.low >= beta || entry.low == entry.high) return entry.low;
    if (entry.high <= alpha) return entry.high;
    Excess best = entry.high, floor = std::max(alpha, entry.low);
    Runs next;
    for (int pieces = 0; pieces <= 2; pieces++) {
        for (int i = runs.count - 1; i >= 0; i--) {
            int size = runs.size[i];
            if (i && runs.size[i - 1] == size) continue;
            for (int right = pieces > 0; right < (pieces ? size : 1); right++) {
                for (int left = pieces == 2; left <= (pieces == 2 ? right : 0); left++) {
                    if (left + right >= size || best <= floor) break;
                    Excess cost = runs.boxes / 2 - (size - left - right), after = after_any;
                    Excess ceiling = (std::min(beta, best) - cost + 3) >> 2;
                    if (after < ceiling) {
                        split(runs, i, left, right, next);
                        after = best_reply(next, size ^ left ^ right, (floor - cost) >> 2, ceiling);
                    }
                    best = std::min(best, cost + 4 * after);
                }
            }
        }
    }
    if (best <= alpha) entry.high = best;
    else if (best >= beta) entry.low = std::max(entry.low, best);
    else entry.low = entry.high = best;
    return best;
}

Excess margin(const std::string& board) {
    Runs runs, next;
    int length = 0, nim_sum = 0;
    for (char box : board + 'X') {
        if (box == '-') { length++; continue; }
        if (length) runs.size[runs.count++] = length;
        runs.boxes += length, nim_sum ^= length, length = 0;
    }
    std::sort(runs.size, runs.size + runs.count);
    Excess best = -INF;
    for (int i = runs.count - 1; i >= 0; i--) {
        int size = runs.size[i];
        if (i && runs.size[i - 1] == size) continue;
        for (int left = 0; 2 * left < size; left++) {
            for (int right = left; left + right < size; right++) {
                int after = nim_sum ^ size ^ left ^ right;
                if (nim_sum && after) continue;
                split(runs, i, left, right, next);
                if (!after) {
                    Excess alpha = best > next.boxes / 2 ? (best - next.boxes / 2) / 3 : -1;
                    best = std::max(best, next.boxes / 2 + 3 * excess(next, alpha, INF));
                } else if (-best > next.boxes) {
                    best = std::max(best, -next.boxes - 6 * best_reply(next, after, -1, (-best - next.boxes) / 6 + 1));
                }
            }
        }
    }
    return best;
}

std::string decimal(Excess value) {
    if (value < 0) return "-" + decimal(-value);
    return (value > 9 ? decimal(value / 10) : "") + char('0' + value % 10);
}

int main() {
    table = static_cast<Entry*>(std::calloc(SLOTS, sizeof(Entry)));
    for (std::string board; std::getline(std::cin, board);) std::cout << decimal(margin(board)) << std::endl;
}
