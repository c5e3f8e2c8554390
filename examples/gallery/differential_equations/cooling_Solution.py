import math
import random

from answertree.author import expect

room, start = random.randint(16, 24), random.randrange(75, 96, 5)
scale = random.choice([10, 15, 20, 25])
gap = start - room
wait = scale * math.log(gap / (50 - room))

print(f"The gap $u = T - {room}$ obeys $u' = -u/{scale}$, and starts at ${gap}$.")
print(f"So it decays exponentially: $$T = {room} + {gap} e^{{-t/{scale}}}.$$")
print(rf"Put $T = 50$: $t = {scale} \ln({gap}/{50 - room}) \approx {wait:.1f}$ minutes.")

expect({"solution": f"{room} + {gap} e^(-t/{scale})", "wait": f"{60 * wait:.0f} s"})
