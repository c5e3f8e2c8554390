"""No mathematics and no sympy: free text read leniently, an HTML table, and a choice."""

import random
import re

from answertree.author import ask_choice, award, expect, hint, require

# Each row of codons differs only in its last base.
CODE = {
    "AAC": "Asn", "AAU": "Asn", "AAA": "Lys", "AAG": "Lys",
    "CAC": "His", "CAU": "His", "CAA": "Gln", "CAG": "Gln",
    "GAC": "Asp", "GAU": "Asp", "GAA": "Glu", "GAG": "Glu",
    "UAC": "Tyr", "UAU": "Tyr", "UAA": "Stop", "UAG": "Stop",
}
EFFECTS = ["silent", "missense", "nonsense"]


def letters(text):
    """Forgive case, spaces, dashes, and the 5' and 3' that label a strand's ends."""
    return re.sub("[^A-Z]", "", text.upper())


codons = random.sample([codon for codon in CODE if CODE[codon] != "Stop"], 3)
codons.insert(random.randint(1, 3), random.choice(["UAC", "UAU"]))
rna = " ".join(codons)
template = rna.translate(str.maketrans("ACGU", "TGCA"))
peptide = "-".join(CODE[codon] for codon in codons)

place = random.randint(1, 3)
mutant = codons[place][:2] + random.choice([base for base in "ACGU" if base != codons[place][2]])
if CODE[mutant] == "Stop":
    effect = "nonsense"
else:
    effect = "silent" if CODE[mutant] == CODE[codons[place]] else "missense"

expect(rna, peptide, effect)
expect(f"5'-{rna.lower()}-3'", peptide.upper().replace("-", ", "), effect)
expect(rna.replace("U", "T"), score=0.2)

print(f"Four codons of a gene's template strand read <p><code>3′ {template} 5′</code></p>")
answer = letters(input("Write the mRNA that is transcribed from them, from 5′ to 3′."))
require(answer != letters(rna).replace("U", "T"), "RNA has no thymine.", score=0.2)
require(answer == letters(rna), "Pair the bases one by one: A with U, T with A, and C with G.")
award(0.35)

rows = "".join(
    f"<tr><th>{acid}</th><td>{', '.join(c for c in CODE if CODE[c] == acid)}</td></tr>"
    for acid in sorted(set(CODE.values()))
)
print(f"<table><caption>Part of the genetic code</caption>{rows}</table>")
answer = letters(input("Translate the mRNA. Use the three-letter names, as in Asn-Lys."))
require(answer == letters(peptide), "Look up each of the four codons, starting at the 5′ end.")
award(0.7)

print(f"A mutation changes codon {place + 1} to <code>{mutant}</code>. Which kind is it?")
hint("A silent mutation keeps the amino acid, missense changes it, and nonsense ends the chain.")
require(ask_choice("", EFFECTS) == effect, "Look up the old and the new codon.")

print(f"{codons[place]} means {CODE[codons[place]]}, and {mutant} means {CODE[mutant]}.")
