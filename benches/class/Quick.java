/** Works on the lengths of the runs. */
class TheXGame {
    public int firstMove(String board) {
        int total = 0, empty = 0, best = -1;
        for (String run : board.split("X")) {
            total ^= run.length();
            empty += run.length();
        }
        for (String run : board.split("X")) {
            for (int left = 0; left < run.length(); left++) {
                int length = run.length() - left - (left ^ run.length() ^ total);
                if (0 < length && length < empty && (best < 0 || length < best)) best = length;
            }
        }
        return best;
    }
}
