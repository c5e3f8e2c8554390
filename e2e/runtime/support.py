"""Scripts and probes that the runtime's tests share."""

from playwright.sync_api import Page, expect

from e2e.student import Student

SUM = """
print("What is $1 + 1$?")
assert input() == "2", "Count again."
print("And twice that?")
assert input() == "4", "Count again."
print("All done.")
"""

FACTOR = """
import sympy
print(f"Factor ${sympy.latex(sympy.sympify('x**2 - 1'))}$.")
typed = sympy.sympify(input())
print("It expands to", sympy.expand(typed))
"""


def finish_sum(student: Student) -> None:
    student.answer_all(1, "2", "4")
    expect(student.problem(1)).to_contain_text("All done.")


def wait_until_offline_ready(page: Page) -> None:
    expect(page.get_by_text("Ready for offline use")).to_be_visible()


def starts(page: Page) -> list[str]:
    """Say how each Python of this page came up."""
    marks = page.evaluate("performance.getEntriesByName('answertree:python').map((m) => m.detail)")
    return ["snapshot" if mark["restored"] else "files" for mark in marks]


def cached(page: Page, kind: str) -> list[str]:
    """Return the addresses in the shared cache of one kind: file, snapshot or site."""
    addresses = page.evaluate(
        "async () => (await (await caches.open('answertree-1')).keys()).map(({url}) => url)"
    )
    return [address for address in addresses if f"/.answertree/{kind}/" in address]


def damage(page: Page, addresses: list[str]) -> None:
    """Flip one bit in the middle of each cache entry, as a failing disk would."""
    assert addresses
    page.evaluate(
        """async (addresses) => {
          const cache = await caches.open("answertree-1");
          for (const address of addresses) {
            const response = await cache.match(address);
            const bytes = new Uint8Array(await response.arrayBuffer());
            bytes[bytes.length >> 1] ^= 1;
            await cache.put(address, new Response(bytes, { headers: response.headers }));
          }
        }""",
        addresses,
    )
