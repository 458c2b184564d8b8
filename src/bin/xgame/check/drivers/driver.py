"""Answers boards from file 3 on file 4.

Arguments: the name of the source file, its folder, the stack size, and "kept" unless
each board is to meet new globals. With only the first two, it checks the syntax and
notes which interpreter this is.
"""

from __future__ import annotations

import operator
import os
import sys
import threading
from types import CodeType, ModuleType

BOARDS_FILE = 3
ANSWERS_FILE = 4
FRAMES_SHOWN = 5
HERE = os.path.dirname(os.path.abspath(__file__))
NAME, SOURCE_FOLDER = sys.argv[1:3]
STARTING_MODULES = set(sys.modules)
# The solution may replace these.
STDOUT, STDERR = sys.stdout, sys.stderr


def read_source() -> str:
    with open(os.path.join(HERE, "solution.txt"), encoding="utf-8") as file:
        return file.read()


def compile_source() -> CodeType:
    return compile(read_source(), NAME, "exec", dont_inherit=True, optimize=0)


def flush_prints() -> None:
    try:
        STDERR.flush()
        STDOUT.flush()
    except (ValueError, OSError):
        pass  # The solution has closed or detached them.


def say(line: str) -> None:
    flush_prints()
    os.write(ANSWERS_FILE, (line.replace("\n", " ") + "\n").encode(errors="replace"))


def forget_modules_beside_source() -> None:
    for name in sys.modules.keys() - STARTING_MODULES:
        place = os.path.join(SOURCE_FOLDER, name.partition(".")[0])
        if str(getattr(sys.modules[name], "__file__", "")).startswith(place):
            del sys.modules[name]


def load(code: CodeType) -> type:
    """Runs the file anew, under a name that skips its __main__ block."""
    forget_modules_beside_source()
    module = sys.modules["solution"] = ModuleType("solution")
    module.__file__ = os.path.join(SOURCE_FOLDER, os.path.basename(NAME))
    exec(code, module.__dict__)  # noqa: S102 - running it is the job
    solution = getattr(module, "TheXGame", None)
    if not isinstance(solution, type) or not hasattr(solution, "firstMove"):
        say(f"!missing {NAME} needs a class TheXGame with firstMove(self, board).")
        os._exit(1)
    return solution


def spell(answer: object) -> str:
    if hasattr(answer, "__index__") and not isinstance(answer, bool):
        return str(operator.index(answer))
    return repr(answer)


def report(error: BaseException) -> None:
    # Imported late, as it would slow every start.
    import linecache
    import traceback

    linecache.cache[NAME] = (0, None, read_source().splitlines(True), NAME)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    flush_prints()
    traceback.print_exception(type(error), error, frames, -FRAMES_SHOWN, STDERR)


def answer_all(resets: bool) -> None:
    try:
        code = compile_source()
        say("ready")
        solution = None
        for board in os.fdopen(BOARDS_FILE):
            if solution is None or resets:
                solution = load(code)
            say(spell(solution().firstMove(board[:-1])))
    except MemoryError:
        say("!memory MemoryError")
    except BaseException as error:  # noqa: BLE001 - each is a verdict
        report(error)
        say(f"!threw {type(error).__name__}")
    finally:
        os._exit(0)


def check_syntax() -> None:
    # Later runs skip a version manager's slow shim.
    with open(os.path.join(HERE, "interpreter"), "wb") as file:
        file.write(os.fsencode(sys.executable))
    try:
        compile_source()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        report(error)
        sys.exit(1)


if len(sys.argv) == 3:
    check_syntax()
else:
    threading.stack_size(int(sys.argv[3]))
    thread = threading.Thread(target=answer_all, args=[sys.argv[4] != "kept"])
    sys.argv = [NAME]
    sys.path.append(SOURCE_FOLDER)
    sys.setrecursionlimit(2**30)
    thread.start()
    thread.join()
