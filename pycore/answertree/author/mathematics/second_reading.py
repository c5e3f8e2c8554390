"""Gives an answer that fails a second reading, where what was typed allows one."""

from dataclasses import replace

from answertree.author.blank_base import Blank, Entry, Judgement
from answertree.author.mathematics.verdicts import WRONG, verdict
from answertree.author.misuse import Misuse
from answertree.fields import Unreadable
from answertree.fields.numerals import WITH_COMMAS, doubtful_comma


class MathematicalBlank(Blank):
    def judgement(self, entry: Entry) -> Judgement:
        """Name the comma, if only that keeps `x ≠ -2,2` or the set `1,5` from being right."""
        found = super().judgement(entry)
        numbers = WITH_COMMAS.findall(entry.text)
        if found.score == 1 or not (entry.is_given and self.right and numbers):
            return found
        number = numbers[-1]
        is_grouped = all(len(group) == 3 for group in number.split(",")[1:])
        for sign in (", ", ".", "") if is_grouped else (", ", "."):
            other = self.entry(entry.text.replace(number, number.replace(",", sign)))
            differs = other.is_given and other.value != entry.value
            if differs and self._against(other, self.right).score == 1:
                return replace(found, notice=doubtful_comma(number).message)
        return found

    def _against(self, entry: Entry, right: Entry) -> Judgement:
        """One of the `words` may also be a value: "infinity", or "all real numbers"."""
        if entry.word == right.word or not (entry.is_only_a_word or right.is_only_a_word):
            return super()._against(entry, right)
        try:
            text = _as_typed(entry.word) if entry.word else entry.text
            wanted = self.expected(_as_typed(right.word)) if right.word else right.value
            return verdict(self.judge(text, self.value(text), wanted).score == 1)
        except (Misuse, Unreadable):
            return WRONG


def _as_typed(word: str) -> str:
    return word.lower() if len(word) > 1 else word
