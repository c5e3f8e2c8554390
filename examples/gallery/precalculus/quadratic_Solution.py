import random

from answertree.author import expect

h, d = random.choice([-7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7]), random.randint(8, 16)
square, factors = f"(x {-h:+})^2 - {d**2}", f"(x {d - h:+})(x {-d - h:+})"

print(
    f"Half the coefficient of $x$ is ${-h}$, so compare with $(x {-h:+})^2$: $$p(x) = {square}.$$"
)
print(f"That is a difference of squares, since ${d**2} = {d}^2$: $$p(x) = {factors}.$$")
print(f"A product is zero when a factor is, so the zeros are ${h - d}$ and ${h + d}$.")

expect({"factored": factors, "square": square, "zeros": f"{h} ± {d}"})
expect({"factored": square, "square": square, "zeros": h + d}, score=0.5)
