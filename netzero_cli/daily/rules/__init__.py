"""The rules of Net Zero. Nothing here touches a file, the clock or the terminal."""
