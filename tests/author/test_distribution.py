import math
from fractions import Fraction

import pytest

from answertree.author.distribution import binomial, chi_squared, fisher_f, normal, student_t
from answertree.author.misuse import Misuse

CONTINUOUS = [
    normal(3, 2),
    *map(student_t, (1, 7.5, 5000)),
    *map(chi_squared, (1, 4, 900)),
    fisher_f(1, 1),
    fisher_f(5, 200),
]


@pytest.mark.parametrize(
    ("distribution", "chance", "printed"),
    [
        (normal(), 0.975, 1.960),
        (student_t(1), 0.995, 63.657),
        (student_t(20), 0.05, -1.725),
        (student_t(3), 0.5, 0),
        (chi_squared(1), 0.95, 3.841),
        (chi_squared(30), 0.01, 14.953),
        (fisher_f(3, 10), 0.95, 3.708),
        (fisher_f(10, 3), 0.99, 27.229),
    ],
)
def test_critical_values_are_those_of_the_tables(distribution, chance, printed):
    assert round(distribution.inv_cdf(chance), 3) == printed


def test_tails_match_the_closed_forms_far_out():
    for x in (0.01, 1, 50, 600):
        assert chi_squared(2).sf(x) == pytest.approx(math.exp(-x / 2), rel=1e-12, abs=0)
        assert student_t(1).cdf(-x) == pytest.approx(math.atan(1 / x) / math.pi, rel=1e-12)
        assert fisher_f(2, 6).sf(x) == pytest.approx((1 + x / 3) ** -3, rel=1e-12, abs=0)
    assert normal().between(9, math.inf) == pytest.approx(1.1285884e-19, rel=1e-7, abs=0)


@pytest.mark.parametrize("distribution", CONTINUOUS, ids=repr)
def test_density_tails_and_inverse_agree(distribution):
    for chance in (1e-9, 0.025, 0.4, 0.999):
        x = distribution.inv_cdf(chance)
        assert distribution.cdf(x) == pytest.approx(chance, rel=1e-8, abs=0)
        assert distribution.sf(x) == pytest.approx(1 - chance)
        h = abs(x) * 1e-6
        density = distribution.between(x - h, x + h) / (2 * h)
        assert density == pytest.approx(distribution.pdf(x), rel=1e-4, abs=0)
    assert (distribution.cdf(-math.inf), distribution.sf(math.inf)) == (0, 0)


@pytest.mark.parametrize(("n", "p"), [(3, "1/2"), (12, "1/6"), (150, "3/10"), (4, "0"), (4, "1")])
def test_the_binomial_is_its_exact_sums(n, p):
    p = Fraction(p)
    counts, total = binomial(n, p), 0
    for k in range(n + 1):
        chance = math.comb(n, k) * p**k * (1 - p) ** (n - k)
        total += chance
        assert counts.between(k, k) == pytest.approx(float(chance), rel=1e-10, abs=0)
        assert counts.cdf(k + 0.5) == pytest.approx(float(total), rel=1e-10, abs=0)
        assert counts.sf(k) == pytest.approx(float(1 - total), rel=1e-10, abs=0)
        if chance > 1e-6 and total < 1:
            assert counts.inv_cdf(total) == k


@pytest.mark.parametrize(
    "call",
    [
        lambda: normal(0, 0),
        lambda: student_t(-1),
        lambda: binomial(2.5, 0.5),
        lambda: binomial(5, 50),
        lambda: chi_squared(3).inv_cdf(95),
    ],
)
def test_impossible_parameters_are_the_authors_mistake(call):
    with pytest.raises(Misuse):
        call()
