"""Answers boards for a Python class. trial/class.rs describes what it reads and writes.

Arguments: the name of the source file, and its folder. With a third, it only checks
the syntax and notes which interpreter this is.
"""

from __future__ import annotations

import atexit
import gc
import sys
from operator import index
from os import _exit, environ, fdopen, fork, fsencode, path, wait4, write
from types import CodeType, ModuleType

BOARDS_FILE = 3
ANSWERS_FILE = 4
FRAMES_SHOWN = 5
EAGER_WRITES = 1000
PEAK_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
# Importing these takes longer than most boards do, and gives the same result each time.
IMPORTED_ONCE = """array bisect collections copy dataclasses decimal enum fractions functools
    heapq itertools math operator random re string threading typing"""
HERE = path.dirname(path.abspath(__file__))
NAME, SOURCE_FOLDER = sys.argv[1:3]
STARTING_MODULES = set(sys.modules)
# The solution may replace these.
STDOUT, STDERR = sys.stdout, sys.stderr


def read_source() -> bytes:
    with open(path.join(HERE, "solution.txt"), "rb") as file:
        return file.read()


def compile_source() -> CodeType:
    return compile(read_source(), NAME, "exec", dont_inherit=True, optimize=0)


def flush_prints() -> None:
    for stream in (sys.stdout, STDOUT, STDERR):
        try:
            stream.flush()
        except (AttributeError, ValueError, OSError):
            pass  # The solution has closed, detached or replaced it.


def say(line: str) -> None:
    flush_prints()
    write(ANSWERS_FILE, (line.replace("\n", " ") + "\n").encode(errors="replace"))


def forget_modules_beside_source() -> None:
    for name in sys.modules.keys() - STARTING_MODULES:
        place = path.join(SOURCE_FOLDER, name.partition(".")[0])
        if str(getattr(sys.modules[name], "__file__", "")).startswith(place):
            del sys.modules[name]


def load(code: CodeType) -> type:
    """Runs the file anew, under a name that skips its __main__ block."""
    module = sys.modules["solution"] = ModuleType("solution")
    module.__file__ = path.join(SOURCE_FOLDER, path.basename(NAME))
    try:
        exec(code, module.__dict__)  # noqa: S102 - running it is the job
    except (Exception, SystemExit) as error:
        # A script with no class fails here, as it finds nothing to read.
        if "TheXGame" in code.co_names or isinstance(error, ImportError):
            raise
    solution = getattr(module, "TheXGame", None)
    if not isinstance(solution, type) or not hasattr(solution, "firstMove"):
        say("!missing")
        _exit(1)
    return solution


def spell(answer: object) -> str:
    if hasattr(answer, "__index__") and not isinstance(answer, bool):
        return str(index(answer))
    return repr(answer).strip() or "''"


def report(error: BaseException) -> None:
    # Imported late, as they would slow every start.
    import linecache
    import traceback
    from contextlib import suppress
    from importlib.util import decode_source

    with suppress(SyntaxError, ValueError, LookupError):
        lines = decode_source(read_source()).splitlines(True)
        linecache.cache[NAME] = (0, None, lines, NAME)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    flush_prints()
    traceback.print_exception(type(error), error, frames, -FRAMES_SHOWN, STDERR)


def end_as_a_program() -> None:
    """All that a solution can see of the interpreter's end, at a fifth of the cost."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    del sys.modules["solution"]
    gc.collect()
    flush_prints()
    _exit(0)


def print_eagerly() -> None:
    """Flushes each write, so that a crash or a hang loses none, until that would cost time."""
    plain_write, writes_left = STDOUT.write, EAGER_WRITES

    def write_and_flush(text: str) -> int:
        nonlocal writes_left
        count = plain_write(text)
        writes_left -= 1
        if writes_left >= 0:
            STDOUT.flush()
        else:
            vars(STDOUT).pop("write", None)
        return count

    vars(STDOUT)["write"] = write_and_flush


def answer_in_child(code: CodeType, board: str) -> None:
    child = fork()
    if child == 0:
        say(spell(load(code)().firstMove(board)))
        end_as_a_program()
    _, status, usage = wait4(child, 0)
    microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
    say(f"!ended {status} {microseconds} {usage.ru_maxrss * PEAK_MEMORY_UNIT}")


def answer_all(isolation: str) -> None:
    code = compile_source()
    for name in set(IMPORTED_ONCE.split()).intersection(code.co_names):
        __import__(name)
    print_eagerly()
    gc.freeze()
    say("ready to fork" if isolation == "fresh" else "ready")
    solution = None
    for line in fdopen(BOARDS_FILE):
        if isolation == "fresh":
            answer_in_child(code, line[:-1])
            continue
        if solution is None or isolation == "restored":
            forget_modules_beside_source()
            solution = load(code)
        say(spell(solution().firstMove(line[:-1])))


def main() -> None:
    sys.argv = [NAME]
    sys.path.append(SOURCE_FOLDER)
    sys.setrecursionlimit(2**30)
    try:
        answer_all(environ["XGAME_ISOLATION"])
    except MemoryError:
        say("!memory MemoryError")
    except BaseException as error:  # noqa: BLE001 - each is a verdict
        is_capped = sys.version_info >= (3, 12) and sys.getrecursionlimit() > 10_000
        sys.setrecursionlimit(2**30)
        report(error)
        cause = type(error).__name__
        if isinstance(error, RecursionError) and is_capped:
            cause += (
                ". Python 3.12 and later cap recursion that passes through lru_cache or"
                " other C code, whatever the limit; a dict as the memo has no such cap"
            )
        say(f"!threw {cause}")
    finally:
        _exit(0)


def check_syntax() -> None:
    # Later runs skip a version manager's slow shim.
    with open(path.join(HERE, "interpreter"), "wb") as file:
        file.write(fsencode(sys.executable))
    try:
        compile_source()
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        report(error)
        sys.exit(1)


if len(sys.argv) > 3:
    check_syntax()
else:
    main()
