"""The rules of blackjack. Nothing here touches a file, the clock or the terminal."""
