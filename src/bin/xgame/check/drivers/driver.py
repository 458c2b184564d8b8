"""Answers boards for a Python class. trial/class.rs describes what it reads and writes.

Arguments: a job, the user's name for the source file, its encoding unless its coding line
gives that, and the folders of its helpers. The job is `answer`, or else `check`, which only
checks the syntax and notes which interpreter this is.
"""

from __future__ import annotations

# These are built in or already loaded, so they hide no neighbour of the solution's.
import _thread
import atexit
import gc
import io
import sys
from os import R_OK, _exit, access, environ, fork, fsencode, listdir, path, wait4, write

BOARDS_FILE = 3
ANSWERS_FILE = 4
SYNTAX_ERROR = 65
FRAMES_SHOWN = 5
EAGER_WRITES = 1000
CAPS_RECURSION = sys.version_info[:2] in ((3, 12), (3, 13))
PEAK_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
# Importing these takes longer than most boards do, so it is done once, before forking.
IMPORTED_ONCE = """array bisect collections copy dataclasses decimal enum fractions functools
    heapq itertools math operator random re string threading typing"""
HERE = path.dirname(path.abspath(__file__))
# The staged file's name, by which a child of `multiprocessing` can import it too.
MODULE = "__xgame_solution"
# The solution may change these.
STARTING_MODULES, STARTING_PATH = set(sys.modules), [*sys.path, HERE]
STDOUT, STDERR = sys.stdout, sys.stderr


class Solution:
    def __init__(self, name: str, encoding: str, *folders: str) -> None:
        self.name = name
        self.folders = folders
        with open(path.join(HERE, MODULE + ".py"), "rb") as file:
            self.saved = file.read()
        # Python decodes bytes by their coding line, which is untrue of a transcoded file.
        self.source = self.saved.decode(encoding) if encoding else self.saved
        self.files = {it for at in folders if access(at, R_OK) for it in listdir(at)}
        self.files.discard(path.basename(name))

    def compile(self) -> None:
        self.code = compile(
            self.source, self.name, "exec", optimize=0, dont_inherit=True
        )

    def forget_neighbours(self) -> None:
        """Unloads every module that has the name of a file beside the solution's."""
        for name in sys.modules.keys() - STARTING_MODULES:
            package = name.partition(".")[0]
            if package in self.files or package + ".py" in self.files:
                del sys.modules[name]

    def load(self) -> type:
        """Runs the file anew, under a name that skips its __main__ block."""
        self.forget_neighbours()
        module = sys.modules[MODULE] = type(sys)(MODULE)
        module.__file__ = path.join(self.folders[0], path.basename(self.name))
        try:
            exec(self.code, module.__dict__)  # noqa: S102 - running it is the job
        except (Exception, SystemExit) as error:
            # A script with no class fails here, as it finds nothing to read.
            if "TheXGame" in self.code.co_names or isinstance(error, ImportError):
                raise
        found: type = getattr(module, "TheXGame", object)
        is_own_class = isinstance(found, type) and found.__module__ == MODULE
        if is_own_class and hasattr(found, "firstMove"):
            return found
        say("!missing")
        _exit(1)

    def print_traceback(self, error: BaseException) -> None:
        # These imports would slow every start. By now a neighbour could hide them.
        sys.path = STARTING_PATH
        self.forget_neighbours()
        import linecache
        import traceback

        lines = self.saved.decode(errors="replace").split("\n")
        linecache.cache[self.name] = (0, None, [it + "\n" for it in lines], self.name)
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        flush_prints()
        traceback.print_exception(type(error), error, frames, -FRAMES_SHOWN, STDERR)


def say(line: str) -> None:
    write(ANSWERS_FILE, (line.replace("\n", " ") + "\n").encode(errors="replace"))


def spell(answer: object) -> str:
    if hasattr(answer, "__index__") and not isinstance(answer, bool):
        return str(answer.__index__())
    return repr(answer).strip() or "''"


def flush_prints() -> None:
    """Flushes the standard streams, and every file that the solution has opened."""
    kinds = (io.TextIOWrapper, io.BufferedWriter)
    opened = [it for it in gc.get_objects() if issubclass(type(it), kinds)]
    for stream in (*opened, sys.stdout, STDOUT, STDERR):
        try:
            stream.flush()
        except (AttributeError, ValueError, OSError):
            pass  # The solution has closed, detached or replaced it.


