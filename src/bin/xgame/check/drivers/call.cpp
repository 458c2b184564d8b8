// This is appended to the solution and compiled with its flags, so it must be valid C++98. Its own
// names start with `__`. Any other word here could be a macro of the solution's, so it is undefined
// first.
#undef char
#undef const
#undef cout
#undef flush
#undef if
#undef long
#undef new
#undef return
#undef size_t
#undef sizeof
#undef std
#undef string
#undef void
#include <new>
#include <string>

long long __xgame_first_move(const char* __text) {
    // Zeroed as in a fresh process, yet members that are never touched take no memory.
    ::std::size_t __room = sizeof(TheXGame) + __alignof__(TheXGame);
    char* __memory = static_cast<char*>(__builtin_calloc(1, __room));
#ifdef __cpp_exceptions
    if (!__memory) throw ::std::bad_alloc();
#endif
    ::std::size_t __padding = -reinterpret_cast<std::size_t>(__memory) % __alignof__(TheXGame);
    TheXGame* __solution = ::new (__memory + __padding) TheXGame;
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
