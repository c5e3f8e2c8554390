import random

from answertree.author import expect

top = random.randrange(4, 13, 2)
rise, hold, stop = random.randint(2, 4), random.randint(2, 4), random.randint(1, 4)
areas = [top * rise // 2, top * hold, top * stop // 2]

print(
    f"Acceleration is the slope: she loses ${top}$ m/s in ${stop}$ s, "
    f"so it is ${-top / stop:.3g}$ m/s²."
)
print("Distance is the area under the graph: a triangle, a rectangle and a triangle.")
print(f"That is ${' + '.join(map(str, areas))} = {sum(areas)}$ m.")

expect({"acceleration": f"{-top / stop:.3g} m/s²", "distance": f"{sum(areas)} m"})
