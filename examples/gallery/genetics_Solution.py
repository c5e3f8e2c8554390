import random

from answertree.author import expect

CODE = {
    "AAC": "Asn", "AAU": "Asn", "AAA": "Lys", "AAG": "Lys",
    "CAC": "His", "CAU": "His", "CAA": "Gln", "CAG": "Gln",
    "GAC": "Asp", "GAU": "Asp", "GAA": "Glu", "GAG": "Glu",
    "UAC": "Tyr", "UAU": "Tyr", "UAA": "Stop", "UAG": "Stop",
}  # fmt: skip
codons = random.sample([codon for codon in CODE if CODE[codon] != "Stop"], 3)
codons.insert(random.randint(1, 3), random.choice(["UAC", "UAU"]))
place = random.randint(1, 3)
mutant = codons[place][:2] + random.choice([base for base in "ACGU" if base != codons[place][2]])
old, new = CODE[codons[place]], CODE[mutant]
effect = "nonsense" if new == "Stop" else "silent" if new == old else "missense"
rna, peptide = " ".join(codons), "-".join(CODE[codon] for codon in codons)

print(f"Pair each base of the template, with U in place of T: <code>5′ {rna} 3′</code>.")
print(f"The table turns these codons into {peptide}.")
print(f"The mutation changes {old} to {new}, so it is a {effect} mutation.")

expect(rna, peptide, effect)
