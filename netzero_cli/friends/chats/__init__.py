"""Reading chats: a small reader for each format yields messages, and finder.py finds the results.

Chats are strangers' text. Every pattern here has bounded repeats, so reading takes linear time.
"""
