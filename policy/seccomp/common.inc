# What every profile allows; see cage-seccomp(5). Anything unlisted fails with ENOSYS.

# Files, folders and pipes
allow read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek copy_file_range
# From an idle socket, sendfile keeps a pipe locked, and its reader stuck. This error makes libraries copy by hand.
fail EINVAL sendfile
allow open openat openat2 creat close close_range dup dup2 dup3 pipe pipe2 memfd_create
allow stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
allow getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir mknod mknodat
allow rename renameat renameat2 link linkat symlink symlinkat unlink unlinkat
allow chmod fchmod fchmodat chown fchown lchown fchownat umask utime utimes futimesat utimensat
allow truncate ftruncate fallocate fsync fdatasync fadvise64 readahead
allow getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr
fail EOPNOTSUPP setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr
allow fcntl if 1 = F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETPIPE_SZ F_SETPIPE_SZ F_GET_SEALS F_ADD_SEALS
allow ioctl if 1 = TCGETS TCGETS2 TIOCGWINSZ TIOCGPGRP FIONREAD FIONBIO FIOCLEX FIONCLEX

# Memory. Runtimes that compile as they go need executable pages.
allow brk mmap munmap mremap mprotect madvise mincore msync membarrier mlock munlock

# Processes and threads. clone3 keeps its flags where a filter cannot see them, so the C library falls back to clone.
allow fork vfork execve execveat exit exit_group wait4 waitid set_tid_address set_robust_list rseq arch_prctl
allow clone if 0 lacks CLONE_NEWNS CLONE_NEWCGROUP CLONE_NEWUTS CLONE_NEWIPC CLONE_NEWUSER CLONE_NEWPID CLONE_NEWNET
allow getpid getppid gettid getpgid getpgrp setpgid getsid setsid
allow getuid geteuid getresuid getgid getegid getresgid getgroups capget
allow setuid setgid setreuid setregid setresuid setresgid
allow prctl if 0 = PR_SET_NAME PR_GET_NAME PR_SET_PDEATHSIG PR_GET_PDEATHSIG PR_GET_DUMPABLE PR_GET_NO_NEW_PRIVS PR_CAPBSET_READ

# Waiting, signals and clocks
allow futex futex_waitv poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
allow eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
allow rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall
allow kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo pause alarm getitimer setitimer
allow time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep times getrusage
allow timer_create timer_settime timer_gettime timer_getoverrun timer_delete
allow getrandom uname sysinfo getcpu

# Scheduling. A run stays on the CPUs, and at the priority, that it was given: the time that it waits for a CPU is
# forgiven, and must not be its own doing.
allow sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max sched_get_priority_min getpriority
ignore sched_setaffinity sched_setscheduler sched_setparam setpriority

# Limits can be read, and set but for the core limit: 1 keeps the host's crash collector away, and 0 does not.
allow getrlimit
allow prlimit64 if 2 = 0
allow setrlimit if 0 = RLIMIT_CPU RLIMIT_FSIZE RLIMIT_DATA RLIMIT_STACK RLIMIT_NPROC RLIMIT_NOFILE RLIMIT_AS RLIMIT_RSS RLIMIT_MEMLOCK
allow prlimit64 if 1 = RLIMIT_CPU RLIMIT_FSIZE RLIMIT_DATA RLIMIT_STACK RLIMIT_NPROC RLIMIT_NOFILE RLIMIT_AS RLIMIT_RSS RLIMIT_MEMLOCK

# Local sockets and IPC, all within the run's namespaces
allow socket socketpair if 0 = AF_UNIX
allow bind connect listen accept accept4 shutdown getsockname getpeername getsockopt setsockopt
allow sendto recvfrom sendmsg recvmsg sendmmsg recvmmsg
allow shmget shmat shmdt shmctl semget semop semtimedop semctl msgget msgsnd msgrcv msgctl
allow mq_open mq_unlink mq_timedsend mq_timedreceive mq_getsetattr
