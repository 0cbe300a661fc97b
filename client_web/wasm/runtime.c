/* A module has no files. vsnprintf() and assert() still refer to standard error, and without these
   definitions its three system calls would become imports. The linker's --wrap leads here. */
#include <wasi/api.h>

/* NOLINTBEGIN(readability-identifier-naming) */
__typeof__(__wasi_fd_close) __wrap___wasi_fd_close;
__typeof__(__wasi_fd_seek) __wrap___wasi_fd_seek;
__typeof__(__wasi_fd_write) __wrap___wasi_fd_write;
/* NOLINTEND(readability-identifier-naming) */

__wasi_errno_t __wrap___wasi_fd_close(__wasi_fd_t fd __attribute__((unused)))
{
    return __WASI_ERRNO_BADF;
}

__wasi_errno_t __wrap___wasi_fd_seek(__wasi_fd_t fd __attribute__((unused)),
                                     __wasi_filedelta_t offset __attribute__((unused)),
                                     __wasi_whence_t whence __attribute__((unused)),
                                     __wasi_filesize_t *retptr0 __attribute__((unused)))
{
    return __WASI_ERRNO_BADF;
}

__wasi_errno_t __wrap___wasi_fd_write(__wasi_fd_t fd __attribute__((unused)),
                                      const __wasi_ciovec_t *iovs __attribute__((unused)),
                                      size_t iovs_len __attribute__((unused)),
                                      __wasi_size_t *retptr0 __attribute__((unused)))
{
    return __WASI_ERRNO_BADF;
}
