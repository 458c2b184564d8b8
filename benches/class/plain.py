"""Tries each opening on the string."""


class TheXGame:
    def firstMove(self, board: str) -> int:
        for length in range(1, board.count("-")):
            for start in range(len(board) - length + 1):
                if board[start : start + length] == "-" * length:
                    after = board[:start] + "X" * length + board[start + length :]
                    total = 0
                    for run in after.split("X"):
                        total ^= len(run)
                    if total == 0:
                        return length
        return -1
