"""For a game that brings its own expert."""

from facedown.engine.expert import Expert, Solution, Task
from facedown.files import system_cause
from facedown.jit import NotCompiled, kernel, may_compile, without_compiling
from facedown.jobs import ThreadPool
from facedown.system import cores, data_folder, free_memory

__all__ = [
    "Expert",
    "NotCompiled",
    "Solution",
    "Task",
    "ThreadPool",
    "cores",
    "data_folder",
    "free_memory",
    "kernel",
    "may_compile",
    "system_cause",
    "without_compiling",
]
