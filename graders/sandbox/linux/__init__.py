"""The Linux back end: forked processes under Landlock, seccomp and resource limits."""
