// Answers boards for a C++ class. trial/class.rs describes what it reads and writes.
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>
#include <dlfcn.h>
#include <exception>
#include <new>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <typeinfo>
#include <unistd.h>

// In call.cpp.
size_t __xgame_object_size();
long long __xgame_first_move(char* object, const char* board);
void __xgame_flush_cout();
// With glibc, the linker puts all of the program's writable globals between these two.
extern "C" char __data_start[], _end[];

namespace {

constexpr int boardsFile = 3;
constexpr int answersFile = 4;
constexpr size_t mostBytesRestored = 2 << 20;
constexpr size_t mostBytesAlwaysCleared = 64 << 10;
#ifdef __APPLE__
constexpr long long peakMemoryUnit = 1;
#else
constexpr long long peakMemoryUnit = 1024;
#endif

// A global of the solution's, such as `int write[64]`, replaces the function of that name in the
// whole program. So the driver looks up each function in the system's shared libraries, if any.
template <class Function> Function fromSystem(const char* name, Function linked) {
    void* found = dlsym(RTLD_NEXT, name);
    return found ? reinterpret_cast<Function>(found) : linked;
}

#define FROM_SYSTEM(name) decltype(&::name) name = fromSystem(#name, &::name)
struct System {
    FROM_SYSTEM(_exit);
    FROM_SYSTEM(abort);
    FROM_SYSTEM(calloc);
    FROM_SYSTEM(fdopen);
    FROM_SYSTEM(fflush);
    FROM_SYSTEM(fork);
    FROM_SYSTEM(getenv);
    FROM_SYSTEM(getline);
    FROM_SYSTEM(memcpy);
    FROM_SYSTEM(memset);
    FROM_SYSTEM(mkstemp);
    FROM_SYSTEM(mmap);
    FROM_SYSTEM(pthread_attr_init);
    FROM_SYSTEM(pthread_attr_setstacksize);
    FROM_SYSTEM(pthread_create);
    FROM_SYSTEM(pthread_join);
    FROM_SYSTEM(raise);
    FROM_SYSTEM(sigaction);
    FROM_SYSTEM(sigaltstack);
    FROM_SYSTEM(snprintf);
    FROM_SYSTEM(strcmp);
    FROM_SYSTEM(strtoull);
    FROM_SYSTEM(wait4);
    FROM_SYSTEM(write);
#ifdef __GLIBC__
    FROM_SYSTEM(on_exit);
#endif
};

const System& sys() {
    static const System functions;
    return functions;
}

// Where a forked child leaves its answer.
struct Answer {
    bool isGiven;
    long long value;
};

// None of these has a constructor, which would run after `start` and undo it.
char* board;
Answer* childAnswer;
char* globals;
size_t bytesToRestore;
size_t threadStack;

template <class... Values> void say(const char* format, Values... values) {
    char line[400];
    sys().snprintf(line, sizeof line, format, values...);
    size_t length = 0;
    while (line[length] && line[length] != '\n') length++;
    line[length] = '\n';
    if (sys().write(answersFile, line, length + 1) < 0) sys()._exit(1);
}

bool readBoard() {
    static FILE* const boards = sys().fdopen(boardsFile, "r");
    static size_t capacity;
    const ssize_t length = sys().getline(&board, &capacity, boards);
    if (length > 0) board[length - 1] = '\0';
    return length > 0;
}

void flushPrints() {
    sys().fflush(nullptr);
    __xgame_flush_cout();
}

// C++ goes on silently after a call is refused, so this says it where hindrance.rs looks.
void noteRefusal() {
    if (errno != EACCES && errno != EPERM) return;
    flushPrints();
    const char note[] = "\n[The judge adds: a call ended in Permission denied]\n";
    if (sys().write(2, note, sizeof note - 1) < 0) sys()._exit(1);
}

const char* thrownType() {
    const char* mangled = abi::__cxa_current_exception_type()->name();
    const char* plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    return plain ? plain : mangled;
}

void reportUncaught() {
    noteRefusal();
    if (!abi::__cxa_current_exception_type()) sys().abort();
    flushPrints();
    try {
        throw;
    } catch (const std::bad_array_new_length&) {
        say("!threw %s", thrownType());
    } catch (const std::bad_alloc&) {
        say("!memory %s", thrownType());
    } catch (const std::exception& error) {
        say("!threw %s: %s", thrownType(), error.what());
    } catch (...) {
        say("!threw %s", thrownType());
    }
    sys()._exit(1);
}

void flushAndDie(int signal) {
    noteRefusal();
    // SA_RESETHAND would do this, but macOS ignores it for SIGILL and SIGTRAP.
    struct sigaction byDefault {};
    byDefault.sa_handler = SIG_DFL;
    sys().sigaction(signal, &byDefault, nullptr);
    flushPrints();
    sys().raise(signal);
}

// Saves buffered prints from a crash. Turning the buffer off would too, but slow the solution.
void flushOnCrash() {
    stack_t stack{};
    stack.ss_size = 1 << 16;
    stack.ss_sp =
        sys().mmap(nullptr, stack.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    sys().sigaltstack(&stack, nullptr);
    const int crashes[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
    for (const int signal : crashes) {
        struct sigaction action;
        sys().sigaction(signal, nullptr, &action);
        // A sanitizer's handler has more to say.
        if (action.sa_handler != SIG_DFL) continue;
        action.sa_handler = flushAndDie;
        action.sa_flags = SA_ONSTACK | SA_NODEFER;
        sys().sigaction(signal, &action, nullptr);
    }
    // The judge sends this before it ends a process that is over a limit.
    struct sigaction lastCall {};
    lastCall.sa_handler = [](int) { flushPrints(); };
    lastCall.sa_flags = SA_ONSTACK | SA_RESTART;
    sys().sigaction(SIGURG, &lastCall, nullptr);
}

long long microseconds(timeval time) { return time.tv_sec * 1000000LL + time.tv_usec; }

#ifdef __GLIBC__
int exitStatus = -1;

void noteExitStatus() {
    sys().on_exit([](int status, void*) { exitStatus = status & 0xFF; }, nullptr);
}

// Ends a forked child after the solution's last destructor. The rest of a normal exit only closes
// the system's libraries, which takes a sixth of a quick board's time.
__attribute__((destructor(101))) void endChild() {
    if (exitStatus < 0) return;
    if (!childAnswer->isGiven) noteRefusal();
    flushPrints();
    sys()._exit(exitStatus);
}
#else
void noteExitStatus() {}
#endif

// Returns only in a child, which goes on to start and end as the program would.
void forkForEachBoard() {
    noteExitStatus();
    childAnswer = static_cast<Answer*>(
        sys().mmap(nullptr, sizeof(Answer), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0));
    while (readBoard()) {
        childAnswer->isGiven = false;
        const pid_t child = sys().fork();
        errno = 0;
        if (child == 0) return;
        int status = 0;
        rusage usage;
        if (child < 0 || sys().wait4(child, &status, 0, &usage) < 0) break;
        char answer[24] = "";
        if (childAnswer->isGiven) sys().snprintf(answer, sizeof answer, "%lld", childAnswer->value);
        say("!ended %d %lld %lld %s", status,
            microseconds(usage.ru_utime) + microseconds(usage.ru_stime),
            usage.ru_maxrss * peakMemoryUnit, answer);
    }
    sys()._exit(1);
}

// Runs before the solution's globals are built, as that is part of each board's time. GCC for
// macOS has no priorities; there the order of linking puts it first.
#ifdef __APPLE__
__attribute__((constructor))
#else
__attribute__((constructor(101)))
#endif
void start() {
    std::set_terminate(reportUncaught);
    flushOnCrash();
    threadStack = sys().strtoull(sys().getenv("XGAME_THREAD_STACK"), nullptr, 10);

    const char* isolation = sys().getenv("XGAME_ISOLATION");
#ifdef __GLIBC__
    globals = __data_start;
    // Code cannot refer to an address 2 GB away, so this one is stored as data.
    static char* volatile end = _end;
    const size_t size = reinterpret_cast<size_t>(end) - reinterpret_cast<size_t>(globals);
    const bool isSmall = size + __xgame_object_size() <= mostBytesRestored;
    if (sys().strcmp(isolation, "Restored") == 0 && isSmall) bytesToRestore = size;
#endif
    const bool forks = sys().strcmp(isolation, "Shared") != 0 && bytesToRestore == 0;
    say("ready %s", forks ? "to fork" : "");
    if (forks) forkForEachBoard();
}

void* answerBoards(void*) {
    // The solution's object starts as zeros, and its untouched members take no memory.
    const size_t objectSize = __xgame_object_size();
    char* const object = static_cast<char*>(sys().calloc(1, objectSize));
    if (!object) throw std::bad_alloc();
    if (childAnswer) {
        *childAnswer = {true, __xgame_first_move(object, board)};
        noteRefusal();
        return nullptr;
    }
    // A large object is treated as globals are: it is put back only when they are.
    const bool clearsObject = bytesToRestore || objectSize <= mostBytesAlwaysCleared;
    // Copying small globals back is many times faster than a fork, but does not restore the heap.
    void* const saved = sys().calloc(1, bytesToRestore + 1);
    while (readBoard()) {
        if (bytesToRestore) sys().memcpy(saved, globals, bytesToRestore);
        const long long answer = __xgame_first_move(object, board);
        if (bytesToRestore) sys().memcpy(globals, saved, bytesToRestore);
        if (clearsObject) sys().memset(object, 0, objectSize);
        say("%lld", answer);
    }
    return nullptr;
}

} // namespace

void __xgame_end_if_only_loading() {
    if (board[0]) return;
    say("!%s", "loaded");
    sys()._exit(0);
}

// The library's own makes its file in /tmp, where a solution may not write.
extern "C" __attribute__((weak)) FILE* tmpfile() {
    char name[] = "tmpXXXXXX";
    return sys().fdopen(sys().mkstemp(name), "w+");
}

// AddressSanitizer calls this before its report.
extern "C" void __asan_on_error() { flushPrints(); }

// The linker starts the program here, and leaves a solution's own `main` unused.
extern "C" int __wrap_main() {
    if (threadStack) {
        pthread_attr_t attributes;
        sys().pthread_attr_init(&attributes);
        sys().pthread_attr_setstacksize(&attributes, threadStack);
        pthread_t thread;
        if (sys().pthread_create(&thread, &attributes, answerBoards, nullptr) == 0) {
            return sys().pthread_join(thread, nullptr);
        }
    }
    answerBoards(nullptr);
    return 0;
}
