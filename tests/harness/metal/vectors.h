// Scalars, vectors, matrices and arrays, with Metal's sizes and alignments. Conversions are stricter than Metal's.
#pragma once

#include "host.h"

typedef unsigned uint;
typedef unsigned short ushort;
typedef unsigned long ulong;
// A type of its own, so that overloads are resolved as in Metal. It has more precision than a real half.
typedef double half;
constexpr half operator""h(long double value) { return half(value); }

namespace metal {
template <class T, int N, bool Packed = false> struct vec;
}

namespace __host {

template <class T, int N> struct Components;
template <class T> struct Components<T, 2> {
    union {
        T x, r;
    };
    union {
        T y, g;
    };
};
template <class T> struct Components<T, 3> : Components<T, 2> {
    union {
        T z, b;
    };
};
template <class T> struct Components<T, 4> : Components<T, 3> {
    union {
        T w, a;
    };
};

template <class T> constexpr int length_of = 1;
template <class T, int N, bool Packed> constexpr int length_of<metal::vec<T, N, Packed>> = N;

constexpr uint within(uint index, uint count) { return index < count ? index : count - 1; }

} // namespace __host

#define __SWIZZLE(count, name, color, ...)                                                                             \
    vec<T, count> get_##name() const { return pick<__VA_ARGS__>(); }                                                   \
    void put_##name(vec<T, count> value) { spread<__VA_ARGS__>(value); }                                               \
    __declspec(property(get = get_##name, put = put_##name)) vec<T, count> name, color;
#define __FOUR(n, c, ...)                                                                                              \
    __SWIZZLE(4, n##x, c##r, __VA_ARGS__, 0)                                                                           \
    __SWIZZLE(4, n##y, c##g, __VA_ARGS__, 1)                                                                           \
    __SWIZZLE(4, n##z, c##b, __VA_ARGS__, 2) __SWIZZLE(4, n##w, c##a, __VA_ARGS__, 3)
#define __THREE_AND_MORE(n, c, ...) __SWIZZLE(3, n, c, __VA_ARGS__) __FOUR(n, c, __VA_ARGS__)
#define __TWO_AND_MORE(n, c, ...)                                                                                      \
    __SWIZZLE(2, n, c, __VA_ARGS__)                                                                                    \
    __THREE_AND_MORE(n##x, c##r, __VA_ARGS__, 0)                                                                       \
    __THREE_AND_MORE(n##y, c##g, __VA_ARGS__, 1)                                                                       \
    __THREE_AND_MORE(n##z, c##b, __VA_ARGS__, 2) __THREE_AND_MORE(n##w, c##a, __VA_ARGS__, 3)
#define __SWIZZLES_FROM(n, c, i)                                                                                       \
    __TWO_AND_MORE(n##x, c##r, i, 0)                                                                                   \
    __TWO_AND_MORE(n##y, c##g, i, 1) __TWO_AND_MORE(n##z, c##b, i, 2) __TWO_AND_MORE(n##w, c##a, i, 3)

#define __EACH(Result, value)                                                                                          \
    Result result;                                                                                                     \
    for (int i = 0; i < N; i++) result[i] = value;                                                                     \
    return result;

namespace metal {

template <class T, int N, bool Packed>
struct alignas(sizeof(T) * (Packed   ? 1
                            : N == 3 ? 4
                                     : N)) vec : __host::Components<T, N> {
    vec() = default;
    explicit vec(T value) {
        for (int i = 0; i < N; i++) (*this)[i] = value;
    }
    vec(const vec<T, N, !Packed> &other) { fill(0, other); }
    template <class U> explicit vec(const vec<U, N> &other) {
        for (int i = 0; i < N; i++) (*this)[i] = T(other[i]);
    }
    template <class A, class B, class... Rest> vec(const A &first, const B &second, const Rest &...rest) {
        static_assert((__host::length_of<Rest> + ... + (__host::length_of<A> + __host::length_of<B>)) == N);
        int next = fill(fill(0, first), second);
        ((next = fill(next, rest)), ...);
    }
    T &operator[](uint i) { return (&this->x)[__host::within(i, N)]; }
    T operator[](uint i) const { return (&this->x)[__host::within(i, N)]; }

    __SWIZZLES_FROM(x, r, 0)
    __SWIZZLES_FROM(y, g, 1)
    __SWIZZLES_FROM(z, b, 2)
    __SWIZZLES_FROM(w, a, 3)

  private:
    int fill(int at, T value) { return (*this)[at] = value, at + 1; }
    template <int M, bool P> int fill(int at, const vec<T, M, P> &part) {
        for (int i = 0; i < M; i++) (*this)[at + i] = part[i];
        return at + M;
    }
    template <int... I> vec<T, sizeof...(I)> pick() const {
        static_assert(((I < N) && ...));
        return {(*this)[I]...};
    }
    template <int... I> void spread(vec<T, sizeof...(I)> value) {
        static_assert(((I < N) && ...) && __builtin_popcount(((1 << I) | ...)) == sizeof...(I));
        int next = 0;
        (((*this)[I] = value[next++]), ...);
    }
};

#define __BINARY(op, Scalars)                                                                                          \
    template <class T, int N> auto operator op(vec<T, N> a, vec<T, N> b) {                                             \
        using V = vec<Scalars, N>;                                                                                     \
        __EACH(V, a[i] op b[i])                                                                                        \
    }                                                                                                                  \
    template <class T, int N> auto operator op(vec<T, N> a, T b) { return a op vec<T, N>(b); }                         \
    template <class T, int N> auto operator op(T a, vec<T, N> b) { return vec<T, N>(a) op b; }
#define __ASSIGNING(op)                                                                                                \
    template <class T, int N, class B> void operator op##=(vec<T, N> &a, B b) { a = a op b; }
#define __ARITHMETIC(op) __BINARY(op, T) __ASSIGNING(op)
#define __SHIFT(op)                                                                                                    \
    template <class T, class U, int N>                                                                                 \
    auto operator op(vec<T, N> a, vec<U, N> b){__EACH(decltype(a), a[i] op(b[i] & 31))} __ASSIGNING(op)
#define __PREFIX(op)                                                                                                   \
    template <class T, int N, bool P> auto operator op(vec<T, N, P> a) {                                               \
        using V = vec<T, N>;                                                                                           \
        __EACH(V, op a[i])                                                                                             \
    }

// clang-format off
__ARITHMETIC(+) __ARITHMETIC(-) __ARITHMETIC(*) __ARITHMETIC(/) __ARITHMETIC(%) __ARITHMETIC(&) __ARITHMETIC(|)
__ARITHMETIC(^) __SHIFT(<<) __SHIFT(>>) __PREFIX(-) __PREFIX(~) __PREFIX(!) __BINARY(&&, bool) __BINARY(||, bool)
__BINARY(<, bool) __BINARY(<=, bool) __BINARY(>, bool) __BINARY(>=, bool) __BINARY(==, bool) __BINARY(!=, bool)

template <class T, int C, int R> struct matrix {
    // clang-format on
    vec<T, R> columns[C];
    matrix() = default;
    explicit matrix(T diagonal) {
        for (int i = 0; i < C * R; i++) columns[i / R][i % R] = i / R == i % R ? diagonal : 0;
    }
    template <class... Rest> matrix(vec<T, R> first, vec<T, R> second, Rest... rest) : columns{first, second, rest...} {
        static_assert(sizeof...(Rest) + 2 == C);
    }
    template <class... Rest> matrix(T first, T second, Rest... rest) {
        static_assert(sizeof...(Rest) + 2 == C * R);
        T all[] = {first, second, rest...};
        for (int i = 0; i < C * R; i++) columns[i / R][i % R] = all[i];
    }
    vec<T, R> &operator[](uint i) { return columns[__host::within(i, C)]; }
    const vec<T, R> &operator[](uint i) const { return columns[__host::within(i, C)]; }
};

#define __ON_MATRIX template <class T, int N, int R> auto
__ON_MATRIX operator+(matrix<T, N, R> a, matrix<T, N, R> b){__EACH(decltype(a), a[i] + b[i])} __ON_MATRIX
operator-(matrix<T, N, R> a, matrix<T, N, R> b){__EACH(decltype(a), a[i] - b[i])} __ON_MATRIX
operator*(matrix<T, N, R> a, T b){__EACH(decltype(a), a[i] * b)} __ON_MATRIX
operator*(T a, matrix<T, N, R> b) {
    return b * a;
}
__ON_MATRIX operator*(matrix<T, N, R> a, vec<T, N> b) {
    vec<T, R> sum = a[0] * b[0];
    for (int i = 1; i < N; i++) sum += a[i] * b[i];
    return sum;
}
__ON_MATRIX transpose(matrix<T, N, R> a) {
    matrix<T, R, N> result;
    for (int i = 0; i < N * R; i++) result[i % R][i / R] = a[i / R][i % R];
    return result;
}
__ON_MATRIX operator*(vec<T, R> a, matrix<T, N, R> b) { return transpose(b) * a; }
template <class T, int N, int K, int R> auto operator*(matrix<T, K, R> a, matrix<T, N, K> b) {
    using Product = matrix<T, N, R>;
    __EACH(Product, a * b[i])
}

template <class T, int N> T determinant(matrix<T, N, N> a) {
    if constexpr (N == 2) {
        return a[0].x * a[1].y - a[1].x * a[0].y;
    } else {
        T sum = 0;
        for (int skipped = 0; skipped < N; skipped++) {
            matrix<T, N - 1, N - 1> rest;
            for (int column = 1; column < N; column++)
                for (int row = 0; row < N - 1; row++) rest[column - 1][row] = a[column][row + (row >= skipped)];
            sum += (skipped & 1 ? -1 : 1) * a[0][skipped] * determinant(rest);
        }
        return sum;
    }
}

template <class T, uint N> struct array {
    T __elements[N];
    T &operator[](uint i) { return __elements[__host::within(i, N)]; }
    const T &operator[](uint i) const { return __elements[__host::within(i, N)]; }
};

// The assertions instantiate each type in the precompiled header.
#define __VECTOR(T, N)                                                                                                 \
    typedef vec<T, N> T##N;                                                                                            \
    typedef vec<T, N, true> packed_##T##N;                                                                             \
    static_assert(sizeof(T##N) == sizeof(T) * (N == 3 ? 4 : N) && sizeof(packed_##T##N) == sizeof(T) * N);
#define __VECTORS(T) __VECTOR(T, 2) __VECTOR(T, 3) __VECTOR(T, 4)
#define __MATRICES(T, C)                                                                                               \
    typedef matrix<T, C, 2> T##C##x2;                                                                                  \
    typedef matrix<T, C, 3> T##C##x3;                                                                                  \
    typedef matrix<T, C, 4> T##C##x4;

// clang-format off
__VECTORS(bool) __VECTORS(int) __VECTORS(uint) __VECTORS(half) __VECTORS(float)
__MATRICES(half, 2) __MATRICES(half, 3) __MATRICES(half, 4) __MATRICES(float, 2) __MATRICES(float, 3) __MATRICES(float, 4)
// clang-format on

} // namespace metal
