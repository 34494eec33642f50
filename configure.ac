AC_INIT([bloomscope], [3.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

AC_ARG_ENABLE([static],
  [AS_HELP_STRING([--enable-static], [link one stripped file that needs no libraries])])
AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AM_CONDITIONAL([STATIC], [test "$enable_static" = yes])
AM_CONDITIONAL([WERROR], [test "$enable_werror" = yes])

AC_CHECK_TYPE([unsigned __int128], [], [AC_MSG_ERROR([bloomscope needs a 64-bit target])])
AC_CHECK_HEADER([xxhash.h], [], [AC_MSG_ERROR([xxhash.h is missing (Debian: libxxhash-dev)])])
AS_IF([test "$enable_static" = yes],
  [PKG_CHECK_MODULES_STATIC([DEPS], [ncursesw json-c])],
  [PKG_CHECK_MODULES([DEPS], [ncursesw json-c])])

# What src/host/platform.c asks about.
AC_CHECK_DECLS([MADV_HUGEPAGE], [], [], [[#define _GNU_SOURCE
#include <sys/mman.h>]])
AC_CHECK_DECLS([F_SETPIPE_SZ], [], [], [[#define _GNU_SOURCE
#include <fcntl.h>]])
AC_CHECK_TYPES([cpu_set_t], [], [], [[#define _GNU_SOURCE
#include <sched.h>]])
AC_CHECK_FUNCS([host_statistics64 sysctlbyname])

PKG_CHECK_MODULES([CHECK], [check], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
