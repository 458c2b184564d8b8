/** Tries each opening on the string. */
class TheXGame {
    public int firstMove(String board) {
        int empty = board.replace("X", "").length();
        for (int length = 1; length < empty; length++) {
            for (int start = 0; start + length <= board.length(); start++) {
                if (board.substring(start, start + length).contains("X")) continue;
                String after = board.substring(0, start) + "X" + board.substring(start + length);
                int total = 0;
                for (String run : after.split("X")) total ^= run.length();
                if (total == 0) return length;
            }
        }
        return -1;
    }
}
