"""Works on the lengths of the runs."""


class TheXGame:
    def firstMove(self, board: str) -> int:
        runs = [len(run) for run in board.split("X") if run]
        total = 0
        for run in runs:
            total ^= run
        lengths = (r - left - (left ^ r ^ total) for r in runs for left in range(r))
        empty = sum(runs)
        return min((length for length in lengths if 0 < length < empty), default=-1)
