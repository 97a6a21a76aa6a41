"""The fights that the tests of terminals play."""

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

# One die cannot match Ada's three sixes or Bran's twenty dice, and any wound kills a thug.
VOTE = """
system wem3
add Ada player=on side=party edged=3 dice=table
add Bran player=on side=party edged=20
add Thug x2 hand=1 physical=1
add Lookout physical=1
order Thug1 attack Ada
order Thug2 attack Bran
order Lookout hold
start
"""
