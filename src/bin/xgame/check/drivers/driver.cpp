// Answers boards from file 3 on file 4. Arguments: the stack size, and "kept", "restored" or "new"
// for the globals that each board meets.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cxxabi.h>
#include <exception>
#include <new>
#include <pthread.h>
#include <sys/wait.h>
#include <typeinfo>
#include <unistd.h>

long long xgameFirstMove(const char* board);

#ifdef __linux__
// The linker's bounds of all globals.
extern "C" char __data_start[], _end[];
#endif

namespace {

constexpr int boardsFile = 3;
constexpr int answersFile = 4;
// Tells a child that has answered from one whose solution called exit(0).
constexpr int answeredCode = 77;
constexpr size_t mostBytesRestored = 2 << 20;

void say(const char* start, const char* rest = "", const char* detail = "") {
    char line[400];
    std::snprintf(line, sizeof line - 1, "%s%s%s%s", start, rest, *detail ? ": " : "", detail);
    const size_t length = std::strcspn(line, "\n");
    line[length] = '\n';
    if (write(answersFile, line, length + 1) < 0) _exit(1);
}

// Before the solution's globals are built, as that is part of its time.
__attribute__((constructor(101))) void sayReady() { say("ready"); }

const char* thrownType() {
    const char* mangled = abi::__cxa_current_exception_type()->name();
    const char* plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    return plain ? plain : mangled;
}

[[noreturn]] void reportUncaught() {
    if (!abi::__cxa_current_exception_type()) std::abort();
    std::fflush(stdout);
    try {
        throw;
    } catch (const std::bad_array_new_length&) {
        say("!threw ", thrownType());
    } catch (const std::bad_alloc&) {
        say("!memory ", thrownType());
    } catch (const std::exception& error) {
        say("!threw ", thrownType(), error.what());
    } catch (...) {
        say("!threw ", thrownType());
    }
    _exit(1);
}

__attribute__((constructor(102))) void catchEverything() { std::set_terminate(reportUncaught); }

void answer(const char* board) {
    char number[24];
    std::snprintf(number, sizeof number, "%lld", xgameFirstMove(board));
    std::fflush(stdout);
    say(number);
}

void answerInChild(const char* board) {
    const pid_t child = fork();
    if (child == 0) {
        answer(board);
        _exit(answeredCode);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) _exit(1);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != answeredCode) _exit(1);
}

// Many times faster than a fork while the globals are small, but it does not restore the heap.
void answerAndRestore(const char* board) {
#ifdef __linux__
    // Through a pointer, as code cannot name an address past 2 GB of globals.
    static char* volatile end = _end;
    const size_t size = end - __data_start;
    if (size <= mostBytesRestored) {
        static void* const saved = std::malloc(size);
        std::memcpy(saved, __data_start, size);
        answer(board);
        std::memcpy(__data_start, saved, size);
        return;
    }
#endif
    answerInChild(board);
}

void* answerAll(void* globals) {
    auto answerOne = answer;
    if (std::strcmp(static_cast<char*>(globals), "restored") == 0) answerOne = answerAndRestore;
    if (std::strcmp(static_cast<char*>(globals), "new") == 0) answerOne = answerInChild;
    FILE* boards = fdopen(boardsFile, "r");
    char* board = nullptr;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&board, &capacity, boards)) > 0;) {
        board[length - 1] = '\0';
        answerOne(board);
    }
    _exit(0);
}

} // namespace

// The linker starts the program here. Only a new thread can have a large stack on every system.
extern "C" int __wrap_main(int, char** arguments) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, std::strtoull(arguments[1], nullptr, 10));
    pthread_t thread;
    if (pthread_create(&thread, &attributes, answerAll, arguments[2]) != 0) answerAll(arguments[2]);
    return pthread_join(thread, nullptr);
}
