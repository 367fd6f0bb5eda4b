# Build tools and mpirun lock files. Tests may not: a lock on a shared read-only file is visible to other runs.
allow flock
allow fcntl if 1 = F_GETLK F_SETLK F_SETLKW F_OFD_GETLK F_OFD_SETLK F_OFD_SETLKW
