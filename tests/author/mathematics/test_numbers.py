import math
from fractions import Fraction

import pytest
import sympy

from answertree.author import blank
from answertree.author.misuse import Misuse
from tests.author.mathematics.support import cases

number = blank.number

test_a_number_is_read_as_people_write_it = cases(
    (
        lambda: number(3.14),
        {"right": ["22/7", "π", "3,14", "x = 3.14", "≈ 3.15"], "wrong": ["3.2"]},
    ),
    (lambda: number(2 * sympy.pi / 3), {"right": ["2π/3", "2.094"], "no_variables": ["2x"]}),
    (lambda: number(0.68), {"right": ["68%", "68 %", "17/25", "6.8e-1", "68e-2"], "wrong": ["68"]}),
    (lambda: number(68), {"no_percent": ["68%"], "wrong": ["68.1", "50%"], "right": ["68.0"]}),
    (
        lambda: number(1710),
        {"right": ["$1710", "$1,710", "£1,710.00", "1.710,00 €"], "wrong": ["-$1710", "$1.710"]},
    ),
    (lambda: number(1710), {"ambiguous_comma": ["1,710 €"], "character": ["$", "$1710$"]}),
    (
        lambda: number(12566.4, absolute=0),
        {"right": ["12 566.4", "12\u202f566,4", "12,566.4", "12.566,4", "1.25664×10⁴"]},
    ),
    (lambda: number(-2167), {"ambiguous_comma": ["-2,167"], "right": ["-2 167"]}),
    (lambda: number(Fraction(-3, 2)), {"right": ["-1 1/2", "-1½", "cbrt(-27/8)", "(-27/8)^(1/3)"]}),
    (
        lambda: number(0),
        {
            "right": ["0", "-0.0", "sin(pi)", "1000cos(pi/2)", "e^(i pi)+1", "√8-2√2", "0*pi"],
            "wrong": ["1e-20", "e^-40", "1/20!", "sin(10^-20)", "π*10^-20", "2^-400", "pi-3.14159"],
            "too_large": ["e^-800", "2^-2000"],
        },
    ),
    (
        lambda: number(math.factorial(20)),
        {"right": ["20!", "21!/21", "sqrt(20!^2)"], "wrong": ["20!+1", "abs(20!-1)", "√(20!^2)+1"]},
    ),
    (
        lambda: number(math.comb(100, 50)),
        {"right": ["binom(100, 50)", "100!/(50!*50!)"], "wrong": ["binom(100, 50) - 1"]},
    ),
    (lambda: number(39800), {"right": ["200!/198!"], "no_value": ["200!", "(-1)!", "1/(0!-1)"]}),
    (lambda: number("2^400"), {"right": ["2^400", "4^200"], "wrong": ["2^400+1"]}),
    (
        lambda: number(2),  # floats lose the middle terms, so the grammar thinks these small
        {"wrong": ["9^(40!+10^15-40!)", "(40!+10^15-40!)!"]},
    ),
    (lambda: number(Fraction(1, 1296), absolute=0), {"right": ["6^-4"], "wrong": ["0.000772"]}),
    (lambda: number(1.6e-19), {"right": ["1.6 x 10^-19"], "wrong": ["0"]}),
    (lambda: number(3 + 4j), {"right": ["3+4i", "3 + 4j", "3+sqrt(-16)"], "wrong": ["3-4i", "5"]}),
    (lambda: number(math.inf), {"right": ["∞", "+inf"], "wrong": ["-inf", "1e99"]}),
    (lambda: number(math.inf), {"no_value": ["1e99*1e99*1e99*1e99", "pi*10^300*10^300"]}),
    (lambda: number(1e-5 + 2j), {"right": ["2i + 0.00001"]}),
    (lambda: number(1 / math.factorial(100)), {"right": ["1/100!"], "wrong": ["0"]}),
    (lambda: number(3.14e120, figures=2), {"right": ["3.1*10^120"]}),
    (lambda: number(1), {"no_value": ["ln(0)", "inf-inf"], "ambiguous_e": ["e^2-2e+1"]}),
    (lambda: number(42, worked_out=True), {"work_out": ["6*7"], "right": ["42"], "wrong": ["6*8"]}),
    (lambda: number(100, relative=0.05), {"right": ["95", "105"], "wrong": ["105.1"]}),
    (
        lambda: number(math.inf, words=["DNE", "INF", "-INF"]),
        {"right": ["inf", "∞"], "wrong": ["DNE", "-inf"]},
    ),
    (lambda: number("infinity", words=["infinity"]), {"right": ["∞"], "wrong": ["-∞", "1"]}),
    (lambda: number("DNE", words=["DNE"]), {"right": ["dne"], "wrong": ["0"]}),
)

