"""A tolerance, follow-through marks after a slip, and a picture from a file."""

import math
import random

from answertree.author import ask_number, award, close, deduct, expect, hint, picture, require

G = 9.81
angle = random.randint(25, 40)
friction = random.randint(10, 30) / 100
length = random.randint(15, 60) / 10

sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
acceleration = G * (sine - friction * cosine)
without_friction = G * sine


def speed(acceleration):
    return math.sqrt(2 * acceleration * length)


expect(round(acceleration, 2), round(speed(acceleration), 2))
expect(round(without_friction, 2), round(speed(without_friction), 2), score=0.7)

print(
    rf"A block slides from rest down a ramp of length $L = {length}$ m, at an angle "
    rf"$\theta = {angle}^\circ$. The coefficient of kinetic friction is $\mu = {friction}$. "
    f"Take $g = {G}$ m/s², and give answers to within 2%."
)
picture("ramp.svg", "A block at the top of a ramp of length L, at an angle theta to the ground.")

print("What is the block's acceleration, in m/s²?")
hint(r"Gravity pulls along the ramp with $mg \sin\theta$. Friction holds back with $\mu N$.")
a = ask_number()
require(0 < a < G, "The block speeds up, but less quickly than in free fall.")
if close(a, without_friction, relative=0.02):
    deduct(0.3, "That leaves out friction. Mend it, or carry on with your value for part marks.")
elif not close(a, acceleration, relative=0.02):
    deduct(0.6, "That is more than 2% off. Mend it, or carry on with your value for part marks.")
award(0.45)

# Judged against the student's own acceleration, so that one slip is not paid for twice.
v = ask_number("How fast is it moving at the bottom, in m/s?")
require(close(v, speed(a), relative=0.02), "With constant acceleration from rest, $v^2 = 2aL$.")

print("That speed follows from your acceleration. The block's mass never came into it.")
