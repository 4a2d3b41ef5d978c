"""The league's rules. Nothing here touches a file, the clock or the terminal."""
