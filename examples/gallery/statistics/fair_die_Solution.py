import random

from answertree.author import expect

each = random.choice([10, 15, 20])
rolls = random.choices(range(1, 7), [1, 1, 1, 1, 1, random.choice([1, 2.5])], k=6 * each)
squares = [(rolls.count(face) - each) ** 2 for face in range(1, 7)]
chi2 = sum(squares) / each
verdict = "do" if chi2 > 11.07 else "do not"

print(
    f"A fair die is expected to show each face {each} times. "
    "Square each count's distance from that:"
)
print(rf"$$\chi^2 = \frac{{{' + '.join(map(str, squares))}}}{{{each}}} = {chi2:.2f}.$$")
print("Six faces leave five degrees of freedom, for which the critical value is $11.07$.")
print(f"Ours is {'above' if chi2 > 11.07 else 'below'} that, so we {verdict} have evidence.")

expect({"statistic": f"{chi2:.2f}", "critical": 11.07, "verdict": verdict})
expect({"statistic": 99, "critical": 11.07, "verdict": "do"}, score=1 / 3)
