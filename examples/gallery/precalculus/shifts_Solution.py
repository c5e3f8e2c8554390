import random

from answertree.author import expect

h, k = random.choice([-4, -3, -2, -1, 1, 2, 3, 4]), random.choice([-4, -3, -2, -1, 1, 2, 3, 4])
sign = random.choice(["", "-"])
way, crossing = ("down", k - abs(h)) if sign else ("up", k + abs(h))

print(f"$|x {-h:+}|$ is zero at $x = {h}$, where $y = {k}$. So the corner is at $({h}, {k})$.")
print(f"The absolute value is {'subtracted' if sign else 'added'}, so the V opens {way}.")
print(f"At $x = 0$, we have $y = {sign}{abs(h)} {k:+} = {crossing}$.")

expect({"graph": f"A V that opens {way}, with its corner at ({h}, {k}).", "crossing": crossing})
