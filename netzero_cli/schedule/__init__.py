"""Running a command every day, in the system's own scheduler: one module a scheduler."""
