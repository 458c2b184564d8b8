// Stands in for <bits/stdc++.h> where the compiler has none, as on macOS.
#ifndef XGAME_STANDARD_HEADERS
#define XGAME_STANDARD_HEADERS

#include <algorithm>
#include <any>
#include <array>
#include <atomic>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <codecvt>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <filesystem>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <initializer_list>
#include <iomanip>
#include <ios>
#include <iosfwd>
#include <iostream>
#include <istream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <optional>
#include <ostream>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <scoped_allocator>
#include <set>
#include <shared_mutex>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <streambuf>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>
#if __cplusplus > 201703L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif

// Contest code uses these two from the inside of GCC's library. They are macros, as Clang's library
// has a `__gcd` of its own, which refuses signed numbers.
#if __cplusplus >= 201103L
namespace std {
template <class Integer> constexpr Integer __xgame_gcd(Integer a, Integer b) {
    return b == 0 ? a : __xgame_gcd<Integer>(b, a % b);
}

template <class Integer> constexpr Integer __xgame_lg(Integer n) { return 63 - __builtin_clzll(n); }
} // namespace std
#define __gcd __xgame_gcd
#define __lg __xgame_lg
#endif
#endif
