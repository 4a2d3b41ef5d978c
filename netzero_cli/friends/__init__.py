"""A league of friends, made from the results that they post in a group chat."""
