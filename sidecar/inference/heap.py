"""What glibc's allocator has to be told about a process that holds gigabytes of weights."""

import ctypes
import os
import platform
import sys

_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"


def restart_with_huge_pages() -> None:
    """Starts this process over under the same pid, since the setting is read only at the start."""
    if _GLIBC and "GLIBC_TUNABLES" not in os.environ:
        os.execve(sys.executable, sys.orig_argv, os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"})


def return_freed_memory() -> None:
    if _GLIBC:
        ctypes.CDLL(None).malloc_trim(0)
