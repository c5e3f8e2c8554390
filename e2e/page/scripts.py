"""Small problems for the page's tests. None imports sympy, so Python starts quickly."""

# Three answers, each taken unless it is "no" or blank. The questions differ by branch.
CHAIN = """
print("Name a first thing.")
first = input()
if first in ("no", ""):
    raise Exception("Anything but that.")
print(f"What follows {first}?")
second = input()
if second in ("no", ""):
    raise Exception("Anything but that.")  #score = 0.25
print(f"And what follows {second}?")
third = input()
if third in ("no", ""):
    raise Exception("Anything but that.")  #score = 0.5
print("That is all three.")
"""

# A number, then a matrix, which it shows as the script received it.
MATRIX = """
print("Name a number.")
number = input()
print("Now a matrix.")
matrix = input()  #matrix
print(f"<code>{matrix}</code>")
"""

EVERY_KIND = r"""
print("Is $x^2 \\ge 0$ for every real $x$?")
ticked = input()  #checkbox
print("Which is larger?")
choice = input()  #radio($2^3$, $3^2$, neither)
print("Say why.")
reason = input()  #textarea
print(f"Got {ticked}, {choice}, and {len(reason.splitlines())} lines.")
"""

HANGS = """
print("Name a word.")
word = input()
while word == "hang":
    pass
print("Name another.")
input()
"""


ONE_ANSWER = """
print("What is $2 + 2$?")
if input() != "4":
    raise Exception("Count again.")
"""
