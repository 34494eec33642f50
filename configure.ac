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

# lacking WHAT DEBIAN-PACKAGE FEDORA-PACKAGE HOMEBREW-PACKAGE [ADVICE]
lacking() {
  AC_MSG_ERROR([bloomscope needs $1. Install it with one of:
  apt-get install $2
  dnf install $3
  brew install $4
$5])
}
in_crb='On RHEL and its clones, turn on the CRB repository first, as the README shows.'
keg_only='With Homebrew, also: export PKG_CONFIG_PATH=$(brew --prefix ncurses)/lib/pkgconfig'

AS_IF([test -z "$PKG_CONFIG"], [lacking pkg-config pkg-config pkgconf-pkg-config pkgconf])
PKG_CHECK_EXISTS([ncursesw >= 6.1], [],
  [lacking 'ncursesw 6.1 or later' libncurses-dev ncurses-devel ncurses "$keg_only"])
PKG_CHECK_EXISTS([json-c >= 0.13], [],
  [lacking 'json-c 0.13 or later' libjson-c-dev json-c-devel json-c "$in_crb"])
AS_IF([test "$enable_static" = yes],
  [PKG_CHECK_MODULES_STATIC([DEPS], [ncursesw json-c])],
  [PKG_CHECK_MODULES([DEPS], [ncursesw json-c])])

# XXH3's values changed until 0.8, and with them the bits that the Lab's keys set.
AC_MSG_CHECKING([for xxhash.h 0.8 or later])
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <xxhash.h>
_Static_assert(XXH_VERSION_NUMBER >= 800, "too old");]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   lacking 'xxhash.h 0.8 or later' libxxhash-dev xxhash-devel xxhash "$in_crb
With Homebrew, also: export CPPFLAGS=-I\$(brew --prefix xxhash)/include
If the package is older, put a newer xxhash.h in a folder, and set CPPFLAGS=-IFOLDER."])

# A tarball carries the compiled terminal entry.  The tic of macOS is too old to compile it.
AC_CACHE_CHECK([for a tic that has -Q], [ac_cv_path_TIC],
  [AC_PATH_PROGS_FEATURE_CHECK([TIC], [tic],
    [AS_IF(["$ac_path_TIC" -I -Q2 "$srcdir/src/term/fallback.ti" 2>/dev/null | grep b64: >/dev/null],
      [ac_cv_path_TIC=$ac_path_TIC ac_path_TIC_found=:])],
    [AS_IF([test -f "$srcdir/src/term/fallback.inc"], [ac_cv_path_TIC=false],
      [lacking 'the tic of ncurses 6.1 or later' ncurses-bin ncurses ncurses "$keg_only"])],
    [$($PKG_CONFIG --variable=prefix ncursesw)/bin$PATH_SEPARATOR$PATH])])
AC_SUBST([TIC], [$ac_cv_path_TIC])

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
