"""Answers boards for a Python class. trial/class.rs describes what it reads and writes.

Arguments:
- the job: `answer`, or `check`, which only checks the syntax and lists the installation;
- the solution's path within the submission;
- the folders there to import from: the first comes before Python's library, the rest after;
- the copy of the submission.
"""

from __future__ import annotations

import _thread
import atexit
import gc
import io
import sys
from os import _exit, environ, fork, fsdecode, fsencode, listdir, path, wait4, write
from types import FunctionType

BOARDS_FILE = 3
ANSWERS_FILE = 4
FRAMES_SHOWN = 5
EAGER_WRITES = 1000
MOST_EMPTY_READS = 1000
HAS_STAR_ARGUMENTS = 4
CAPS_RECURSION = sys.version_info[:2] in ((3, 12), (3, 13))
PEAK_MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024
# Importing these takes longer than most boards do, so it is done once, before forking.
IMPORTED_ONCE = """array bisect collections copy dataclasses decimal enum fractions functools
    heapq itertools math operator random re string threading typing"""
HERE = path.dirname(path.abspath(__file__))
# The staged file's name, by which a child of `multiprocessing` can import it too.
MODULE = "__xgame_solution"
INSTALLATION = path.join(HERE, "__xgame_installation")
# A file that stops at its top level is taken for a script if it has one of these.
SIGNS_OF_INPUT = (b"input", b"stdin", b"argv", b"open(", b"read(")
# The solution may change these. It may also have a `types.py` of its own.
STARTING_MODULES = set(sys.modules) - {"types"}
STARTING_PATH = [*sys.path, HERE]
STDOUT, STDERR = sys.stdout, sys.stderr


class CannotCall(Exception):
    """The file loads, but its class or its method is amiss."""


class EndlessInput(BaseException):
    """Breaks out of a loop that asks for input until it gets some."""


class NoInput(io.RawIOBase):
    """An empty standard input, which counts how often one board has had it read."""

    reads = 0

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, _: object) -> int:
        self.reads += 1
        cause = "it asks for input again and again, and the judge gives none"
        if self.reads > 2 * MOST_EMPTY_READS:
            # A bare `except:` catches even that.
            say(f"!threw EndlessInput: {cause}")
            _exit(0)
        if self.reads > MOST_EMPTY_READS:
            raise EndlessInput(cause)
        return 0


class Solution:
    def __init__(self, name: str, *folders: str) -> None:
        self.name, self.copy = name, path.join(folders[-1], "")
        self.file = self.copy + name
        self.folders = [path.normpath(self.copy + it) for it in folders[:-1]]
        self.files = set(listdir(self.folders[0])) - {path.basename(name)}

    def compile(self) -> None:
        with open(path.join(HERE, MODULE + ".py"), "rb") as file:
            self.source = file.read()
        self.code = compile(
            self.source, self.file, "exec", optimize=0, dont_inherit=True
        )

    def forget_neighbours(self) -> None:
        """Unloads every module that has the name of a file beside the solution's."""
        for name in sys.modules.keys() - STARTING_MODULES:
            package = name.partition(".")[0]
            if package in self.files or package + ".py" in self.files:
                del sys.modules[name]

    def hide_neighbours(self) -> None:
        """Lets us import the modules that would slow every start if we did so sooner."""
        sys.path = STARTING_PATH
        self.forget_neighbours()

    def reset(self) -> None:
        """Sets the stage for a run of the file, under a name that skips its __main__ block."""
        # Only now may a neighbour hide a module, as we have imported all that we need.
        sys.path = [self.folders[0], *STARTING_PATH, *self.folders[1:]]
        self.forget_neighbours()
        module = sys.modules[MODULE] = type(sys)(MODULE)
        module.__file__ = self.file
        # As a package of its own, it can say `from .helper import name`.
        module.__package__, module.__path__ = MODULE, [self.folders[0]]
        self.input = NoInput()
        sys.stdin = io.TextIOWrapper(io.BufferedReader(self.input), encoding="utf-8")

    def run_file(self) -> tuple[dict[str, object], BaseException | None]:
        """Returns its globals, and the error if it is a script that exited or wanted input."""
        if "TheXGame" not in self.code.co_names:
            raise CannotCall("no class TheXGame")
        module = sys.modules[MODULE]
        try:
            exec(self.code, vars(module))  # noqa: S102 - running it is the job
        except (Exception, SystemExit, EndlessInput) as error:
            is_script = any(sign in self.source for sign in SIGNS_OF_INPUT)
            if "TheXGame" in vars(module) and (
                is_script or isinstance(error, SystemExit)
            ):
                return vars(module), error
            raise
        return vars(module), None

    def try_loading(self) -> str:
        """Does all that comes before a call of firstMove, and checks that one can be made."""
        defined, stop = self.run_file()
        if not takes_a_board(class_among(defined)().firstMove):
            raise CannotCall("firstMove does not take just self and a board")
        if not stop:
            return "!loaded"
        self.hide_neighbours()
        script = __import__("__xgame_script")
        changed = script.changed_by_the_rest(self.code, defined, stop, self.copy)
        doubt = f"it stops at {self.place(stop)}, before code that may change "
        doubt += ", ".join(changed)
        if "TheXGame" in changed or "TheXGame.firstMove" in changed:
            raise CannotCall(doubt)
        return f"!partly-loaded {doubt}" if changed else "!loaded"

    def place(self, error: BaseException) -> str:
        """Such as "game.py:3": the last place in the submission that the error passed."""
        place, frames = "", error.__traceback__
        while frames:
            file = frames.tb_frame.f_code.co_filename
            if file.startswith(self.copy):
                place = f"{file[len(self.copy) :]}:{frames.tb_lineno}"
            frames = frames.tb_next
        return place

    def describe(self, error: BaseException) -> str:
        """Such as "KeyError at game.py:3: 'a'"."""
        place = self.place(error)
        place = place and f" at {place}"
        message = str(error).strip().partition("\n")[0].replace(self.copy, "")
        return type(error).__name__ + place + (message and f": {message}")

    def print_traceback(self, error: BaseException) -> None:
        self.hide_neighbours()
        import traceback

        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals is globals():
            frames = frames.tb_next
        flush_prints()
        traceback.print_exception(type(error), error, frames, -FRAMES_SHOWN, STDERR)


