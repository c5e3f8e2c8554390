import random
from decimal import Decimal

from answertree.author import distribution, expect

groups, size = random.randint(3, 5), random.randint(5, 9)
between, within = random.randint(21, 60), random.randint(8, 20)
top, bottom, ratio = groups - 1, groups * size - groups, between / within
p = distribution.fisher_f(top, bottom).sf(ratio)
rounded = Decimal(f"{p:#.2g}")

print(f"The degrees of freedom are ${groups} - 1 = {top}$ between the groups.")
print(f"Within them, they are ${groups * size} - {groups} = {bottom}$.")
print(f"Divide each sum of squares by its own, to get the mean squares ${between}$ and ${within}$.")
print(
    f"Their ratio is $F = {ratio:.3f}$. The area to its right, under $F_{{{top}, {bottom}}}$, "
    f"is ${rounded:f}$."
)

table = {"df1": top, "ms1": between, "df2": bottom, "ms2": within}
expect({**table, "F": f"{ratio:.3f}", "p": f"{rounded:f}"})