test_digits_are_judged_on_the_text = cases(
    (
        lambda: number(2.4996, figures=3),
        {
            "right": ["2.50", "2,50", "0.0250e2", "250%"],
            "figures": ["2.5", "2.4996", "2.500"],
            "rounding": ["2.49"],
            "wrong": ["2.60", "2.6", "-2.50"],
        },
    ),
    (lambda: number(1204, figures=3), {"right": ["1200", "1.20e3"], "figures": ["1200.", "1.2e3"]}),
    (lambda: number(10, figures=2), {"right": ["10", "1.0e1"], "rounding": ["9.5"]}),
    (lambda: number(0.04975, figures=3), {"right": ["0.0498"], "rounding": ["0.0497"]}),
    (
        lambda: number(Fraction(1, 7), figures=3, at_least=True),
        {"right": ["0.143", "0.142857"], "more_digits": ["0.14"], "rounding": ["0.142"]},
    ),
    (
        lambda: number(2.5549, figures=3, at_least=True),
        {"right": ["2.555", "2.55"], "rounding": ["2.56"]},
    ),
    (lambda: number("68.27%", places=1), {"right": ["68.3%", "0.683"], "places": ["0.7"]}),
    (lambda: number(9.996, figures=3), {"right": ["10.0"], "figures": ["10", "10.00"]}),
    (lambda: number(0.000012345, figures=2), {"right": ["0.000012", "1.2×10⁻⁵"]}),
    (lambda: number(2.5, places=0), {"right": ["3", "2"], "whole": ["2.5"]}),
    (lambda: number(Fraction(2, 3), places=2), {"right": ["0.67"], "places": ["2/3", "0.667"]}),
    (lambda: number(-0.001, places=1), {"right": ["0.0", "-0.0"]}),
    (lambda: number(9.81, figures=3, relative=0.01), {"right": ["9.75"], "figures": ["9.8"]}),
)

