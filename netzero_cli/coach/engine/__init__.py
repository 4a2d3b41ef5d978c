"""The coach's calculations. Nothing here touches a file, the clock or the terminal."""