def print_eagerly() -> None:
    """Flushes the first writes at once, so that a crash or a hang loses none of them."""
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


def end_as_a_program() -> None:
    """All that a solution can see of the interpreter's end, at a fifth of the cost."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_prints()
    del sys.modules[MODULE]
    gc.collect()


def answer(solution: Solution, lines: list[str] | io.TextIOBase, reloads: bool) -> None:
    """Answers a board a line, and ends the process. What is raised here is a verdict."""
    try:
        loaded = None
        for line in lines:
            if loaded is None or reloads:
                loaded = solution.load()
            say(spell(loaded().firstMove(line[:-1])))
        del loaded
        end_as_a_program()
    except MemoryError:
        say("!memory MemoryError")
    except BaseException as error:  # noqa: BLE001 - each is a verdict
        is_capped = CAPS_RECURSION and sys.getrecursionlimit() > 10_000
        sys.setrecursionlimit(2**30)
        solution.print_traceback(error)
        cause = type(error).__name__
        if isinstance(error, RecursionError) and is_capped:
            cause += (
                ". Python 3.12 and 3.13 cap recursion that passes through lru_cache or"
                " other C code, whatever the limit; a dict as the memo has no such cap"
            )
        say(f"!threw {cause}")
    finally:
        flush_prints()
        _exit(0)


def answer_all(solution: Solution, isolation: str) -> None:
    solution.compile()
    for name in set(IMPORTED_ONCE.split()).intersection(solution.code.co_names):
        __import__(name)
    sys.argv = [solution.name]
    sys.path = [*solution.folders, *STARTING_PATH]
    sys.setrecursionlimit(2**30)
    print_eagerly()
    # This spares each forked board a copy of the collector's data. PyPy has no such thing.
    if hasattr(gc, "freeze"):
        gc.freeze()
    say("ready to fork" if isolation == "Fresh" else "ready")
    with open(BOARDS_FILE) as lines:
        if isolation != "Fresh":
            answer(solution, lines, reloads=isolation == "Restored")
        for line in lines:
            child = fork()
            if child == 0:
                answer(solution, [line], reloads=False)
            _, status, usage = wait4(child, 0)
            microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
            say(f"!ended {status} {microseconds} {usage.ru_maxrss * PEAK_MEMORY_UNIT}")


def answer_all_on_thread(solution: Solution, isolation: str, stack: int) -> None:
    """Gets a large stack where the main thread's is small. The thread forks, which makes it
    the main thread of a new process: only that may set a signal handler."""

    def run() -> None:
        try:
            sys.stderr = None  # It would be warned of a fork beside another thread.
            child = fork()
            sys.stderr = STDERR
            if child == 0:
                answer_all(solution, isolation)
            else:
                wait4(child, 0)
        except BaseException as error:  # noqa: BLE001 - the judge shows it as our own failure
            solution.print_traceback(error)
        finally:
            _exit(1)

    _thread.stack_size(stack)
    _thread.start_new_thread(run, ())
    forever = _thread.allocate_lock()
    while forever.acquire():
        pass


def check_syntax(solution: Solution) -> None:
    # Later runs start this interpreter directly, without a version manager's slow shim.
    with open(path.join(HERE, "__xgame_interpreter"), "wb") as file:
        file.write(fsencode(sys.executable))
    try:
        solution.compile()
    except (SyntaxError, ValueError, RecursionError) as error:
        solution.print_traceback(error)
        version = sys.version.split()[0]
        print(f"The judge needs Python 3 code, and uses {version}.", file=STDERR)
        sys.exit(SYNTAX_ERROR)


def main(job: str, *arguments: str) -> None:
    solution = Solution(*arguments)
    if job == "check":
        check_syntax(solution)
        return
    isolation = environ["XGAME_ISOLATION"]
    stack = int(environ["XGAME_THREAD_STACK"])
    if stack:
        answer_all_on_thread(solution, isolation, stack)
    else:
        answer_all(solution, isolation)


if __name__ == "__main__":
    main(*sys.argv[1:])