test_a_quantity_is_converted_and_its_fault_is_named = cases(
    (
        lambda: blank.quantity("9.81 m/s^2"),
        {
            "right": ["981 cm/s²", "9.81m s^-2", "9,8 m·s⁻²", "9.81 N/kg", "g = 32.2 ft/s/s"],
            "dimension": ["9.81 m/s", "9.81 kg"],
            "other_unit": ["9.81 cm/s^2"],
            "unit_fits": ["5 m/s^2"],
            "no_unit": ["9.81"],
            "unknown_unit": ["9.81 zorks"],
            "number_first": ["m/s^2"],
            "unit": ["9.81 m/", "9 m + 1 m"],
        },
    ),
    (lambda: blank.quantity("30°"), {"right": ["30 deg", "π/6 rad", "30º"], "no_unit": ["30"]}),
    (
        lambda: blank.quantity("30°"),
        {"dimension": ["52.36 %", "0.5236 sr", "0.5236 bit"], "right": ["1800 arcmin"]},
    ),
    (lambda: blank.quantity("25 %"), {"right": ["250000 ppm", "250 g/kg"], "dimension": ["14.3°"]}),
    (lambda: blank.quantity("2 kB"), {"right": ["16000 bit"], "dimension": ["16000 rad"]}),
    (lambda: blank.quantity((math.pi, "rad")), {"right": ["180°", "pi"]}),
    (lambda: blank.quantity("20 °C"), {"right": ["293.15 K", "68°F"], "unit_fits": ["295 K"]}),
    (lambda: blank.quantity("5 K", difference=True), {"right": ["5 °C", "9 °F"]}),
    (
        lambda: blank.quantity("4186 J/(kg K)"),
        {"right": ["4.186 kJ/kg/°C", "1 cal/(g K)"], "unit_division": ["4186 J/kg K"]},
    ),
    (lambda: blank.quantity("12 N m"), {"right": ["12 Nm", "12 N-m", "12 Joules", "12*N*m"]}),
    (lambda: blank.quantity("4.7 kΩ"), {"right": ["4700 Ohm", "4.7e3 ohms", "4.7 V/mA"]}),
    (
        lambda: blank.quantity("20 ms^-1"),
        {"right": ["20 m/s", "20 ms⁻¹", "72 kmh-1", "0.02 m/ms", "20 metres per second"]},
    ),
    (lambda: blank.quantity("2 kg m^2"), {"right": ["2 kgm^2"], "dimension": ["2 (kgm)^2"]}),
    (lambda: blank.quantity("200 N/m"), {"right": ["200 Nm^-1"], "dimension": ["200 Nm"]}),
    (
        lambda: blank.quantity("50 Hz"),
        {"right": ["3000 rpm", "50 rev/s", "314 rads/s", "50/s"], "other_unit": ["50 rad/s"]},
    ),
    (lambda: blank.quantity("50 Hz"), {"dimension": ["50 bit/s", "50 baud", "6.25 B/s"]}),
    (lambda: blank.quantity("8 kbit/s"), {"right": ["1 kB/s"], "dimension": ["8 kHz"]}),
    (lambda: blank.quantity("40 lm"), {"right": ["40 cd sr", "40 lx m^2"], "dimension": ["40 cd"]}),
    (lambda: blank.quantity("4 N/m"), {"number_first": ["(8 N)/(2 m)"], "unclosed": ["(4 N/m"]}),
    (lambda: blank.quantity("10 rad/s"), {"right": ["1.59 Hz", "10/s"], "other_unit": ["10 Hz"]}),
    (
        lambda: blank.quantity("68 °F"),
        {"right": ["20 degrees Celsius", "20 deg C", "20 °c", "20 C", "293.15 °K", "68 F°"]},
    ),
    (lambda: blank.quantity("2 C"), {"right": ["2 A s", "2 C"], "dimension": ["2 °C"]}),
    (lambda: blank.quantity("100 J"), {"right": ["73.8 ft-lb"], "dimension": ["73.8 lb"]}),
    (lambda: blank.quantity("2 /s"), {"right": ["2 Hz", "2 1/s", "120/min", "2 s-1"]}),
    (lambda: blank.quantity("6.5 L/100 km"), {"right": ["65 mL/km", "6.5 l/(100km)"]}),
    (lambda: blank.quantity("63 in"), {"right": ["5.25 ft"], "unit": ["5 ft 3 in"]}),
    (lambda: blank.quantity("5 eV"), {"right": ["8.01e-19 J", "5eV"]}),
    (
        lambda: blank.quantity((1.2345, "km"), figures=3),
        {"right": ["1.23 km", "1230 m"], "figures": ["1234.5 m"]},
    ),
    (lambda: blank.quantity("2 µm", convert=False), {"right": ["2 um"], "in_unit": ["2000 nm"]}),
)


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: number(2.4996, figures=3), "2.50"),
        (lambda: number(123456, figures=2), "1.2e5"),
        (lambda: number(Fraction(2, 3)), "2/3"),
        (lambda: number(0.1 + 0.2), "0.3"),
        (lambda: number(sympy.sqrt(2) / 2), "sqrt(2)/2"),
        (lambda: number(math.pi, absolute=1e-8), "3.14159265"),
        (lambda: blank.quantity((9.80665, "m/s^2"), figures=3), "9.81 m/s^2"),
    ],
)
def test_the_right_answer_is_written_as_a_student_would_type_it(make, text):
    assert make().asked().right == text


def test_the_script_gets_a_number_or_a_quantity():
    assert number(None).entry("68%").value == Fraction(17, 25)
    assert number(None).entry("√2").value == math.sqrt(2)
    assert blank.quantity(None).entry("2 km").value.to("m").magnitude == 2000


@pytest.mark.parametrize(
    "make",
    [
        lambda: number(sympy.Symbol("x")),
        lambda: number(1, relative=-1),
        lambda: number(1, figures=0),
        lambda: number(1, figures=2, places=2),
        lambda: number(lambda x: x > 0, places=0),
        lambda: number(1j, figures=2),
        lambda: blank.quantity(9.81),
        lambda: blank.quantity("3 zorks"),
    ],
)
def test_an_authors_mistake_is_no_verdict(make):
    with pytest.raises(Misuse):
        make()