def class_among(defined: dict[str, object]) -> type:
    found = defined.get("TheXGame")
    if not isinstance(found, type) or found.__module__ != MODULE:
        raise CannotCall("no class TheXGame")
    if not hasattr(found, "firstMove"):
        raise CannotCall("TheXGame has no method firstMove")
    return found


def takes_a_board(method: object) -> bool:
    """Only a plain function shows its parameters, so anything else is trusted."""
    function = getattr(method, "__func__", method)
    if not isinstance(function, FunctionType):
        return True
    given = 1 if function is method else 2
    named = function.__code__.co_argcount
    takes_all = given <= named or bool(function.__code__.co_flags & HAS_STAR_ARGUMENTS)
    return takes_all and named - len(function.__defaults__ or ()) <= given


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
    # A neighbour may have the name.
    if hasattr(sys.modules.get("threading"), "_shutdown"):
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
            if line == "\n":
                say(solution.try_loading())
                return
            if reloads:
                solution.reset()
            if loaded is None or reloads:
                loaded = class_among(solution.run_file()[0])
            solution.input.reads = 0
            say(spell(loaded().firstMove(line[:-1])))
        del loaded
        end_as_a_program()
    except CannotCall as error:
        say(f"!cannot-call {error}")
    except MemoryError:
        say("!memory MemoryError")
    except BaseException as error:  # noqa: BLE001 - each is a verdict
        is_capped = CAPS_RECURSION and sys.getrecursionlimit() > 10_000
        sys.setrecursionlimit(2**30)
        solution.print_traceback(error)
        cause = solution.describe(error)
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
    # The user's own packages were found through variables that are no longer set.
    with open(INSTALLATION, "rb") as file:
        sys.path[:] = STARTING_PATH[:] = (
            fsdecode(file.read()).split("\0\0")[1].split("\0")
        )
    solution.compile()
    for name in set(IMPORTED_ONCE.split()).intersection(solution.code.co_names):
        __import__(name)
    sys.argv = [solution.name]
    sys.setrecursionlimit(2**30)
    print_eagerly()
    # This spares each forked board a copy of the collector's data. PyPy has no such thing.
    if hasattr(gc, "freeze"):
        gc.freeze()
    solution.reset()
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
    """Also lists the interpreter and its libraries, and after an empty entry, its path."""
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    own = [path.join(at, it) for at in (sys.prefix, sys.base_prefix) for it in parts]
    with open(INSTALLATION, "wb") as file:
        file.write(fsencode("\0".join([sys.executable, *own, "", *STARTING_PATH])))
    try:
        solution.compile()
    except (SyntaxError, ValueError, RecursionError) as error:
        from traceback import format_exception_only

        *quoted, cause = format_exception_only(type(error), error)
        line = getattr(error, "lineno", 0) or 1
        needs = f"  The judge needs Python 3 code, and uses {sys.version.split()[0]}."
        sys.exit(f"{solution.file}:{line}: {cause}{''.join(quoted[1:])}{needs}")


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
