"""How games add up to a record. Nothing here touches a file, the clock or the terminal."""
