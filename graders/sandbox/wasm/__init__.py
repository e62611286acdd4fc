"""The WebAssembly back end: CPython on wasmtime, for systems without Landlock."""
