"""`netzero blackjack`. Only `commands` is imported before one of them runs."""
