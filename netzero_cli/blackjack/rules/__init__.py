"""The rules of the ZimDolla table. Nothing here touches a file, the clock or the terminal."""
