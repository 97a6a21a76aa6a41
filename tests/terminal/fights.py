"""The fight that the tests of terminals play."""

# The faces are for initiative, which Ada wins. After that, every roll is a question.
DUEL = """
system janus
add Ada side=party player=on
add Guard side=watch
dice 6 1
start
set *.dice table
"""
QUESTION = "Ada rolls 2d6"
# The keys for her roll and then the guard's.
A_HIT = "6534"
