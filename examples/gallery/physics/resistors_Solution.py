import random

from answertree.author import expect

first, second, third = random.sample([1.2, 1.5, 2.2, 3.3, 4.7, 5.6, 6.8], 3)
volts = random.choice([12, 15, 18, 24])
pair = 1 / (1 / second + 1 / third)
total = first + pair

print(f"In parallel, reciprocals add: the pair has $1 / (1/{second} + 1/{third}) = {pair:.3f}$ kΩ.")
print(f"In series, resistances add: ${first} + {pair:.3f} = {total:#.3g}$ kΩ.")
print(f"By Ohm's law, with the unrounded value, $I = V/R = {volts / total:#.3g}$ mA.")

expect({"resistance": f"{total:#.3g} kohm", "current": f"{volts / total / 1000:#.3g} A"})
