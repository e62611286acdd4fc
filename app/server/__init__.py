"""The running process: HTTP, threads and background work."""
