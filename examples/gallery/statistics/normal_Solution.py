import random

from answertree.author import distribution, expect

mean, sd = random.randrange(480, 521, 5), random.randint(6, 12)
limit, percent = mean + random.randint(4, 12), random.choice([5, 10, 20])
z = round((limit - mean) / sd, 2)
tail = distribution.normal().sf(z)
low = round(distribution.normal().inv_cdf(percent / 100), 2)

print(f"Standardise: $z = ({limit} - {mean}) / {sd} = {z}$. The area to its right is ${tail:.3f}$.")
print(f"An area of {percent}% lies left of $z = {low}$.")
print(rf"In grams, that is ${mean} {low} \cdot {sd} = {mean + low * sd:.1f}$.")

expect({"probability": f"{tail:.3f}", "cutoff": f"{mean + low * sd:.1f}"})
