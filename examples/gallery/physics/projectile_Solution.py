import math
import random

from answertree.author import expect

speed, angle = random.randint(12, 30), random.choice([25, 30, 35, 40, 50, 55, 60])
across, up = speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle))
time = 2 * up / 9.81

print(rf"The ball starts upwards at $v \sin\theta = {up:.2f}$ m/s, and lands as fast downwards.")
print(rf"That change takes $2 \cdot {up:.2f} / g = {time:.2f}$ s.")
print(
    rf"All the while it moves across at $v \cos\theta = {across:.2f}$ m/s, "
    f"so $R = {across * time:.1f}$ m."
)

expect({"time": f"{time:.2f} s", "range": f"{100 * across * time:.0f} cm"})
expect({"time": f"{time:.2f} m", "range": f"{across * time:.1f} m"}, score=0.5)
