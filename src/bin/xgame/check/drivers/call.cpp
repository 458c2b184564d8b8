// Follows the solution in one file. So its own names are reserved ones, and it takes back each
// other word from the solution's macros.
#undef alignof
#undef auto
#undef char
#undef const
#undef cout
#undef decltype
#undef flush
#undef if
#undef long
#undef new
#undef return
#undef sizeof
#undef std
#undef string
#undef void
#include <new>
#include <string>

long long __xgame_first_move(const char* __text) {
    // Zeroed as in a fresh process, yet members that are never touched take no memory.
    auto __room = sizeof(TheXGame) + alignof(TheXGame);
    auto __memory = static_cast<char*>(__builtin_calloc(1, __room));
#ifdef __cpp_exceptions
    if (!__memory) throw ::std::bad_alloc();
#endif
    auto __padding = -reinterpret_cast<decltype(__room)>(__memory) % alignof(TheXGame);
    auto __solution = ::new (__memory + __padding) TheXGame;
    ::std::string __board = __text;
    long long __answer = __solution->firstMove(__board);
    __solution->~TheXGame();
    __builtin_free(__memory);
    return __answer;
}

void __xgame_flush_cout() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    // A crash may come before the stream is built.
    if (*reinterpret_cast<void* volatile*>(&::std::cout)) ::std::cout.flush();
#endif
}
