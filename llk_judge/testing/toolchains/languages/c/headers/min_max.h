/* Microsoft's min and max need no header of their own, and take two different types. */
#pragma once
#ifdef __cplusplus
template <class A, class B> decltype(A() + B()) min(A a, B b) { return a < b ? a : b; }
template <class A, class B> decltype(A() + B()) max(A a, B b) { return a > b ? a : b; }
#else
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
